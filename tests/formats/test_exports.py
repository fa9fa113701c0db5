"""Every export format. After a deliberate change, renew the golden files with --snapshot-update."""

import io
import json
import re
from html.parser import HTMLParser
from pathlib import Path
from random import Random

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader
from rich.cells import cell_len

from tales_tui.core.library import NO_LIBRARY
from tales_tui.formats.export import FORMATS, ExportOptions, render, render_blank
from tales_tui.games import GAMES, game_named
from tales_tui.tavern.model import Hero, Item
from tests.support import animals
from tests.support.files import saved
from tests.support.heroes import AWKWARD, done, ione, owned, veteran, wanderer

GOLDEN = Path(__file__).with_name("golden")
PLAIN_AWKWARD = [text for text in AWKWARD if text.isprintable() and text.isascii()] + [
    *("# one", "- two", "1. three", "> four", "===", "~~five~~", "[x](example.com)")
]


def pages(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]


def exported(character, name, **options):
    content = render([character], name, ExportOptions(**options)).content
    return "\f".join(pages(content)) if name == "pdf" else content.decode()


def saying(text):
    item = Item(name=text, notes=text)
    return Hero(name=text, concept=text, notes=f"{text}\n{text}", items=(item,))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, attributes))

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("character", [ione(), animals.moss()], ids=["ione", "moss"])
def test_golden_file(character, name, request):
    path = GOLDEN / f"{character.game}.{name}.golden"
    made = exported(character, name)
    if name == "pdf":  # the words: where they break is the PDF reader's affair
        made = "\n".join(made.split()) + "\n"
    if request.config.getoption("--snapshot-update"):
        path.write_bytes(made.encode())
    assert made == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "short"])
def test_private_notes_stay_out_unless_asked_for(name):
    for character, secret in ((ione(), "on purpose"), (animals.moss(), "geese")):
        assert secret not in exported(character, name)
        assert secret in exported(character, name, private=True)


@pytest.mark.parametrize("name", ["text", "json"])
def test_a_problem_does_not_tell_what_an_unidentified_item_does(name):
    ring = Item(name="Ring", magic=True, identified=False, traits=[owned("Tumble", power=True)])
    hero = Hero(name="Ash", items=[ring])
    hero = hero.but(rules=hero.rules.but(banned_traits=["Tumble"]))
    assert "Tumble is" not in exported(hero, name)
    assert "Something kept secret breaks a rule" in exported(hero, name)
    assert "Tumble is banned" in exported(hero, name, private=True)


@pytest.mark.parametrize("seed", range(8))
def test_text_fits_80_columns_and_no_format_holds_a_control_character(seed):
    texts = (*AWKWARD, "伊欧妮" * 35, "long " * 24)
    for character in (wanderer(seed, 60, texts=texts), animals.wanderer(seed, texts=texts)):
        for name in ("text", "ascii"):
            assert max(map(cell_len, exported(character, name).splitlines())) <= 80
        assert exported(character, "ascii").isascii()
        for name in set(FORMATS) - {"pdf"}:
            assert not re.search("[\x00-\x08\x0b-\x1f\x7f]", exported(character, name))


@pytest.mark.parametrize("text", PLAIN_AWKWARD)
def test_users_text_stays_text(text):
    hero, calm = saying(text), saying("calm")
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for as_html in (
        lambda hero: markdown.render(exported(hero, "markdown")),
        lambda hero: exported(hero, "html"),
    ):
        page, control = Page(as_html(hero)), Page(as_html(calm))
        assert page.tags == control.tags
        assert page.text.replace("\u200b", "") == control.text.replace("calm", text)
    tags = re.compile(r"\[(?:/?(?:[biux*]|list|quote)|/)\]")
    assert tags.findall(exported(hero, "bbcode")) == tags.findall(exported(calm, "bbcode"))
    assert exported(hero, "bbcode").replace("\u200b", "").count(text) == 6
    assert "".join(exported(hero, "pdf").split()).count("".join(text.split())) >= 6
    assert json.loads(exported(hero, "json"))["name"] == text


def test_bbcode_uses_only_the_usual_tags_and_html_needs_no_other_file():
    for character in (veteran(10, 3, 20), animals.moss()):
        tags = set(re.findall(r"\[/?([^\]]*)\]", exported(character, "bbcode")))
        assert tags <= {"b", "i", "u", "list", "*", "quote"}
        html = exported(character, "html")
        assert "@media print" in html and not re.search(r"src=|href=|url\(|@import|<script", html)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_a_starting_hero_and_a_blank_sheet_take_one_page(game, paper, width):
    options = ExportOptions(paper=paper)
    party = [done(game_named(game).surprise("", NO_LIBRARY, Random(seed))) for seed in range(30)]
    content = render(party, "pdf", options).content
    assert [
        page.split("\n")[0].startswith(hero.name)
        for page, hero in zip(pages(content), party, strict=True)
    ] == [True] * 30
    assert round(PdfReader(io.BytesIO(content)).pages[0].mediabox.width) == width
    assert len(pages(render_blank(game_named(game), "pdf", options).content)) == 1


def test_every_word_of_a_veteran_is_on_some_page():
    words = [f"word{n:04}" for n in range(1800)]
    hero = veteran().but(notes=" ".join(words[:600]), background="\n".join(words[600:900]))
    hero = hero.but(items=(*hero.items, Item(name="Diary", notes=" ".join(words[900:]))))
    printed = " ".join(exported(hero, "pdf").split())
    assert [word for word in [*words, *(t.name for t in hero.traits)] if word not in printed] == []


def test_greek_and_cyrillic_print_and_a_missing_glyph_is_named():
    rendered = render([Hero(name="Ἰόνη Иона Łódź")], "pdf", ExportOptions())
    assert "Ἰόνη Иона Łódź" in pages(rendered.content)[0] and not rendered.warnings
    (warning,) = render([Hero(name="Иона \U0001ffe0")], "pdf", ExportOptions()).warnings
    assert "U+1FFE0" in warning and "И" not in warning


def test_the_same_sheet_gives_the_same_pdf():
    assert render([ione()], "pdf", ExportOptions()) == render([ione()], "pdf", ExportOptions())


def test_the_ending_picks_the_format(tales, folder, tmp_path):
    saved(folder, ione())
    saved(folder, animals.moss())
    for file, start in (("a.PDF", b"%PDF"), ("a.md", b"# Captain"), ("a.html", b"<!doctype")):
        assert tales("export", "captain-ione", "moss", "-o", file).exit_code == 0
        assert (tmp_path / file).read_bytes().startswith(start)
    assert len(pages((tmp_path / "a.PDF").read_bytes())) == 2
    assert json.loads(tales("export", "moss", "--format", "JSON").stdout)["totals"]["dodge"] == 7
    assert len(tales("export", "captain-ione", "--short").stdout.splitlines()) == 2
    assert "Calling Card:" in tales("export", "--blank", "--game", "tales-and-tails").stdout
    unknown = tales("export", "moss", "-o", "a.docx")
    assert unknown.exit_code == 2 and ".pdf" in unknown.stderr


def test_an_export_replaces_a_file_only_when_told_to_and_a_sheet_never(tales, folder, tmp_path):
    sheet = saved(folder, ione())
    before = sheet.read_bytes()
    (tmp_path / "mine.txt").write_text("mine")
    (tmp_path / "link.txt").symlink_to(sheet)
    (tmp_path / "renamed.txt").write_bytes(before)
    refused = tales("export", sheet, "-o", "mine.txt")
    assert "--force" in refused.stderr and (tmp_path / "mine.txt").read_text() == "mine"
    assert tales("export", sheet, "-o", "mine.txt", "--force").exit_code == 0
    assert (tmp_path / "mine.txt").read_text().startswith("Captain Ione")
    for target in (sheet, tmp_path / "link.txt", tmp_path / "renamed.txt"):
        assert tales("export", sheet, "-f", "text", "-o", target, "--force").exit_code == 2
        assert target.read_bytes() == before
