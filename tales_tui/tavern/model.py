"""A Tavern Tales sheet: its shape alone. Prices are in `prices`, and legality in `checks`."""

import datetime
from collections.abc import Iterator
from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import Field, model_validator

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
    Names,
    OneLine,
    Prose,
    Some,
)
from tales_tui.core.tuples import at, replaced
from tales_tui.tavern.effects import Kind, Refill
from tales_tui.tavern.rules import STANDARD, Rules
from tales_tui.tavern.traits import Answers, Marks, OwnedTrait

Stat = Literal["brawn", "finesse", "mind", "spirit"]
STATS: tuple[Stat, ...] = get_args(Stat)
MOST_TRAITS = 1000
KIT = "Kit of odds and ends"
SHARED_GEAR = "A form shares its owner's gear. Change it on the owner's sheet."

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
    """A tracker that comes from the story and not from a trait."""

    name: Name
    kind: Kind = "counter"
    count: Annotated[Count, PLAY_MARK] = 0
    most: Count | None = None
    refills: Annotated[Refill | None, FORMAT_2] = None
    names: Annotated[Names, PLAY_MARK, FORMAT_2] = ()

    def is_newer(self) -> bool:
        return self.kind not in ("defense", "counter") or super().is_newer()


class Play(Frozen):
    damage: Annotated[Few, PLAY_MARK] = 0
    conditions: Annotated[tuple[Name, ...], Field(max_length=100), PLAY_MARK] = ()
    bolsters: Annotated[Few, PLAY_MARK] = 0
    purposes: Annotated[Names, PLAY_MARK, FORMAT_2] = ()
    """What some of those bolsters are for."""
    extras: Annotated[tuple[Extra, ...], Field(max_length=100)] = ()
    marks: Annotated[Marks, PLAY_MARK, FORMAT_2] = ()
    """Of the trackers that traits share."""


class Build(Frozen):
    """What heroes and their minions both have."""

    phase: Literal["building", "play"] = "building"
    stats: Stats = Stats.model_construct()
    traits: Annotated[tuple[OwnedTrait, ...], Field(max_length=MOST_TRAITS)] = ()
    answers: Annotated[Answers, FORMAT_2] = ()
    """To the questions that traits share."""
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
    form: Annotated[Flag, FORMAT_2] = False
    """The owner in another shape, with the owner's gear, damage and Conditions."""

    @model_validator(mode="after")
    def _shares_all(self) -> Self:
        if self.form and (self.items or self.play != Play()):
            raise ValueError("A form has its owner's items and play, and none of its own")
        return self


class Plan(Frozen):
    name: Name
    steps: Annotated[tuple[Prose, ...], Field(max_length=100)] = ()
    """Each as `tales do` takes it, such as "buy Tumble"."""


class Hero(Build, Character):
    """A Tavern Tales sheet: a hero or, with `kind = "monster"`, a monster."""

    ALWAYS_SAVED = ("format", "game", "phase", "rules", "stats")

    game: Literal["tavern-tales"] = "tavern-tales"
    kind: Literal["hero", "monster", "minion"] = "hero"
    xp_total: Annotated[Count | None, FORMAT_2] = None
    """A monster's, if the GM has given it one. A hero's XP follows from the ledger."""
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

    def in_effect(self) -> tuple[OwnedTrait, ...]:
        """The character's traits, and the powers of what they carry and understand."""
        carried = (*self.body, *(t for item in self.items if item.identified for t in item.traits))
        powers = tuple(trait for trait in carried if trait.power)
        return self.traits + powers if powers else self.traits

    def working(self) -> Iterator[tuple[Holder, int, OwnedTrait]]:
        """Every trait and item trait with its place, but for powers that are not yet known."""
        for holder in self.holders():
            known = not isinstance(holder, int) or self.items[holder].identified
            for index, trait in enumerate(self.traits_on(holder)):
                if known or not trait.power:
                    yield holder, index, trait

    def with_traits_on(self, holder: Holder, traits: tuple[OwnedTrait, ...]) -> "Hero":
        if isinstance(holder, int):
            item = at(self.items, holder).but(traits=traits)
            return self.but(items=replaced(self.items, holder, item))
        return self.but(body=traits) if holder == "body" else self.but(traits=traits)

    def with_trait(self, holder: Holder, index: int, trait: OwnedTrait) -> "Hero":
        return self.with_traits_on(holder, replaced(self.traits_on(holder), index, trait))


class OtherShape(Hero):
    """A minion that is a form, seen as a hero. Its items and its play are its owner's."""
