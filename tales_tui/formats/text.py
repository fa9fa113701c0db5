"""A sheet as plain text that fits a given width."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rich.cells import cell_len, chop_cells

from tales_tui.core.sheet import Boxes, Row, Section, Sheet

WIDTH = 80
Role = Literal["title", "heading", "label", "text", "plain"]


class Line(NamedTuple):
    """A line and what it is, so that a screen can style what a file leaves plain."""

    text: str
    role: Role = "plain"


def boxes(row_boxes: Boxes) -> str:
    return " ".join(["[x]"] * row_boxes.marked + ["[_]"] * (row_boxes.total - row_boxes.marked))


def headline(row: Row) -> str:
    """'Cutlass (1 slot): Melee (Light)'."""
    label = f"{row.label} ({', '.join(row.tags)})" if row.tags else row.label
    value = " ".join(filter(None, (boxes(row.boxes) if row.boxes else "", row.value)))
    return f"{label}: {value}" if value else label


def wrap(text: str, width: int, first: str = "", rest: str = "") -> Iterator[str]:
    """Like textwrap, but counting terminal cells, of which a CJK character fills two."""
    line, empty = first, True
    for word in text.split():
        for piece in chop_cells(word, max(width - cell_len(rest), width - len(first), 2)):
            if not empty and cell_len(line) + 1 + cell_len(piece) > width:
                yield line
                line, empty = rest, True
            line += piece if empty else f" {piece}"
            empty = False
    yield line.rstrip()


def _wrapped(text: str, role: Role, width: int, first: str = "", rest: str = "") -> list[Line]:
    return [Line(line, role) for line in wrap(text, width, first, rest)]


def _paragraphs(text: str, role: Role, width: int, indent: str) -> Iterator[Line]:
    for paragraph in text.split("\n") if text else ():
        yield from _wrapped(paragraph, role, width, indent, indent)


def _figures(section: Section, width: int) -> Iterator[Line]:
    line = ""
    for figure in map(headline, section.rows):
        if line and cell_len(f"{line}   {figure}") > width:
            yield Line(line, "label")
            line = ""
        line = f"{line}   {figure}".lstrip()
    yield Line(line, "label")


def _sums(section: Section, width: int) -> Iterator[Line]:
    column = max(len(row.value) for row in section.rows) + 2
    for row in section.rows:
        role: Role = "label" if row is section.rows[-1] else "plain"
        yield from _wrapped(row.label, role, width, f"{row.value:>{column}}  ", " " * (column + 2))


def _body(section: Section, width: int) -> Iterator[Line]:
    if section.layout == "figures":
        yield from _figures(section, width)
    elif section.layout == "sums":
        yield from _sums(section, width)
    else:
        for row in section.rows:
            if section.layout == "entries":
                yield from _wrapped(headline(row), "label", width, "- ", "  ")
            elif section.layout == "fields":
                yield from _wrapped(headline(row), "plain", width, "", "  ")
            if section.layout == "prose":
                yield from _paragraphs(row.text, "plain", width, "  ")
            else:
                yield from _paragraphs(row.text, "text", width, "    ")


def lines(sheet: Sheet, width: int = WIDTH) -> Iterator[Line]:
    yield from _wrapped(sheet.name, "title", width)
    yield Line("=" * min(cell_len(sheet.name), width), "heading")
    for row in (Row("Game", sheet.game), *sheet.details):
        yield from _wrapped(headline(row), "plain", width, "", "  ")
    for section in sheet.sections:
        if section.rows:
            title = f"{section.title} ({section.aside})" if section.aside else section.title
            yield Line("")
            yield from _wrapped(title, "heading", width)
            yield Line("-" * min(cell_len(title), width), "heading")
            yield from _body(section, width)
    for minion in sheet.minions:
        yield Line("")
        yield from lines(minion, width)


def render(sheet: Sheet, width: int = WIDTH) -> str:
    return "".join(f"{line.text}\n" for line in lines(sheet, width))
