"""A sheet as it is laid out to play on: with things to mark, and room to write.

Like the sheet that it extends, it names no game and no format.
"""

from dataclasses import dataclass
from typing import Literal

from tales_tui.core.sheet import Layout, Row, Section, Sheet

Shape = Literal["box", "dot", "heart", "speck", "drop", "shard", "gem"]
"""A box is crossed out. The others are filled in."""

MOST_PIPS = 40
"""More than this are quicker to keep as a number."""


@dataclass(frozen=True)
class Pips:
    total: int
    marked: int = 0
    shape: Shape = "box"
    key: str = ""
    """What `Game.ticked` knows them by: one word. Without it, ticks are never read back."""
    label: str = ""

    def tip(self, line: str) -> str:
        """What a screen reader calls them, on the line of that label."""
        return f"{line} {self.label}".strip()[:80] or self.shape.title()


@dataclass(frozen=True)
class Line:
    label: str
    value: str = ""
    tags: tuple[str, ...] = ()
    text: str = ""
    pips: tuple[Pips, ...] = ()
    write: bool = False
    """Whether it ends in room to write."""

    @classmethod
    def of(cls, row: Row) -> "Line":
        pips = (Pips(row.boxes.total, row.boxes.marked),) if row.boxes else ()
        return cls(row.label, row.value, row.tags, row.text, pips)


@dataclass(frozen=True)
class Part:
    title: str
    layout: Layout | Literal["rolls", "steps", "minions"]
    """rolls: a name, and the dice for it. steps: what to do, in a frame. minions: the page's."""
    lines: tuple[Line, ...] = ()
    aside: str = ""
    spare: int = 0
    """Empty lines at its end."""
    half: bool = False
    """Whether it shares two columns with its neighbours."""
    working: bool = False
    """Whether it only shows how numbers add up, and is left out unless asked for."""

    @classmethod
    def of(cls, section: Section, spare: int = 0) -> "Part":
        lines = tuple(map(Line.of, section.rows))
        sums = section.layout == "sums"
        return cls(section.title, section.layout, lines, section.aside, spare, sums, sums)


@dataclass(frozen=True)
class Page:
    name: str
    game: str
    details: tuple[Line, ...]
    parts: tuple[Part, ...]
    minions: tuple["Page", ...] = ()
    cards: tuple[Line, ...] = ()
    """Each is cut out. Its first tag says what kind of thing it is."""
    young: bool = False
    """For a child: large type, and a frame to draw in."""
    portrait: bytes = b""
    """A JPEG."""
    source: bytes = b""
    """The character's own file, to travel inside a PDF."""
    warning: str = ""


def page_of(sheet: Sheet) -> Page:
    """As its game lays it out, or else section by section."""
    if sheet.page:
        page: Page = sheet.page()
        return page
    return Page(
        sheet.name,
        sheet.game,
        tuple(map(Line.of, sheet.details)),
        tuple(map(Part.of, sheet.sections)),
        tuple(map(page_of, sheet.minions)),
    )


def room_for(held: int, step: int) -> int:
    """How many pips to draw for a count with no limit: whole steps, with some left empty."""
    return (max(held, 0) + 1) // step * step + step
