"""A weapon, armor and the kit for a ready-made hero."""

from random import Random
from typing import NamedTuple

from tales_tui.core.edits import Done, value_or
from tales_tui.tavern.catalogue import Catalogue
from tales_tui.tavern.edits.items import add_item, take_kit
from tales_tui.tavern.edits.traits import take_trait
from tales_tui.tavern.model import STATS, Hero, Item, Stat
from tales_tui.tavern.traits import ATTACK_STATS


class Weapon(NamedTuple):
    name: str
    slots: int
    attack: str
    """The item trait that it attacks with."""


_WEAPONS: dict[str, tuple[tuple[str, int, str], ...]] = {
    "brawn": (("Warhammer", 2, "Melee"), ("Broadsword", 1, "Melee"), ("Javelin", 1, "Thrown")),
    "finesse": (("Rapier", 1, "Melee"), ("Shortbow", 2, "Ranged"), ("Dagger", 1, "Melee")),
    "mind": (("Runed staff", 2, "Melee"), ("Wand", 1, "Ranged"), ("Glyph blade", 1, "Melee")),
    "spirit": (("Heirloom sword", 1, "Melee"), ("War horn", 1, "Ranged"), ("Censer", 1, "Melee")),
}
_ARMOR = {
    "brawn": "Chain mail",
    "finesse": "Leather jerkin",
    "mind": "Warded robes",
    "spirit": "Painted shield",
}


def equip(
    hero: Hero,
    catalogue: Catalogue,
    rng: Random,
    best: Stat | None = None,
    weapon: Weapon | None = None,
) -> Hero:
    """The weapon rolls the hero's best stat. Left out, it is one that suits that stat."""
    best = best or max(STATS, key=hero.stats.__getitem__)
    style = next(style for style, stat in ATTACK_STATS.items() if stat == best)
    weapon = weapon or Weapon(*rng.choice(_WEAPONS[best]))
    for name, size, trait_name, choice in ((*weapon, style), (_ARMOR[best], 1, "Defensive", "")):
        trait = catalogue.item_traits.find(trait_name)
        carrying = add_item(hero, Item(name=name, slots=size))
        if trait and isinstance(carrying, Done):
            hero = value_or(hero, take_trait(carrying.value, trait, len(hero.items), choice=choice))
    return value_or(hero, take_kit(hero))
