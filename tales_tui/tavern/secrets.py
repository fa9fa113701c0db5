"""A sheet as others may see it: nothing tells what an unidentified item does."""

from typing import TypeVar

from tales_tui.tavern.model import Hero, Item, Minion
from tales_tui.tavern.prices import item_price, item_slots

B = TypeVar("B", Hero, Minion)


def veiled(item: Item) -> Item:
    """Its traits become part of its value and its bulk, so that every sum stays right."""
    if item.identified:
        return item
    hidden = {"notes": "", "traits": (), "value": item_price(item), "slots": item_slots(item)}
    return item.model_copy(update=hidden)


def _veiled(build: B) -> B:
    if all(item.identified for item in build.items):
        return build
    return build.model_copy(update={"items": tuple(map(veiled, build.items))})


def public(hero: Hero) -> Hero:
    minions = tuple(map(_veiled, hero.minions))
    if minions != hero.minions:
        hero = hero.model_copy(update={"minions": minions})
    return _veiled(hero)
