"""Common gear as one pick. The names are ours: each is an item with one of the book's traits."""

from datetime import date
from typing import NamedTuple

from tales_tui.core.edits import Outcome, Refusal, edit
from tales_tui.tavern.edits.items import add_item
from tales_tui.tavern.listing import Listing
from tales_tui.tavern.model import Hero, Item
from tales_tui.tavern.offers import usual_choice
from tales_tui.tavern.traits import OwnedTrait


class Gear(NamedTuple):
    slots: int
    trait: str


COMMON_GEAR = {
    "Sword": Gear(1, "Melee"),
    "Dagger": Gear(1, "Melee"),
    "Axe": Gear(1, "Melee"),
    "Mace": Gear(1, "Melee"),
    "Greatsword": Gear(2, "Melee"),
    "Spear": Gear(2, "Melee"),
    "Staff": Gear(2, "Melee"),
    "Bow": Gear(2, "Ranged"),
    "Crossbow": Gear(2, "Ranged"),
    "Pistol": Gear(1, "Ranged"),
    "Wand": Gear(1, "Ranged"),
    "Throwing knives": Gear(1, "Thrown"),
    "Armor": Gear(1, "Defensive"),
    "Shield": Gear(1, "Defensive"),
    "Lantern": Gear(1, "Glowing"),
    "Fine clothes": Gear(1, "Ornamental"),
}


@edit
def buy_gear(
    hero: Hero,
    gear: str,
    listing: Listing,
    *,
    name: str = "",
    style: str = "",
    found: bool = False,
    on: date | None = None,
) -> Outcome[Hero]:
    """A weapon rolls the hero's best stat, unless a `style` is given."""
    slots, trait_name = COMMON_GEAR[gear]
    if (trait := listing.find(trait_name)) is None:
        return Refusal(f"The catalogue has no {trait_name}.")
    if style and not trait.effects.attack:
        return Refusal(f"{gear} is no weapon, so it has no style.", mistyped=True)
    owned = OwnedTrait.of(trait, style or usual_choice(hero, trait))
    return add_item(hero, Item(name=name or gear, slots=slots, traits=(owned,)), found=found, on=on)
