"""A sheet as plain text that fits a given width."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rich.cells import cell_len, chop_cells

from tales_tui.core.sheet import Boxes, Row, Section, Sheet
from tales_tui.core.text import unturned

WIDTH = 80
UNWRAPPED = 1_000_000
"""The width of what a screen will wrap for itself."""
_ROOM_FOR_CAPTIONS = 70
BRACKETS, BALLOT = ("[x]", "[_]"), ("☒", "☐")
"""A marked and an empty box: in ASCII, and for formats where brackets mean something."""
Role = Literal["title", "heading", "label", "text", "plain"]


class TextLine(NamedTuple):
    """A line and what it is, so that a screen can style what a file leaves plain."""

    text: str
    role: Role = "plain"


def tags_and_value(row: Row, marks: tuple[str, str] = BRACKETS) -> tuple[str, str]:
    """What follows a row's label: ' (1 slot)', and then its boxes and value."""
    boxes = row.boxes or Boxes(0)
    drawn = [marks[0]] * boxes.marked + [marks[1]] * (boxes.total - boxes.marked)
    tags = f" ({', '.join(row.tags)})" if row.tags else ""
    return tags, " ".join([*drawn, row.value]).strip()


def headline(row: Row, colon: bool = False) -> str:
    """'Cutlass (1 slot): Melee (Light)'."""
    tags, value = tags_and_value(row)
    if not row.label:
        return value
    return row.label + tags + (f": {value}".rstrip() if value or colon else "")


def caption(figure: Row) -> str:
    """The text under a figure, on one line."""
    first, *rest = figure.text.split("\n")
    return first + "".join(f" ({line})" for line in rest)


def wrap(
    text: str, width: int, first: str = "", rest: str = "", links: bool = False
) -> Iterator[str]:
    """Like textwrap, but counting terminal cells, of which a CJK character fills two.

    With `links`, a web address stays whole even if it overruns, since half of one leads nowhere.
    """
    line, empty = first, True
    for word in unturned(text).split():
        room = max(width - max(len(first), len(rest)), 2)
        whole = links and len(word) > room // 2 and re.search(r"(?i)https?://\w|\bwww\.\w", word)
        for piece in [word] if whole else chop_cells(word, room):
            if not empty and cell_len(line) + 1 + cell_len(piece) > width:
                yield line
                line, empty = rest, True
            line += piece if empty else f" {piece}"
            empty = False
    yield line.rstrip()


def _wrapped(text: str, role: Role, width: int, first: str = "", rest: str = "") -> list[TextLine]:
    return [TextLine(line, role) for line in wrap(text, width, first, rest, links=True)]


def _paragraphs(text: str, role: Role, width: int, indent: str) -> Iterator[TextLine]:
    for paragraph in text.split("\n") if text else ():
        yield from _wrapped(paragraph, role, width, indent, indent)


def _figures(section: Section, width: int) -> Iterator[TextLine]:
    figures = [headline(row, colon=True) for row in section.rows]
    if width >= _ROOM_FOR_CAPTIONS and any(row.text for row in section.rows):
        for figure, row in zip(figures, section.rows, strict=True):
            yield from _wrapped(caption(row), "plain", width, f"{figure:<11}  ", " " * 13)
        return
    line = ""
    for figure in figures:
        if line and cell_len(f"{line}   {figure}") > width:
            yield TextLine(line, "label")
            line = ""
        line = f"{line}   {figure}".lstrip()
    yield TextLine(line, "label")


def _sums(section: Section, width: int) -> Iterator[TextLine]:
    column = max(len(row.value) for row in section.rows) + 2
    for row in section.rows:
        role: Role = "label" if row is section.rows[-1] else "plain"
        yield from _wrapped(row.label, role, width, f"{row.value:>{column}}  ", " " * (column + 2))


def _body(section: Section, width: int) -> Iterator[TextLine]:
    if section.layout == "figures":
        yield from _figures(section, width)
    elif section.layout == "sums":
        yield from _sums(section, width)
    else:
        for row in section.rows:
            if section.layout == "entries":
                yield from _wrapped(headline(row), "label", width, "- ", "  ")
            elif section.layout == "fields":
                yield from _wrapped(headline(row, colon=True), "plain", width, "", "  ")
            if section.layout == "prose":
                yield from _paragraphs(row.text, "plain", width, "  ")
            else:
                yield from _paragraphs(row.text, "text", width, "    ")


def lines(sheet: Sheet, width: int = WIDTH) -> Iterator[TextLine]:
    yield from _wrapped(sheet.title, "title", width, "", "  ")
    yield TextLine("=" * min(max(cell_len(sheet.title), 3), width), "heading")
    for row in sheet.head():
        yield from _wrapped(headline(row, colon=True), "plain", width, "", "  ")
    for section in sheet.shown():
        if section.title:
            yield TextLine("")
            yield from _wrapped(section.heading, "heading", width)
            yield TextLine("-" * min(cell_len(section.heading), width), "heading")
        if section.rows:
            yield from _body(section, width)
    for minion in sheet.minions:
        yield TextLine("")
        yield from lines(minion, width)


def render(sheet: Sheet, width: int = WIDTH) -> str:
    return "".join(f"{line.text}\n" for line in lines(sheet, width))
