"""A web address leads to the same place from plain text, a PDF and an HTML page."""

import re
from html import unescape

import pytest
from rich.cells import cell_len

from tales_tui.formats.export import ExportOptions, render
from tales_tui.tavern.model import Hero, Item
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.printed import boxes, reader

LONG = "https://drive.example.com/file/d/" + "1aB_cD-eF" * 9 + "/view?usp=sharing&x=(1)"
RUSSIAN = "https://ru.example.org/wiki/Жар"
ENCODED = "https://ru.example.org/wiki/%D0%96%D0%B0%D1%80"


def exported(character, format):
    return render([character], format, ExportOptions()).content


def targets(character, format):
    content = exported(character, format)
    if format == "html":
        return {*map(unescape, re.findall('<a href="(.*?)"', content.decode()))}
    notes = [each.get_object() for page in reader(content).pages for each in page.annotations or ()]
    return {note["/A"]["/URI"] for note in notes if note["/Subtype"] == "/Link"}


@pytest.mark.parametrize("format", ["text", "ascii"])
def test_only_an_address_overruns_a_line_and_it_is_imported_whole(format, tales, folder, tmp_path):
    notes = f"See {LONG} for art, or ({LONG}).\n{'x' * 100} ends it"
    hero = Hero(name="Ash", concept=f"{LONG} drawn", notes=notes)
    post = exported(hero, format).decode()
    wide = [line.strip() for line in post.splitlines() if cell_len(line) > 80]
    assert wide == [LONG, LONG, f"({LONG})."]
    (tmp_path / "post.txt").write_text(post)
    tales("import", tmp_path / "post.txt", "--yes")
    assert tales("export", "Ash", "--format", format).stdout == post
    assert f"See {LONG} for art" in tales("export", "Ash", "--format", "bbcode").stdout


def test_show_keeps_an_address_whole(tales, folder):
    assert LONG in tales("show", saved(folder, Hero(name="Ash", notes=LONG))).stdout


def test_ascii_encodes_the_letters_of_an_address_and_spells_the_rest():
    post = exported(Hero(name="Ash", notes=f"Жар {RUSSIAN}"), "ascii").decode()
    assert f"Zhar {ENCODED}\n" in post


@pytest.mark.parametrize("format", ["pdf", "html"])
def test_an_address_on_a_page_is_a_link(format):
    hero = Hero(
        name="Ash",
        concept="As at www.example.org/a_b.",
        items=[Item(name="Map", notes=f"({RUSSIAN}), torn")],
        notes=f"Art:\t{LONG}\nand no more",
    )
    assert targets(hero, format) == {"http://www.example.org/a_b", ENCODED, LONG}
    assert targets(moss().but(notes=LONG), format) == {LONG}


@pytest.mark.parametrize("format", ["pdf", "html"])
def test_markup_and_other_schemes_make_no_link(format):
    notes = (
        '<a href="https://a.example">x</a> #link("https://b.example")[x] javascript:alert(1) '
        f"tick:box:1:1:damage file:///etc/passwd https://c.example/{'x' * 9000}"
    )
    assert targets(Hero(name="Ash", notes=notes), format) == set()


def test_links_and_boxes_share_a_pdf():
    content = exported(Hero(name="Ash", notes=LONG), "pdf")
    assert boxes(content) == {"damage": [False] * 3, "bolsters": [False] * 3}
