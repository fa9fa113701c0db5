"""What a character can attack with, and the stat that each rolls."""

from typing import NamedTuple

from tales_tui.core.refs import spelled_out
from tales_tui.core.text import fold
from tales_tui.core.tuples import memo
from tales_tui.tavern.minions import acting
from tales_tui.tavern.model import STATS, Hero, Holder, OtherShape
from tales_tui.tavern.traits import ATTACK_STATS, OwnedTrait

ANYTHING = "Anything held"


class Weapon(NamedTuple):
    name: str
    """As it is typed, and like no other weapon's or stat's."""
    stat: str
    holder: Holder
    position: int
    trait: OwnedTrait


@memo
def weapons(hero: Hero) -> list[Weapon]:
    """One with no style chosen rolls the best stat."""
    stats = acting(hero).stats
    best = max(STATS, key=stats.__getitem__)
    found = [each for each in hero.working() if each[2].effects.attack or each[2].effects.armed]
    holders = [holder for holder, *_ in found]

    def name(holder: Holder, trait: OwnedTrait) -> str:
        if trait.effects.armed or holder == "self":
            return ANYTHING if trait.effects.armed else trait.name
        own = hero.holder_name(holder)
        return f"{own} ({trait.name})" if holders.count(holder) > 1 or fold(own) in STATS else own

    names = spelled_out([name(holder, trait) for holder, _, trait in found])
    return [
        Weapon(name, ATTACK_STATS.get(trait.choice, best), holder, index, trait)
        for name, (holder, index, trait) in zip(names, found, strict=True)
    ]


def wielder(hero: Hero) -> Hero:
    """Whose weapons are at hand. A form has its owner's gear, and claws of its own."""
    shape = acting(hero)
    return shape if isinstance(shape, OtherShape) else hero


def rollable(hero: Hero) -> dict[str, str]:
    """Each stat and weapon, with the stat that it rolls."""
    armed = weapons(wielder(hero))
    return {stat: stat for stat in STATS} | {weapon.name: weapon.stat for weapon in armed}
