"""Users' text stays text where it is pasted."""

import io
import json
import re

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from tales_tui.formats import escapes
from tales_tui.formats.export import BUILT_IN, ExportOptions, render
from tales_tui.tavern.model import Hero, Item, Play

GUARD = "\u200b"
ADDRESSES = [
    "https://example.com/my_hero_art.png",
    "http://example.com/~sam/a*b?x=1&y_z=2#top",
    "https://en.wikipedia.org/wiki/Rook_(bird)",
    "https://example.com/@sam/u/art_",
    "HTTPS://example.com/__init__",
]


def exported(text, name):
    hero = Hero(
        name=text,
        concept=text,
        notes=f"See {text}.",
        items=[Item(name="Map", notes=f"({text})")],
        play=Play(conditions=[text]),
    )
    return render([hero], name, ExportOptions()).content.decode()


def links(markdown):
    tokens = (t for block in MarkdownIt().parse(markdown) for t in block.children or ())
    return [token.attrs["href"] for token in tokens if token.type == "link_open"]


@pytest.mark.parametrize("address", ADDRESSES)
def test_an_address_still_links_there(address):
    for name in ("markdown", "discord"):
        assert links(exported(address, name)) == [address] * 5
    for name in ("text", "bbcode"):
        assert exported(address, name).count(address) == 5


def test_an_address_without_its_scheme_and_an_email_address():
    assert links(escapes.markdown("at www.example.com/a_b_c.")) == ["http://www.example.com/a_b_c"]
    assert escapes.plain("sam@example.com, you/me") == "sam@example.com, you/me"
    assert escapes.discord("https://example.com/@everyone") == "<https://example.com/@%65veryone>"


@pytest.mark.parametrize("name", ["text", "ascii", "markdown", "bbcode", "discord", "short"])
@pytest.mark.parametrize(
    "text", ["@everyone", "hi@here", "(@sam)", "<@1234>", "<@&12>", '@"Sam B"', "u/sam", "/U/sam"]
)
def test_nobody_is_notified(name, text):
    made = exported(text, name)
    assert not re.search(f"(?i)(@|u/)[^{GUARD} ]", made)
    if name in ("text", "bbcode", "short"):
        assert text in made.replace(GUARD, "")


@pytest.mark.parametrize("name", [name for name, format in BUILT_IN.items() if format.is_text])
def test_nothing_is_turned_round(name):
    made = exported("a\u202eb\u2067c שלום", name)
    assert not re.search("[\u202a-\u202e\u2066-\u2069]", made)
    if name == "json":
        assert json.loads(made)["name"] == "a\u202eb\u2067c שלום"
    else:
        assert ("abc" if name == "ascii" else "abc שלום") in made


def test_nothing_is_turned_round_in_a_pdf():
    made = render([Hero(name="Ash", notes="one \u202etwo three")], "pdf", ExportOptions()).content
    assert "one two three" in PdfReader(io.BytesIO(made)).pages[0].extract_text()


@pytest.mark.parametrize("text", ["Axe [cursed]", "[1] [see page 3]", "[] [ ] [+2]", "[bold move"])
def test_a_bracket_that_is_no_tag_has_no_guard(text):
    assert escapes.bbcode(text) == text


@pytest.mark.parametrize(
    "text",
    [
        *("[b]x[/b]", "[URL=x]", "[quote author=Sam]", "[*]", "[x]", "[/]", "[hr]", "[img"),
        *("[wiggle]x[/wiggle]", "[wiggle=3]", "[ b]"),
    ],
)
def test_a_bracket_that_could_be_a_tag_has_one(text):
    assert escapes.bbcode(text) == text.replace("[", "[" + GUARD)


def test_prices_in_dollars_have_no_backslash_but_a_formula_has():
    assert escapes.markdown("$5 or $10") == "$5 or $10"
    assert escapes.markdown("$x$ and $a b$") == r"\$x$ and \$a b$"
