"""Getting, changing and parting with items."""

from datetime import date
from typing import Any, Literal

from tales_tui.core.edits import Done, Outcome, Refusal, edit, unchanged
from tales_tui.core.text import fold
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tavern.edits.settling import checked, settle
from tales_tui.tavern.model import KIT, Hero, Item
from tales_tui.tavern.prices import Price

ONE_KIT = "A new hero takes one free kit, before play begins. Add an item instead."
Loss = Literal["lost", "used up", "sold"]


@edit
def add_item(
    hero: Hero, item: Item, *, found: bool = False, on: date | None = None
) -> Outcome[Hero]:
    if found and hero.phase == "building":
        return Refusal("Items are found once play has begun. Buy it, or begin play first.")
    after = hero.but(items=(*hero.items, item))
    if found:
        return settle(hero, after, f"Found {item.name}", on, "found", agreed=Price())
    verb = "Bought" if Price.between(hero, after) else "Took"
    return settle(hero, after, f"{verb} {item.name}", on)


def may_take_kit(hero: Hero) -> bool:
    has_it = any(fold(item.name) == fold(KIT) for item in hero.items)
    return hero.kind == "hero" and hero.phase == "building" and not has_it


def take_kit(hero: Hero) -> Outcome[Hero]:
    if not may_take_kit(hero):
        return Refusal(ONE_KIT)
    return add_item(hero, Item(name=KIT))


@edit
def change_item(hero: Hero, index: int, *, on: date | None = None, **changes: Any) -> Outcome[Hero]:
    old = at(hero.items, index)
    new = old.but(**changes)
    if new == old:
        return unchanged(hero)
    after = hero.but(items=replaced(hero.items, index, new))
    if new.value != old.value:
        return settle(hero, after, f"Valued {new.name} at {new.value}", on, "note")
    if new.identified and not old.identified:
        return settle(hero, after, f"Identified {new.name}", on, "note")
    label = f"Changed {new.name}" if new.name == old.name else f"Changed {old.name} to {new.name}"
    return Done(after, label) if new.slots == old.slots else checked(hero, after, label)


@edit
def remove_item(
    hero: Hero, index: int, how: Loss = "lost", *, price: int = 0, on: date | None = None
) -> Outcome[Hero]:
    """While building, a full refund. In play, nothing, or the `price` that a sale brings."""
    name = at(hero.items, index).name
    after = hero.but(items=without(hero.items, index))
    if hero.phase == "building":
        return settle(hero, after, f"Removed {name}", on, insist=True)
    if how != "sold":
        return settle(hero, after, f"{how.capitalize()} {name}", on, "lost", insist=True)
    if price < 0:
        return Refusal("A sale brings 0 Treasure or more. Record a cost as spending.")
    return settle(hero, after, f"Sold {name}", on, "sold", agreed=Price(0, -price), insist=True)
