"""Sheets as a PDF, set by typst. Users' text reaches it as JSON, and never as source."""

import json
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import islice
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import quote

import typst

from tales_tui.core.page import Line, Page, Part
from tales_tui.core.sheet import Sheet
from tales_tui.core.text import unturned
from tales_tui.formats import layout
from tales_tui.formats.escapes import links
from tales_tui.formats.options import ExportOptions
from tales_tui.formats.pdf_files import attachments
from tales_tui.formats.shapes import SHAPES

_TEMPLATES = Path(__file__).with_name("templates")
_TAB = " " * 6
"""typst draws nothing for a tab."""
_TYPOGRAPHY = "‘’“”–—…−×"
_MOST_NAMED = 8
_PROBE = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"


def render(sheets: Sequence[Sheet], options: ExportOptions) -> tuple[bytes, tuple[str, ...]]:
    """The PDF, and warnings: of a portrait left out, or of characters that no font has."""
    printed = layout.pages(sheets, options)
    data = json.dumps(_as_data(printed), ensure_ascii=False)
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
    warnings = [*layout.warnings(printed), *([_warning(missing)] if missing else [])]
    # Importing pypdf takes longer than setting a page, and typst lets other threads run.
    importing = Thread(target=import_module, args=["tales_tui.formats.pdf_forms"])
    importing.start()
    try:
        content = _typeset(compiler, printed, options)
    except typst.TypstError:
        if not any(page.portrait for page in printed):
            raise
        # typst is stricter about a JPEG than Pillow, which has passed it.
        content = _typeset(compiler, [replace(page, portrait=b"") for page in printed], options)
        warnings.append("A portrait is damaged, so the PDF has none. Choose the picture again.")
    finally:
        importing.join()
    from tales_tui.formats.pdf_forms import with_checkboxes

    return with_checkboxes(content), tuple(warnings)


def _typeset(compiler: typst.Compiler, pages: Sequence[Page], options: ExportOptions) -> bytes:
    style = {
        "paper": "us-letter" if options.paper == "letter" else "a4",
        "large": options.large_print,
        "shapes": {name: shape.steps() for name, shape in SHAPES.items()},
    }
    # Inputs are text, so a file goes as a list of numbers.
    files = {
        "portraits": [[*page.portrait] for page in pages],
        "attached": {name: [*content] for name, content in attachments(pages).items()},
    }
    data = _as_data(pages)
    inputs = {"pages": data, "style": style, "files": files, "links": links(_words(data))}
    content = compiler.compile(
        _TEMPLATES / "sheet.typ",
        root=_TEMPLATES,
        sys_inputs={name: json.dumps(each, ensure_ascii=False) for name, each in inputs.items()},
    )
    assert isinstance(content, bytes)
    return content


def _as_data(value: object) -> Any:
    if isinstance(value, Page):
        own = {"bands": layout.bands(value), "portrait": bool(value.portrait), "source": ""}
        return _as_data({**vars(value), **own, "parts": ()})
    if isinstance(value, Line):
        pips = [{**vars(row), "tip": quote(row.tip(value.label), safe="")} for row in value.pips]
        return _as_data({**vars(value), "pips": pips})
    if isinstance(value, Part):
        return _as_data(vars(value))
    if isinstance(value, dict):
        return {key: _as_data(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [*map(_as_data, value)]
    return unturned(value).replace("\t", _TAB) if isinstance(value, str) else value


def _words(data: object) -> str:
    if isinstance(data, dict | list):
        return " ".join(map(_words, data.values() if isinstance(data, dict) else data))
    return data if isinstance(data, str) else ""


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
