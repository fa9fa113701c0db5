"""The display-neutral sheet: each game builds one, and every format and screen draws from it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from tales_tui.core.edits import Problem, errors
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
    """Empty for a part that carries on the section before it, in another layout."""
    layout: Layout
    rows: tuple[Row, ...]
    aside: str = ""
    """A total to show beside the title."""

    @property
    def heading(self) -> str:
        return f"{self.title} ({self.aside})" if self.aside else self.title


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
    page: Callable[[], Any] | None = field(default=None, compare=False, repr=False)
    """Lays it out to play on, as a `Page` of `core/page.py`. Only printing pays for that."""

    @property
    def blank(self) -> bool:
        return not self.name

    @property
    def title(self) -> str:
        return self.name or "Name:"

    def reworded(self, change: Callable[[str], str]) -> "Sheet":
        """With every piece of text put through `change`."""
        sheet: Sheet = _reworded(self, change)
        return sheet

    def head(self) -> tuple[Row, ...]:
        """The lines under the name, in a format that is read line by line."""
        return Row("Game", self.game), *self.details

    def shown(self) -> list[Section]:
        return [section for section in self.sections if section.rows or self.blank]


def with_page(sheet: Sheet, layout: str, *more: object) -> Sheet:
    """`layout` names a function of the sheet and `more`, which is imported on first use."""

    def lay_out() -> Any:
        from pkgutil import resolve_name

        return resolve_name(layout)(sheet, *more)

    return replace(sheet, page=lay_out)


def _reworded(part: Any, change: Callable[[str], str]) -> Any:
    if isinstance(part, tuple):
        return tuple(_reworded(each, change) for each in part)
    if isinstance(part, Sheet | Section | Row):
        return type(part)(**{name: _reworded(value, change) for name, value in vars(part).items()})
    return change(part) if isinstance(part, str) else part


def details(**values: str) -> tuple[Row, ...]:
    """A row for each value that isn't empty."""
    return tuple(Row(label, value) for label, value in values.items() if value)


def problem_list(problems: Iterable[Problem]) -> Section:
    return Section("Problems", "prose", tuple(Row("", text=p.message) for p in errors(problems)))


def story(character: Character, private: bool) -> tuple[Section, ...]:
    texts = {"Background": character.background, "Notes": character.notes}
    if private:
        texts["Private notes"] = character.private_notes
    return tuple(
        Section(title, "prose", (Row("", text=text),) if text else ())
        for title, text in texts.items()
    )
