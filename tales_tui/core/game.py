"""What a game declares. Everything above the games knows them only through this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple

from tales_tui.core.actions import Action, Context
from tales_tui.core.edits import C, Done, Outcome, Problem, Refusal
from tales_tui.core.guidance import ToDo
from tales_tui.core.library import Campaign, Library, Pack
from tales_tui.core.model import Frozen
from tales_tui.core.offers import Offer
from tales_tui.core.params import Param
from tales_tui.core.sheet import Row, Section, Sheet
from tales_tui.core.views import Gauge, Tab

if TYPE_CHECKING:
    from tales_tui.core.claims import Award, Ruling
    from tales_tui.core.game_table import GameTable
    from tales_tui.core.homebrew import Homebrew
    from tales_tui.core.importer import Importer

Status = Literal["new", "approved", "changed"]
"""How a sheet stands with the GM."""


class Overview(NamedTuple):
    """A character in a few cells of the roster or the GM's table."""

    kind: str
    balances: str
    stats: str
    health: str
    boxes: str = ""
    """What else stands between the character and harm."""
    conditions: tuple[str, ...] = ()
    in_party: bool = True
    left: str = ""
    """The health alone, saying which way it runs."""
    boxes_left: str = ""


class Odds(NamedTuple):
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
    house_fields: ClassVar[tuple[str, ...]] = ()
    """The fields of a sheet that hold its copy of those settings."""
    kinds: ClassVar[tuple[str, ...]] = ("hero",)
    award_units: ClassVar[Mapping[str, str]]
    """What can be awarded: each flag of `tales award`, with its name in the game."""
    odds_params: ClassVar[Sequence[Param]] = ()
    table_source: ClassVar[str] = ""
    """'module:class' of its `GameTable`. Not imported until the table is needed."""
    running_totals: ClassVar[tuple[str, ...]] = ()
    """Fields that many changes add to. Reversing one leaves them to `settle_reversal`."""

    @cached_property
    def table(self) -> "GameTable | None":
        """Its part of the GM's table. Without one, its heroes have no seat there."""
        return resolve_name(self.table_source)() if self.table_source else None

    @abstractmethod
    def actions(self) -> Iterator[Action]:
        """All that can be done to a character. `tales roll` takes its flags from "roll"."""

    @abstractmethod
    def tabs(self, character: C) -> Sequence[Tab]: ...

    @abstractmethod
    def gauges(self, character: C) -> Sequence[Gauge]: ...

    def standing(self, character: C) -> str:
        """What is worth saying about a legal sheet."""
        return ""

    def to_do(self, character: C) -> Sequence[ToDo]:
        """What a new character still lacks."""
        return ()

    def guide(self) -> str:
        """How the game is played, in a page of paragraphs."""
        return ""

    def within_reach(self, character: C, context: Context) -> Sequence[Offer]:
        """The planned steps that could be taken now."""
        return ()

    def planned(self, character: C) -> bool:
        return False

    def without_step(self, character: C, command: str) -> C:
        """With a purchase that has been made taken off its plans."""
        return character

    def minions(self, character: C) -> Sequence[C]:
        """The characters that live inside this one. They take the same actions and tabs."""
        return ()

    def with_minion(self, character: C, index: int, minion: C) -> C:
        return character

    def belongings(self, character: C) -> Sequence[str]:
        """The names of what could be given to another."""
        return ()

    def hand_over(self, giver: C, item: int, taker: C, on: date) -> Outcome[tuple[C, C]]:
        """The giver and the taker, after one of the giver's `belongings` has changed hands."""
        return Refusal(f"Nothing is given away in {self.title}.")

    def public(self, character: C) -> C:
        """As it is shown to others: without what the story keeps secret, at the same balances."""
        return character

    def ticked(self, character: C, key: str, more: int) -> Outcome[C]:
        """With `more` of some `Pips` on its page marked or, if that is negative, cleared."""
        return Refusal("The sheet has no such boxes.")

    def secrets(self, character: C) -> Sequence[str]:
        """The names of the things that `public` tells less of."""
        return ()

    def as_known_now(self, then: C, now: C) -> C:
        """An earlier version, without what has since become secret."""
        return self.public(then)

    def gm_only(self, before: C, after: C) -> str:
        """What in a change is the GM's alone to make, by whatever action or undo it came."""
        return ""

    def settle_reversal(self, before: C, after: C, now: C, result: C) -> Outcome[C]:
        """The last word on `result`: `now`, less the old change that made `after` of `before`."""
        return Done(result, "")

    def homebrew(self) -> "Homebrew[Any, C] | None":
        """How the game's packs are edited, if they can be."""
        return None

    def campaign_params(self, campaign: Campaign | None = None) -> Sequence[Param]:
        """The game's campaign settings. Given a campaign, each starts with its value there."""
        return ()

    def campaign_actions(self) -> Iterator[Action]:
        """For settings with forms of their own. Each takes a `Campaign`, and gives the new one."""
        return iter(())

    def campaign_offers(self, campaign: Campaign | None) -> Sequence[Offer]:
        """Those actions for a menu, each with how its setting stands."""
        return ()

    def rule_sections(self, library: Library) -> Sequence[Section]:
        """The game's campaign settings, to post."""
        return ()

    def application(self, library: Library) -> tuple[Sequence[Row], Sequence[Section]]:
        """What an applicant needs to know, and the game's own part of the form."""
        return (), ()

    def change_campaign(self, campaign: Campaign, library: Library, **settings: Any) -> Campaign:
        """May raise `Mistyped`."""
        return campaign

    @abstractmethod
    def new(self, name: str, library: Library, kind: str = "hero") -> C: ...

    @abstractmethod
    def surprise(
        self,
        name: str,
        library: Library,
        rng: Random,
        themes: Sequence[str] = (),
        concept: str = "",
    ) -> Outcome[C]:
        """A legal, playable hero made by chance. An empty name is chosen by chance too."""

    def monster(
        self,
        name: str,
        library: Library,
        rng: Random,
        themes: Sequence[str],
        concept: str,
        xp: int | None,
    ) -> Outcome[C]:
        """As `surprise`, for a monster with an XP total."""
        return Refusal(f"{self.title} has no monster sheets. Make a hero.")

    def importer(self) -> "type[Importer[C]] | None":
        """What builds a character from a post, if the game has it."""
        return None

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

    def ruling(
        self, character: C, approved: C | None, awards: Sequence["Award"], library: Library
    ) -> "Ruling[C]":
        """The sheet as the GM's folder counts it, and what it claims beyond that."""
        from tales_tui.core.claims import Ruling

        return Ruling(approved or self.new(character.name, library), character, character)

    def settle_file(self, sent: C, merged: C) -> C:
        """The last word on `merged`: a player's file, with the ledger lines that it lacked."""
        return merged

    def settle_post(
        self,
        now: C,
        sent: C,
        merged: C,
        stated: frozenset[str],
        awards: Sequence["Award"],
        on: date,
    ) -> C:
        """The last word on `merged`: the sheet as it is `now`, with what a post states."""
        return merged

    @abstractmethod
    def award(
        self, character: C, amounts: Mapping[str, int], reason: str, on: date
    ) -> Outcome[C]: ...

    @abstractmethod
    def odds(self, character: C, **args: Any) -> Outcome[Odds]:
        """Takes those of `odds_params` that were given."""
