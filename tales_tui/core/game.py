"""What the roster, the commands and the formats need from a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import Any, ClassVar, Generic

from tales_tui.core.edits import C, Outcome, Problem
from tales_tui.core.library import Campaign, Library, Pack
from tales_tui.core.model import Frozen
from tales_tui.core.sheet import Sheet


@dataclass(frozen=True)
class Overview:
    """A character in a few cells of the roster or the GM's table."""

    kind: str
    balances: str
    stats: str
    health: str
    boxes: str = ""
    """What else stands between the character and harm."""
    conditions: tuple[str, ...] = ()
    in_party: bool = True


@dataclass(frozen=True)
class RollRequest:
    what: str
    """A stat or, where the game has them, a verb."""
    higher: bool = False
    """Increased, or with advantage."""
    lower: bool = False
    bolster: bool = False
    dc: int | None = None
    typed: str = ""
    """Faces rolled elsewhere. Empty to roll here."""


@dataclass(frozen=True)
class Odds:
    table: tuple[tuple[str, ...], ...]
    """Cells to print, headings first."""
    caption: str
    json: Mapping[str, Any]


class Game(ABC, Generic[C]):
    id: ClassVar[str]
    title: ClassVar[str]
    model: type[C]
    pack_model: ClassVar[type[Pack]]
    campaign_sections: ClassVar[Mapping[str, Frozen]] = {}
    """Each table that the game keeps in a campaign file, with its standard settings."""
    kinds: ClassVar[tuple[str, ...]] = ("hero",)
    award_units: ClassVar[Mapping[str, str]]
    """What can be awarded: each flag of `tales award`, with its name in the game."""
    roll_flags: ClassVar[tuple[str, ...]]
    """The flags of `tales roll` and `tales odds` that belong to this game."""

    @abstractmethod
    def new(self, name: str, library: Library, kind: str = "hero") -> C: ...

    @abstractmethod
    def surprise(
        self, name: str, library: Library, rng: Random, themes: Sequence[str] = ()
    ) -> Outcome[C]:
        """A legal, playable hero made by chance. An empty name is chosen by chance too."""

    def complete(self, data: dict[str, Any], library: Callable[[], Library]) -> dict[str, Any]:
        """Fill in what a hand-typed sheet leaves to the catalogue. May raise `Mistyped`."""
        return data

    def complete_pack(self, data: dict[str, Any]) -> dict[str, Any]:
        """Fill in what a hand-typed pack leaves out."""
        return data

    @abstractmethod
    def problems(self, character: C) -> Sequence[Problem]: ...

    def remarks(self, character: C, library: Library) -> Sequence[Problem]:
        """Advice on where a sheet differs from the folder's campaign and packs."""
        return ()

    def under_campaign(self, character: C, campaign: Campaign) -> tuple[C, Sequence[Problem]]:
        """The character under a campaign's house rules, and advice on what they change."""
        return character, ()

    @abstractmethod
    def totals(self, character: C) -> dict[str, int]: ...

    @abstractmethod
    def overview(self, character: C) -> Overview: ...

    @abstractmethod
    def sheet(self, character: C, *, private: bool = False, brief: bool = False) -> Sheet:
        """`private` adds the private notes; `brief` names traits and abilities without text."""

    @abstractmethod
    def blank_sheet(self) -> Sheet:
        """A sheet with nothing filled in, to print and write on."""

    @abstractmethod
    def changes(self, old: C, new: C) -> list[str]:
        """What was bought, dropped, awarded or house-ruled, and what it cost."""

    @abstractmethod
    def award(
        self, character: C, amounts: Mapping[str, int], reason: str, on: date
    ) -> Outcome[C]: ...

    @abstractmethod
    def roll(self, character: C, request: RollRequest, rng: Random) -> Outcome[C]:
        """The label tells the roll; the character differs if the roll spent something."""

    @abstractmethod
    def odds(self, character: C, dc: int | None = None) -> Outcome[Odds]: ...
