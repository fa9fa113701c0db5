"""Rolling 3d20 for a stat or a weapon."""

from random import Random

from tales_tui.core.dice import Dice, kept_among, plus
from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.names import matching
from tales_tui.core.text import listed
from tales_tui.core.typed import one_of
from tales_tui.tavern.bolsters import Bolster
from tales_tui.tavern.edits.play import spend_bolster, usual_bolster
from tales_tui.tavern.marking import with_fired
from tales_tui.tavern.minions import acting, put_back, shifted_into
from tales_tui.tavern.model import STATS, Hero
from tales_tui.tavern.rolls import NO_ROLLS, ROLL_KINDS
from tales_tui.tavern.trackers import trackers
from tales_tui.tavern.weapons import rollable, weapons, wielder

THREE_D20 = Dice(3, 20)


def named(hero: Hero, typed: str) -> tuple[str, str]:
    """What is rolled, as it is to be told, and its stat. A stat comes before any weapon."""
    known = rollable(hero)
    found = [typed] if typed in known else matching(typed, STATS, lambda s: [s], inside=False)
    found = found or matching(typed, [*known][len(STATS) :], lambda name: [name])
    name = found[0] if len(found) == 1 else one_of(typed, known)
    return name.title() if name in STATS else name, known[name]


def _firing(hero: Hero, name: str) -> tuple[Hero, str]:
    """A weapon with ammo counts as fired. Returns any warning too."""
    index, shape = shifted_into(hero), wielder(hero)
    if index is not None and shape is not hero:
        # Its owner's traits, such as needing no ammo, have no say.
        after, warning = _firing(shape, name)
        return hero if after == shape else put_back(hero, index, after), warning
    used = [(w.holder, w.position) for w in weapons(hero) if w.name == name]
    for ammo in trackers(hero):
        if ammo.kind == "ammo" and (ammo.holder, ammo.index) in used and not ammo.idle:
            if not ammo.value:
                return hero, f"{ammo.name} has run out."
            return with_fired(hero, ammo, True), ""
    return hero, ""


@edit
def roll(
    hero: Hero,
    stat: str,
    rng: Random,
    *,
    increased: bool = False,
    decreased: bool = False,
    bolster: Bolster | bool = False,
    dice: str = "",
) -> Outcome[Hero]:
    """Of a stat or a weapon. `dice` are faces rolled elsewhere, or empty to roll here."""
    if hero.kind == "monster":
        return Refusal(NO_ROLLS)
    (name, stat), faces = named(hero, stat), THREE_D20.faces(dice, rng)
    position = 1 + (increased or bool(bolster)) - decreased
    how: str = ROLL_KINDS[position]
    if bolster:
        if increased:
            return Refusal("The roll is already increased, so keep the bolster.")
        which = usual_bolster(hero) if bolster is True else bolster
        spent = which if isinstance(which, Refusal) else spend_bolster(hero, which)
        if isinstance(spent, Refusal):
            return spent
        hero, how = spent.value, f"{how} with a bolster"
    hero, warning = _firing(hero, name)
    kept, bonus = sorted(faces)[position], acting(hero).stats[stat]
    tales = []
    if kept + bonus >= hero.rules.good_tale:
        tales.append("a Good Tale")
    if kept + bonus <= hero.rules.bad_tale:
        tales.append("a Bad Tale")
    sum_ = f"{kept_among(faces, kept)}, so {plus(kept, bonus)}"
    what = name if name == stat.title() else f"{name} ({stat.title()})"
    if (shape := acting(hero)) is not hero:
        what += f" as {shape.name}"
    label = f"{what}, {how}: {sum_}. That"
    told, preview = f"{label} tells {listed(tales)}.", f"{label} will tell {listed(tales)}."
    return Done(hero, told, warning, preview, report=told, rolled=f"{name} {kept + bonus}")
