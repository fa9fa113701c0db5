"""The display-neutral sheet: each game builds one, and every format and screen draws from it."""

from dataclasses import dataclass
from typing import Literal

from tales_tui.core.model import Character


@dataclass(frozen=True)
class Boxes:
    total: int
    marked: int = 0


@dataclass(frozen=True)
class Row:
    label: str
    value: str = ""
    tags: tuple[str, ...] = ()
    """Short facts that go in brackets after the label: a category, a number of slots."""
    text: str = ""
    """Sentences that go under the row."""
    boxes: Boxes | None = None


Layout = Literal["figures", "fields", "entries", "sums", "prose"]
"""figures: a few numbers side by side. fields: a label and its value or boxes on each line.
entries: a list of named things with their text. sums: amounts that add up to the last row.
prose: the rows' text alone."""


@dataclass(frozen=True)
class Section:
    title: str
    layout: Layout
    rows: tuple[Row, ...]
    aside: str = ""
    """A total to show beside the title."""


@dataclass(frozen=True)
class Sheet:
    name: str
    game: str
    details: tuple[Row, ...]
    """Label and value for the head of the page: player, concept, balances."""
    sections: tuple[Section, ...]
    """Empty ones too: a page to fill in by pencil has a use for them."""
    short: tuple[str, ...]
    """The whole character in a line or two, for a signature."""
    minions: tuple["Sheet", ...] = ()


def details(**values: str) -> tuple[Row, ...]:
    """A row for each value that isn't empty."""
    return tuple(Row(label, value) for label, value in values.items() if value)


def story(character: Character, private: bool) -> tuple[Section, ...]:
    texts = {"Background": character.background, "Notes": character.notes}
    if private:
        texts["Private notes"] = character.private_notes
    return tuple(
        Section(title, "prose", (Row("", text=text),) if text else ())
        for title, text in texts.items()
    )
