"""A sheet as others may see it: nothing tells what an unidentified item does."""

from collections import Counter
from collections.abc import Collection
from typing import TypeVar

from tales_tui.tavern.model import Entry, Hero, Item, Minion
from tales_tui.tavern.prices import item_price, item_slots

B = TypeVar("B", Hero, Minion)


def _items(hero: Hero) -> list[Item]:
    return [item for build in (hero, *hero.minions) for item in build.items]


def unidentified(hero: Hero) -> list[Item]:
    return [item for item in _items(hero) if not item.identified]


def veiled(item: Item) -> Item:
    """Its traits become part of its value and its bulk, so that every sum stays right."""
    hidden = {"notes": "", "traits": (), "value": item_price(item), "slots": item_slots(item)}
    return item.model_copy(update={**hidden, "identified": False})


def _entry(entry: Entry, secrets: Collection[Item]) -> Entry:
    """A trait may have been bought for it while it was still known."""
    for item in secrets:
        if item.name in entry.reason and any(t.name in entry.reason for t in item.traits):
            return entry.model_copy(update={"reason": f"A change to {item.name}"})
    return entry


def _veiled(build: B, secrets: Collection[Item], also: Collection[str]) -> B:
    items = tuple(veiled(i) if not i.identified or i.name in also else i for i in build.items)
    ledger = tuple(_entry(entry, secrets) for entry in build.ledger)
    return build.model_copy(update={"items": items, "ledger": ledger})


def public(hero: Hero, also: Collection[str] = ()) -> Hero:
    """Items with a name in `also` are taken as unidentified too."""
    if not (secrets := [i for i in _items(hero) if not i.identified or i.name in also]):
        return hero
    minions = tuple(_veiled(minion, secrets, also) for minion in hero.minions)
    return _veiled(hero, secrets, also).model_copy(update={"minions": minions})


def touched(before: Hero, after: Hero) -> bool:
    """Whether an unidentified item was changed or made known. Parting with one is neither."""
    if not (gone := Counter(unidentified(before)) - Counter(unidentified(after))):
        return False
    arrived = Counter(_items(after)) - Counter(_items(before))
    names = {item.name for item in gone}
    return any(item.name in names for item in arrived) or len(_items(after)) >= len(_items(before))
