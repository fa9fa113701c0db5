"""A Tavern Tales sheet: its shape alone. Prices are in `prices`, and legality in `checks`."""

import datetime
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field

from tales_tui.core.model import (
    FORMAT_2,
    MAX_LEDGER,
    PLAY_MARK,
    PRIVATE,
    Amount,
    Bonus,
    Character,
    Count,
    Few,
    Flag,
    Frozen,
    Name,
    OneLine,
    Prose,
    Some,
)
from tales_tui.core.tuples import at, replaced
from tales_tui.tavern.rules import STANDARD, Rules
from tales_tui.tavern.traits import OwnedTrait

Stat = Literal["brawn", "finesse", "mind", "spirit"]
STATS: tuple[Stat, ...] = get_args(Stat)
KIT = "Kit of odds and ends"

EntryKind = Literal["award", "bought", "found", "lost", "sold", "retrained", "note"]
Holder: TypeAlias = int | Literal["body", "self"]
"""What has traits: an item, by its position; the body; or the character's own self."""

ItemTraits = Annotated[tuple[OwnedTrait, ...], Field(max_length=100)]


class Stats(Frozen):
    ALWAYS_SAVED = STATS

    brawn: Bonus = 0
    finesse: Bonus = 0
    mind: Bonus = 0
    spirit: Bonus = 0

    def __getitem__(self, stat: str) -> int:
        value: int = getattr(self, stat)
        return value


class Item(Frozen):
    ALWAYS_SAVED = ("slots", "value")

    name: Name
    slots: Few = 1
    value: Count = 0
    clothes: Flag = False
    magic: Flag = False
    identified: Flag = True
    notes: Prose = ""
    traits: ItemTraits = ()


class Entry(Frozen):
    """A line of the ledger. Awards count as earned; the other kinds offset a price."""

    date: Annotated[datetime.date, Field(strict=True)] | None = None
    xp: Amount = 0
    treasure: Amount = 0
    reason: OneLine = ""
    kind: EntryKind = "award"


class Extra(Frozen):
    """A defense or counter that comes from the story and not from a trait."""

    name: Name
    kind: Literal["defense", "counter"] = "counter"
    count: Annotated[Count, PLAY_MARK] = 0
    most: Count | None = None


class Play(Frozen):
    damage: Annotated[Few, PLAY_MARK] = 0
    conditions: Annotated[tuple[Name, ...], Field(max_length=100), PLAY_MARK] = ()
    bolsters: Annotated[Few, PLAY_MARK] = 0
    extras: Annotated[tuple[Extra, ...], Field(max_length=100)] = ()


class Build(Frozen):
    """What heroes and their minions both have."""

    phase: Literal["building", "play"] = "building"
    stats: Stats = Stats.model_construct()
    traits: Annotated[tuple[OwnedTrait, ...], Field(max_length=1000)] = ()
    items: Annotated[tuple[Item, ...], Field(max_length=500)] = ()
    body: ItemTraits = ()
    play: Play = Play.model_construct()
    ledger: Annotated[tuple[Entry, ...], Field(max_length=MAX_LEDGER)] = ()


class Minion(Build):
    ALWAYS_SAVED = ("budget", "phase", "stats")

    name: Name
    contract: OneLine = ""
    budget: Literal["half", "same"] | Count = "half"
    granted_by: OneLine = ""
    challenge_number: Some | None = None


class Plan(Frozen):
    name: Name
    steps: Annotated[tuple[Prose, ...], Field(max_length=100)] = ()
    """Each as `tales do` takes it, such as "buy Tumble"."""


class Hero(Build, Character):
    """A Tavern Tales sheet: a hero or, with `kind = "monster"`, a monster."""

    ALWAYS_SAVED = ("format", "game", "phase", "rules", "stats")

    game: Literal["tavern-tales"] = "tavern-tales"
    kind: Literal["hero", "monster", "minion"] = "hero"
    rules: Rules = STANDARD
    minions: Annotated[tuple[Minion, ...], Field(max_length=50)] = ()
    plans: Annotated[tuple[Plan, ...], Field(max_length=20), PRIVATE, FORMAT_2] = ()

    def holders(self) -> list[Holder]:
        return ["self", *range(len(self.items)), "body"]

    def holder_name(self, holder: Holder) -> str:
        if isinstance(holder, int):
            return at(self.items, holder).name
        return "Body" if holder == "body" else self.name

    def traits_on(self, holder: Holder) -> tuple[OwnedTrait, ...]:
        if isinstance(holder, int):
            return at(self.items, holder).traits
        return self.body if holder == "body" else self.traits

    def with_traits_on(self, holder: Holder, traits: tuple[OwnedTrait, ...]) -> "Hero":
        if isinstance(holder, int):
            item = at(self.items, holder).but(traits=traits)
            return self.but(items=replaced(self.items, holder, item))
        return self.but(body=traits) if holder == "body" else self.but(traits=traits)

    def with_trait(self, holder: Holder, index: int, trait: OwnedTrait) -> "Hero":
        return self.with_traits_on(holder, replaced(self.traits_on(holder), index, trait))
