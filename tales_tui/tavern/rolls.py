"""Rolling 3d20, and the exact chances of each Tale."""

from fractions import Fraction
from random import Random
from typing import Literal, NamedTuple, get_args

from tales_tui.core.dice import Dice, kept_among, percent, plus
from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.game import Odds
from tales_tui.core.text import listed, signed
from tales_tui.core.typed import one_of
from tales_tui.tavern.model import STATS, Hero
from tales_tui.tavern.rules import Rules

RollKind = Literal["decreased", "normal", "increased"]
ROLL_KINDS: tuple[RollKind, ...] = get_args(RollKind)
"""In the order of the die that each keeps: lowest, middle, highest."""

THREE_D20 = Dice(3, 20)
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
def roll(
    hero: Hero,
    stat: str,
    rng: Random,
    *,
    increased: bool = False,
    decreased: bool = False,
    bolster: bool = False,
    dice: str = "",
) -> Outcome[Hero]:
    """`dice` are faces rolled elsewhere, or empty to roll here."""
    if hero.kind == "monster":
        return Refusal(NO_ROLLS)
    stat, faces = one_of(stat, STATS), THREE_D20.faces(dice, rng)
    if bolster:
        from tales_tui.tavern.edits.play import change_bolsters  # the first frame shows only odds

        if increased:
            return Refusal("The roll is already increased, so keep the bolster.")
        spent = change_bolsters(hero, -1)
        if isinstance(spent, Refusal):
            return spent
        hero = spent.value
    position = 1 + (increased or bolster) - decreased
    kept, bonus = sorted(faces)[position], hero.stats[stat]
    tales = []
    if kept + bonus >= hero.rules.good_tale:
        tales.append("a Good Tale")
    if kept + bonus <= hero.rules.bad_tale:
        tales.append("a Bad Tale")
    how = ROLL_KINDS[position] + (" with a bolster" if bolster else "")
    sum_ = f"{kept_among(faces, kept)}, so {plus(kept, bonus)}"
    label = f"{stat.title()}, {how}: {sum_}. That"
    told = f"{label} tells {listed(tales)}."
    return Done(
        hero,
        told,
        preview=f"{label} will tell {listed(tales)}.",
        report=told,
        rolled=f"{stat.title()} {kept + bonus}",
    )
