"""Sheets as a PDF, set by typst. Users' text reaches it as JSON, and never as source."""

import json
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import typst

from tales_tui.core.sheet import Sheet

_TYPOGRAPHY = "‘’“”–—…−"
_MOST_NAMED = 8
_PROBE = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"


def render(sheets: Sequence[Sheet], paper: str) -> tuple[bytes, tuple[str, ...]]:
    """The PDF, and a warning if no font has some of its characters."""
    data = json.dumps([asdict(sheet) for sheet in sheets], ensure_ascii=False)
    unusual = sorted(
        character
        for character in set(data) - set(_TYPOGRAPHY)
        if character > "\xff" and unicodedata.category(character) not in ("Cf", "Mn")
    )
    # Looking through the system's fonts is slow, and most sheets need only typst's own.
    compiler = typst.Compiler(font_paths=typst.Fonts(include_system_fonts=False))
    missing: list[str] = []
    if not _printable(compiler, unusual):
        compiler = typst.Compiler(font_paths=typst.Fonts())
        missing = list(islice(_unprintable(compiler, unusual), _MOST_NAMED + 1))
    template = (Path(__file__).with_name("templates") / "sheet.typ").read_bytes()
    inputs = {"sheets": data, "paper": "us-letter" if paper == "letter" else "a4"}
    content = compiler.compile(template, format="pdf", sys_inputs=inputs)
    assert isinstance(content, bytes)
    return content, (_warning(missing),) if missing else ()


def _printable(compiler: typst.Compiler, characters: list[str]) -> bool:
    """An ordinary PDF draws a box for a missing glyph and says nothing. PDF/A refuses."""
    try:
        if characters:
            inputs = {"text": " ".join(characters)}
            compiler.compile(_PROBE, format="pdf", sys_inputs=inputs, pdf_standards=["a-2b"])
    except typst.TypstError:
        return False
    return True


def _unprintable(compiler: typst.Compiler, characters: list[str]) -> Iterator[str]:
    if _printable(compiler, characters):
        return
    if len(characters) == 1:
        yield characters[0]
    else:
        half = len(characters) // 2
        yield from _unprintable(compiler, characters[:half])
        yield from _unprintable(compiler, characters[half:])


def _warning(missing: list[str]) -> str:
    named = ", ".join(f"{c} (U+{ord(c):04X})" for c in missing[:_MOST_NAMED])
    more = " and more" if len(missing) > _MOST_NAMED else ""
    return (
        f"No font on this computer has {named}{more}, so the PDF shows a box there. "
        "Install a font that does, or export HTML."
    )
