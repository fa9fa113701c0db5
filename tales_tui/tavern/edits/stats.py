"""Raising, lowering and retraining stats."""

from dataclasses import replace
from datetime import date

from tales_tui.core.edits import Outcome, Refusal, edit
from tales_tui.core.text import signed
from tales_tui.tavern.edits.settling import settle
from tales_tui.tavern.model import Hero, Stat
from tales_tui.tavern.prices import Price, refunds_in_full, stat_price

NO_STATS = "Monsters have no stats, only traits and a Challenge Number."
NO_LOWERING = (
    "Play has begun, so {stat} can't be lowered for XP. "
    "Retrain it with the refund that the GM allows, or go back to building."
)


def _moved(hero: Hero, stat: Stat, step: int) -> tuple[Hero, str]:
    value = hero.stats[stat] + step
    return hero.but(stats=hero.stats.but(**{stat: value})), f"{stat.title()} to {signed(value)}"


@edit
def raise_stat(hero: Hero, stat: Stat, *, on: date | None = None) -> Outcome[Hero]:
    if hero.kind == "monster":
        return Refusal(NO_STATS)
    if hero.stats[stat] >= hero.rules.stat_max:
        return Refusal(
            f"{stat.title()} can't go above the cap of {signed(hero.rules.stat_max)}. "
            "Spend the XP on another stat or a trait."
        )
    after, change = _moved(hero, stat, 1)
    return settle(hero, after, f"Raised {change}", on)


def _cannot_lower(hero: Hero, stat: Stat) -> Refusal[Hero] | None:
    if hero.kind == "monster":
        return Refusal(NO_STATS)
    if hero.stats[stat] <= hero.rules.stat_min:
        floor = signed(hero.rules.stat_min)
        return Refusal(f"{stat.title()} can't go below {floor}. Lower another stat instead.")
    return None


@edit
def lower_stat(hero: Hero, stat: Stat) -> Outcome[Hero]:
    if hero.phase == "play":
        return Refusal(NO_LOWERING.format(stat=stat.title()))
    if refusal := _cannot_lower(hero, stat):
        return refusal
    after, change = _moved(hero, stat, -1)
    return settle(hero, after, f"Lowered {change}", None)


def refund_refused(refund: int, most: int, unit: str) -> Refusal[Hero] | None:
    if 0 <= refund <= most:
        return None
    return Refusal(
        f"The refund can be from 0 to {most} {unit}, which is what it cost. "
        "Record anything more as an award."
    )


def noting_no_refund(outcome: Outcome[Hero]) -> Outcome[Hero]:
    """For a caller who has not been shown that there is a refund to ask for."""
    if isinstance(outcome, Refusal):
        return outcome
    note = "Nothing comes back for it unless you give the refund that your GM allows."
    return replace(outcome, warning=f"{outcome.warning} {note}".strip())


@edit
def retrain_stat(
    hero: Hero, stat: Stat, refund: int | None, *, on: date | None = None
) -> Outcome[Hero]:
    """Lower a stat in play. Only a point above 0 was paid for, so only that can be refunded."""
    if hero.phase == "building":
        return lower_stat(hero, stat)
    value = hero.stats[stat]
    paid = stat_price(value) - stat_price(value - 1) if value > 0 else 0
    if refund is None:
        refund = paid if refunds_in_full(hero) else 0
    if refusal := _cannot_lower(hero, stat) or refund_refused(refund, paid, "XP"):
        return refusal
    after, change = _moved(hero, stat, -1)
    return settle(hero, after, f"Retrained {change}", on, "retrained", agreed=Price(xp=-refund))
