"""Raising, lowering and retraining stats."""

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome
from tales_tui.core.params import choice, number, titled
from tales_tui.tavern.actions import when
from tales_tui.tavern.actions.refunds import refund_field
from tales_tui.tavern.edits import stats
from tales_tui.tavern.model import STATS, Hero, Stat
from tales_tui.tavern.prices import refunds_in_full

STAT = choice("stat", "Stat", titled(STATS)).main()
_REFUND = number("refund", "XP refunded", "The XP that your GM gives back.", blank=None)


@action(
    "raise",
    "Raise a stat",
    "Its first point costs 1 XP, its second 2 and its third 3.",
    STAT,
    unless=when.monster,
    plannable=True,
)
def raise_stat(hero: Hero, context: Context, stat: Stat) -> Outcome[Hero]:
    return stats.raise_stat(hero, stat, on=context.today)


def _in_play(hero: Hero) -> str:
    return stats.NO_LOWERING.format(stat="a stat") if hero.phase == "play" else ""


@action(
    "lower",
    "Lower a stat",
    "While you build, you get the point's price back, and XP for going below 0.",
    STAT,
    unless=when.any_of(when.monster, _in_play),
    plannable=True,
)
def lower_stat(hero: Hero, context: Context, stat: Stat) -> Outcome[Hero]:
    return stats.lower_stat(hero, stat)


def _retrain_form(hero: Hero, context: Context, stat: Stat) -> Form:
    intro = "The stat drops by 1. Your GM says how much of that point's price comes back."
    return Form(f"Retrain {stat.title()}", [refund_field(hero, _REFUND)], intro)


@action(
    "retrain",
    "Retrain a stat, in play",
    "The stat drops by 1, for the refund that your GM allows.",
    STAT,
    _REFUND,
    unless=when.any_of(when.monster, when.building),
    form=_retrain_form,
    plannable=True,
)
def retrain(hero: Hero, context: Context, stat: Stat, refund: int | None = None) -> Outcome[Hero]:
    done = stats.retrain_stat(hero, stat, refund, on=context.today)
    return stats.noting_no_refund(done) if refund is None and not refunds_in_full(hero) else done
