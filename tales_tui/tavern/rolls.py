"""Rolling 3d20, and the exact chances of each Tale."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal, get_args

from tales_tui.core.dice import Dice, kept_among, percent, plus
from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.game import Odds, RollRequest
from tales_tui.core.text import signed
from tales_tui.core.typed import one_of
from tales_tui.tavern.edits.play import change_bolsters
from tales_tui.tavern.model import STATS, Hero
from tales_tui.tavern.rules import Rules

RollKind = Literal["decreased", "normal", "increased"]
ROLL_KINDS: tuple[RollKind, ...] = get_args(RollKind)
"""In the order of the die that each keeps: lowest, middle, highest."""

THREE_D20 = Dice(3, 20)
_NO_ROLLS = "Monsters have no stats and never roll. Only players do."


@dataclass(frozen=True)
class Chances:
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
        return Refusal(_NO_ROLLS)
    found = {
        stat: {kind: chances(hero.stats[stat], kind, hero.rules) for kind in ROLL_KINDS}
        for stat in STATS
    }
    rows = [
        (
            f"{stat.title()} {signed(hero.stats[stat])}",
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


@edit
def roll(hero: Hero, request: RollRequest, rng: Random) -> Outcome[Hero]:
    if hero.kind == "monster":
        return Refusal(_NO_ROLLS)
    stat, faces = one_of(request.what, STATS), THREE_D20.faces(request.typed, rng)
    if request.bolster:
        if request.higher:
            return Refusal("The roll is already increased, so keep the bolster.")
        spent = change_bolsters(hero, -1)
        if isinstance(spent, Refusal):
            return spent
        hero = spent.value
    position = 1 + (request.higher or request.bolster) - request.lower
    kept, bonus = sorted(faces)[position], hero.stats[stat]
    total = kept + bonus
    good, bad = total >= hero.rules.good_tale, total <= hero.rules.bad_tale
    tales = " and ".join(["a Good Tale"] * good + ["a Bad Tale"] * bad)
    how = ROLL_KINDS[position] + (" with a bolster" if request.bolster else "")
    dice = f"{kept_among(faces, kept)}, so {plus(kept, bonus)}"
    return Done(hero, f"{stat.title()}, {how}: {dice}. That tells {tales}.")
