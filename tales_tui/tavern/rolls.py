"""The exact chances of each Tale on 3d20."""

from fractions import Fraction
from typing import Literal, NamedTuple, get_args

from tales_tui.core.dice import percent
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.game import Odds
from tales_tui.core.text import signed
from tales_tui.tavern.minions import acting
from tales_tui.tavern.model import STATS, Hero
from tales_tui.tavern.rules import Rules

RollKind = Literal["decreased", "normal", "increased"]
ROLL_KINDS: tuple[RollKind, ...] = get_args(RollKind)
"""In the order of the die that each keeps: lowest, middle, highest."""

NO_ROLLS = "Monsters have no stats and never roll. Only players do."


class Chances(NamedTuple):
    good: Fraction
    bad: Fraction


def _keeps_at_least(face: int, kind: RollKind) -> Fraction:
    one = Fraction(min(max(21 - face, 0), 20), 20)
    if kind == "decreased":
        return one**3
    return 1 - (1 - one) ** 3 if kind == "increased" else 3 * one**2 - 2 * one**3


def chances(bonus: int, kind: RollKind, rules: Rules) -> Chances:
    return Chances(
        good=_keeps_at_least(rules.good_tale - bonus, kind),
        bad=1 - _keeps_at_least(rules.bad_tale + 1 - bonus, kind),
    )


def odds(hero: Hero) -> Outcome[Odds]:
    if hero.kind == "monster":
        return Refusal(NO_ROLLS)
    stats = acting(hero).stats
    found = {
        stat: {kind: chances(stats[stat], kind, hero.rules) for kind in ROLL_KINDS}
        for stat in STATS
    }
    rows = [
        (
            f"{stat.title()} {signed(stats[stat])}",
            *(f"{percent(c.good)} / {percent(c.bad)}" for c in found[stat].values()),
        )
        for stat in STATS
    ]
    table = Odds(
        table=(("Good / Bad", *(kind.title() for kind in ROLL_KINDS)), *rows),
        caption=thresholds(hero.rules),
        json={
            stat: {kind: {"good": float(c.good), "bad": float(c.bad)} for kind, c in kinds.items()}
            for stat, kinds in found.items()
        },
    )
    return Done(table, f"The odds for {hero.name}")


def thresholds(rules: Rules) -> str:
    return (
        f"A total of {rules.good_tale} or more tells a Good Tale, "
        f"and {rules.bad_tale} or less a Bad Tale."
    )
