"""A Tales & Tails sheet: its shape alone. What follows from it is in `numbers`."""

import datetime
from typing import Annotated, Literal

from pydantic import Field

from tales_tui.core.model import (
    FORMAT_2,
    MAX_LEDGER,
    PLAY_MARK,
    Character,
    Count,
    Few,
    Frozen,
    OneLine,
)
from tales_tui.tails.cards import (
    CARDS,
    STATS,
    Armor,
    Bonuses,
    Calling,
    Card,
    Gear,
    Kind,
    Species,
    Thing,
    Weapon,
)
from tales_tui.tails.coins import Coins, Purse
from tales_tui.tails.conditions import Condition
from tales_tui.tails.levels import FIRST_LEVEL, Gain
from tales_tui.tails.narrator import Budget

MOST_SPECKS = 3


class Stats(Bonuses):
    """The hero's own part of each bonus."""

    ALWAYS_SAVED = STATS


class Entry(Coins):
    """A line of the ledger: coins gained or, where negative, paid."""

    date: Annotated[datetime.date, Field(strict=True)] | None = None
    reason: OneLine = ""


class Play(Frozen):
    hp: Annotated[Count | None, PLAY_MARK] = None
    """None for full health. At 0, the 1d6 and the Hold Fast are still to be rolled."""
    specks: Annotated[Few, PLAY_MARK] = 0
    conditions: Annotated[tuple[Condition, ...], Field(max_length=100), PLAY_MARK, FORMAT_2] = ()


class Hero(Character):
    ALWAYS_SAVED = ("format", "game", "stats", "purse")

    game: Literal["tales-and-tails"] = "tales-and-tails"
    stats: Stats = Stats.model_construct()
    budget: Annotated[Budget | None, FORMAT_2] = None
    """The sheet's copy of the campaign's budget for those own bonuses."""
    species: Species | None = None
    calling: Calling | None = None
    gains: Annotated[tuple[Gain, ...], Field(max_length=500), FORMAT_2] = ()
    armor: Armor | None = None
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=100)] = ()
    gear: Annotated[tuple[Gear, ...], Field(max_length=500)] = ()
    purse: Purse = Purse.model_construct()
    """The coins in hand. What it held before the ledger began is computed from the two."""
    play: Play = Play.model_construct()
    ledger: Annotated[tuple[Entry, ...], Field(max_length=MAX_LEDGER)] = ()

    @property
    def level(self) -> int:
        return max((gain.level for gain in self.gains), default=FIRST_LEVEL)

    def cards(self, kind: Kind) -> tuple[Card, ...]:
        held = getattr(self, kind)
        return held if isinstance(held, tuple) else (held,) if held else ()

    def held(self) -> list[tuple[Card, int]]:
        """Every card, with its position among its kind."""
        return [(card, index) for kind in CARDS for index, card in enumerate(self.cards(kind))]

    def things(self) -> list[tuple[Thing, int]]:
        """The armor, weapons and gear among those."""
        return [(card, index) for card, index in self.held() if isinstance(card, Thing)]

    def holds_many(self, kind: Kind) -> bool:
        return isinstance(getattr(self, kind), tuple)

    def with_cards(self, kind: Kind, cards: tuple[Card, ...]) -> "Hero":
        """Of a kind that a hero has one of, the last card stands."""
        return self.but(**{kind: cards if self.holds_many(kind) else (None, *cards)[-1]})
