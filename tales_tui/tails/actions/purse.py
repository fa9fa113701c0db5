"""Gaining, paying and counting coins, and correcting the ledger."""

from datetime import date as Day
from typing import Any

from tales_tui.core.actions import Action, Context, Form, action, filled
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.ledger import ENTRY, REASON, no_entries
from tales_tui.core.params import DATE, number
from tales_tui.tails.coins import COINS
from tales_tui.tails.edits import purse
from tales_tui.tails.model import Hero

_COINS = [number(coin, coin.title(), f"How many {coin.title()}.", hint="0") for coin in COINS]
_WHAT_FOR = REASON.but(label="What for")
_CORRECTION = (*_COINS, _WHAT_FOR.but(required=False), DATE.but(default=None))


def _recording(id: str, title: str, help: str, sign: int, example: str) -> Action:
    def run(
        hero: Hero, context: Context, reason: str, date: Day | None, **coins: int
    ) -> Outcome[Hero]:
        if any(amount < 0 for amount in coins.values()):
            return Refusal("Count the coins from 0 up, with no minus sign.", mistyped=True)
        signed = {coin: sign * amount for coin, amount in coins.items()}
        return purse.record(hero, reason=reason, on=date, **signed)

    params = (*_COINS, _WHAT_FOR.but(hint=f"Such as: {example}"), DATE)
    return Action(id, title, help, run, params, gm=sign > 0)


RECORDING = [
    _recording("gain", "Gain coins", "They go in the ledger.", 1, "Found the lost lamb"),
    _recording("pay", "Pay coins", "Change is made for you.", -1, "Honey cakes"),
]


@action(
    "count-purse",
    "Type in what the purse holds",
    "A coin that you leave out stays as it is.",
    *_COINS,
    form=lambda hero, context: Form("What is in your purse?", filled(_COINS, hero.purse, 0)),
    gm=True,
)
def count(hero: Hero, context: Context, **coins: int) -> Outcome[Hero]:
    return purse.count_purse(hero, on=context.today, **(hero.purse.amounts() | coins))


@action(
    "trade-up", "Trade small coins for bigger ones", "10 Drops make a Shard, and 10 Shards a Gem."
)
def trade_up(hero: Hero, context: Context) -> Outcome[Hero]:
    return purse.trade_up(hero)


def _correction_form(hero: Hero, context: Context, entry: int) -> Form:
    return Form("Correct the ledger", filled(_CORRECTION, hero.ledger[entry], 0))


@action(
    "correct-entry",
    "Correct a line of the ledger",
    "What you leave out stays, and the purse follows. A payment has minus signs.",
    ENTRY,
    *_CORRECTION,
    unless=no_entries,
    form=_correction_form,
    gm=True,
)
def correct(hero: Hero, context: Context, entry: int, **changes: Any) -> Outcome[Hero]:
    return purse.correct_entry(hero, entry, **changes)


@action(
    "strike-entry",
    "Strike out a line of the ledger",
    "The purse follows.",
    ENTRY,
    unless=no_entries,
    gm=True,
)
def strike(hero: Hero, context: Context, entry: int) -> Outcome[Hero]:
    return purse.strike_entry(hero, entry)
