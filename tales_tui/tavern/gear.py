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
    words: str
    """Other words that find it."""


COMMON_GEAR = {
    "Sword": Gear(1, "Melee", "blade cutlass rapier sabre katana scimitar"),
    "Dagger": Gear(1, "Melee", "knife blade stiletto"),
    "Axe": Gear(1, "Melee", "hatchet cleaver"),
    "Mace": Gear(1, "Melee", "club hammer flail cudgel"),
    "Greatsword": Gear(2, "Melee", "claymore greataxe maul blade"),
    "Spear": Gear(2, "Melee", "pike halberd lance polearm trident"),
    "Staff": Gear(2, "Melee", "quarterstaff stick scythe"),
    "Bow": Gear(2, "Ranged", "longbow shortbow arrows sling"),
    "Crossbow": Gear(2, "Ranged", "bolts rifle musket"),
    "Pistol": Gear(1, "Ranged", "gun revolver firearm flintlock"),
    "Wand": Gear(1, "Ranged", "magic rod orb spell"),
    "Throwing knives": Gear(1, "Thrown", "javelin darts shuriken boomerang"),
    "Armor": Gear(1, "Defensive", "armour mail plate leather helmet"),
    "Shield": Gear(1, "Defensive", "buckler"),
    "Lantern": Gear(1, "Glowing", "torch lamp light candle"),
    "Fine clothes": Gear(1, "Ornamental", "gown dress suit robes jewels"),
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
    slots, trait_name, _ = COMMON_GEAR[gear]
    if (trait := listing.find(trait_name)) is None:
        return Refusal(f"The catalogue has no {trait_name}.")
    if style and not trait.effects.attack:
        return Refusal(f"{gear} is no weapon, so it has no style.", mistyped=True)
    owned = OwnedTrait.of(trait, style or usual_choice(hero, trait))
    return add_item(hero, Item(name=name or gear, slots=slots, traits=(owned,)), found=found, on=on)
