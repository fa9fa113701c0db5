"""What a game declares so that its packs can be edited, listed and brought onto sheets."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from datetime import date
from typing import ClassVar, Generic, NamedTuple, TypeVar

from tales_tui.core.actions import Action
from tales_tui.core.edits import C, Outcome
from tales_tui.core.library import Pack
from tales_tui.core.offers import Menu, Offer, Step
from tales_tui.core.refs import Ref
from tales_tui.core.sheet import Row

P = TypeVar("P", bound=Pack)


class Entry(NamedTuple):
    """A trait or a card in a pack."""

    name: str
    group: str
    """What it is listed under, such as "Item traits"."""
    tags: tuple[str, ...] = ()
    facts: str = ""
    """Its numbers and effects, in a line."""
    text: str = ""
    replaces: bool = False
    """Whether it stands in place of one of ours."""

    def row(self) -> Row:
        tags = (*self.tags, "house version") if self.replaces else self.tags
        return Row(self.name, tags=tags, text="\n".join(filter(None, (self.text, self.facts))))


class Part(NamedTuple):
    """Some of an entry that one short form changes, such as an effect or a Gift."""

    label: str
    value: str
    change: Step
    remove: Offer | None = None
    about: str = ""


class Homebrew(ABC, Generic[P, C]):
    """An entry is known by its position in `entries`, and to an action by a ref to its name."""

    noun: ClassVar[str]
    """Also the name of that ref, and the end of the action `remove-…`."""

    @abstractmethod
    def actions(self) -> Iterator[Action]:
        """All that can be done to a pack's entries."""

    @abstractmethod
    def entries(self, pack: P) -> Sequence[Entry]: ...

    @abstractmethod
    def adding(self) -> Menu:
        """The ways to add an entry."""

    @abstractmethod
    def parts(self, pack: P, entry: int, ref: Ref) -> Sequence[Part]:
        """The first is the entry's main form."""

    @abstractmethod
    def extending(self, pack: P, entry: int, ref: Ref) -> Step | None:
        """The way to add a part to an entry, if it can have more."""

    @abstractmethod
    def older(self, pack: P, character: C) -> set[int]:
        """The entries of which the sheet holds a copy that differs."""

    @abstractmethod
    def updated(self, pack: P, character: C, entries: set[int], on: date) -> Outcome[C]:
        """The sheet with the pack's version of each of those entries."""
