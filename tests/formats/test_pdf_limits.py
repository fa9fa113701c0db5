"""PDF with long unbroken text, and with no typst."""

import io
import sys

import pytest
from pypdf import PdfReader

import tales_tui.formats
from tales_tui.formats.export import ExportOptions, render
from tales_tui.tavern.model import Hero, Item
from tests.support.files import saved

RUNS = {
    "letters": "abcdefghij",
    "Japanese": "吾輩は猫である。名前はまだ無い。",
    "small kana": "ぁ",
    "Thai": "ก",
    "hard spaces": "ab\xa0",
    "a rule": "-",
    "long words": "abcdefghij" * 12 + " ",
    "addresses": "https://example.com/" + "abcdefghij" * 30 + " ",
}


def pdf_pages(hero):
    return PdfReader(io.BytesIO(render([hero], "pdf", ExportOptions()).content)).pages


def run_of(kind, length):
    return (RUNS[kind] * length)[:length].strip()


def text_of(pages):
    return "\n".join(page.extract_text() for page in pages).replace("\u200b", "")


@pytest.mark.parametrize("kind", RUNS)
def test_the_longest_notes_are_set_line_by_line(kind):
    """Setting each letter apart is what takes the time and the memory."""
    pages = pdf_pages(Hero(name="Ione", notes=run_of(kind, 50_000)))
    pieces = sum(page.get_contents().get_data().count(b"BT") for page in pages)
    assert len(pages) > 3 and 200 < pieces < 35_000


@pytest.mark.parametrize("kind", ["letters", "hard spaces", "a rule", "long words", "addresses"])
def test_an_unbroken_run_wraps_in_every_field_and_loses_nothing(kind):
    name, line, prose = (run_of(kind, length) for length in (120, 500, 900))
    item = Item(name=name, notes=prose)
    printed = text_of(pdf_pages(Hero(name=name, concept=line, background=prose, items=(item,))))
    assert max(map(len, printed.splitlines())) < 160
    assert "".join(printed.split()).count("".join(prose.split())[:300]) >= 3


def test_a_long_entry_beside_a_short_one_runs_on_to_further_pages():
    diary = Item(name="Diary", notes="word " * 4000)
    alone, beside = (Hero(name="Ione", items=i) for i in ((diary,), (diary, Item(name="Rope"))))
    assert len(pdf_pages(beside)) == len(pdf_pages(alone)) > 2


def test_an_address_and_a_long_word_that_fits_can_be_copied_whole():
    words = ["https://example.com/" + "a1" * 25, "Donaudampfschifffahrtskapitän"]
    printed = pdf_pages(Hero(name="Ione", notes="\n".join(words)))[0].extract_text()
    assert [word for word in words if word not in printed] == []


def test_a_heap_of_marks_is_cut_down():
    printed = text_of(pdf_pages(Hero(name="Ione", notes="x" + "\u0301" * 5000 + " after")))
    assert 0 < printed.count("\u0301") < 500 and "after" in printed


def test_without_typst_only_pdf_is_refused(tales, folder, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    monkeypatch.delitem(sys.modules, "tales_tui.formats.pdf", raising=False)
    monkeypatch.delattr(tales_tui.formats, "pdf", raising=False)
    saved(folder, Hero(name="Ione"))
    refused = tales("export", "ione", "-o", "ione.pdf")
    assert refused.exit_code == 2 and "Export HTML" in refused.stderr
    assert not (tmp_path / "ione.pdf").exists()
    assert tales("export", "ione", "-o", "ione.html").exit_code == 0
