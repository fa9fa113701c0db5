"""Gaining and paying coins, and keeping the ledger in step with the purse."""

from datetime import date
from typing import Any

from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.text import invisible
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tails.coins import Coins, Purse
from tales_tui.tails.model import Entry, Hero


def _will_hold(purse: Purse) -> str:
    return f"The purse will hold {purse.in_words()}."


def move_coins(hero: Hero, coins: Coins, ledger: tuple[Entry, ...], label: str) -> Outcome[Hero]:
    if (purse := hero.purse.plus(coins)) is None:
        short = Coins.worth(-(hero.purse.value + coins.value))
        return Refusal(
            f"The purse holds {hero.purse.in_words()}, which is {short.in_words()} too little. "
            "Pay less, or gain some coins first."
        )
    return Done(hero.but(purse=purse, ledger=ledger), label, preview=_will_hold(purse))


@edit
def record(hero: Hero, *, reason: str, on: date | None = None, **coins: int) -> Outcome[Hero]:
    """Gain coins or, with negative amounts, pay them. Change is made as needed."""
    entry = Entry(date=on, reason=reason, **coins)
    if not any(entry.amounts().values()):
        return Refusal("Give a number of Gems, Shards or Drops.")
    if not entry.reason or invisible(entry.reason):
        return Refusal("Say what it is for, so that you can remember later.")
    label = f"{entry.in_words(sign=True)}: {entry.reason}"
    return move_coins(hero, entry, (*hero.ledger, entry), label)


@edit
def correct_entry(hero: Hero, index: int, **changes: Any) -> Outcome[Hero]:
    old = at(hero.ledger, index)
    new = old.but(**changes)
    ledger = replaced(hero.ledger, index, new)
    return move_coins(hero, new.less(old), ledger, f"Corrected “{new.reason}”")


@edit
def strike_entry(hero: Hero, index: int) -> Outcome[Hero]:
    entry = at(hero.ledger, index)
    ledger = without(hero.ledger, index)
    return move_coins(hero, Coins().less(entry), ledger, f"Struck out “{entry.reason}”")


@edit
def count_purse(hero: Hero, *, on: date | None = None, **coins: int) -> Outcome[Hero]:
    """Say what the purse holds. Once it has a ledger, any difference goes in as a line."""
    purse, ledger = Purse(**coins), hero.ledger
    if min(purse.amounts().values()) < 0:
        return Refusal("A purse can't hold fewer than 0 of a coin.")
    if ledger and (difference := purse.value - hero.purse.value):
        found = Coins.worth(difference).amounts()
        ledger += (Entry(date=on, reason="Counted the purse", **found),)
    after = hero.but(purse=purse, ledger=ledger)
    return Done(after, f"The purse holds {purse.in_words()}", preview=_will_hold(purse))


@edit
def trade_up(hero: Hero) -> Outcome[Hero]:
    purse = Purse(**Coins.worth(hero.purse.value).amounts())
    if purse == hero.purse:
        return Refusal("There is nothing to trade. It takes 10 Drops or 10 Shards.")
    return Done(hero.but(purse=purse), f"Traded up to {purse.in_words()}")
