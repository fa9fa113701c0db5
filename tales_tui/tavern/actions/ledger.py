"""Awards, spending and corrections."""

from dataclasses import replace
from datetime import date as Day
from typing import Any

from tales_tui.core.actions import Context, Form, action, filled
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.ledger import ENTRY, REASON, no_entries
from tales_tui.core.params import DATE, number
from tales_tui.tavern.actions import when
from tales_tui.tavern.edits import ledger
from tales_tui.tavern.model import Hero
from tales_tui.tavern.plans import reach_menu

_XP = number("xp", "XP", "How much XP.")
_TREASURE = number("treasure", "Treasure", "How much Treasure.")
_GAIN = (_XP, _TREASURE, REASON.but(hint="Such as: Sank the Gull"), DATE)
_SPEND = (_TREASURE.main(), REASON.but(hint="Such as: Bribed the guard"), DATE)
_CORRECTION = (_XP, _TREASURE, REASON.but(required=False), DATE.but(default=None))


@action(
    "gain",
    "Record an award of XP or Treasure",
    "It goes in the ledger, with its reason.",
    *_GAIN,
    unless=when.monster,
    form=lambda hero, context: Form("Gain XP or Treasure", _GAIN),
    gm=True,
)
def gain(hero: Hero, context: Context, date: Day | None, **entry: Any) -> Outcome[Hero]:
    done = ledger.record(hero, on=date, **entry)
    if isinstance(done, Refusal) or not hero.plans:
        return done
    return replace(done, then=reach_menu(done.value, context))


@action(
    "spend",
    "Spend Treasure",
    "For what does not go on the sheet, such as a bribe or a night at the inn.",
    *_SPEND,
    unless=when.monster,
)
def spend(
    hero: Hero, context: Context, treasure: int, reason: str, date: Day | None
) -> Outcome[Hero]:
    if treasure <= 0:
        return Refusal("Give the Treasure spent, as 1 or more.", mistyped=True)
    return ledger.record(hero, treasure=-treasure, reason=reason, on=date)


@action(
    "correct-entry",
    "Correct a line of the ledger",
    "What you leave out stays.",
    ENTRY,
    *_CORRECTION,
    unless=no_entries,
    form=lambda hero, _, entry: Form("Correct the ledger", filled(_CORRECTION, hero.ledger[entry])),
    gm=True,
)
def correct(hero: Hero, context: Context, entry: int, **changes: Any) -> Outcome[Hero]:
    return ledger.correct_entry(hero, entry, **changes)


@action(
    "strike-entry",
    "Strike out an award or an expense",
    "The balances follow.",
    ENTRY,
    unless=no_entries,
    gm=True,
)
def strike(hero: Hero, context: Context, entry: int) -> Outcome[Hero]:
    return ledger.strike_entry(hero, entry)
