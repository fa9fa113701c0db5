"""Getting, changing and parting with items."""

from datetime import date
from typing import Any, Literal

from tales_tui.core.edits import Done, Outcome, Refusal, edit, unchanged
from tales_tui.core.text import counted, fold
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tavern.checks import repeats
from tales_tui.tavern.edits.holding import without_stray
from tales_tui.tavern.edits.settling import checked, entered, settle
from tales_tui.tavern.marking import renamed_in_lists
from tales_tui.tavern.model import KIT, Hero, Item, OtherShape
from tales_tui.tavern.prices import Price, tally
from tales_tui.tavern.traits import OwnedTrait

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
    if not new.magic and any(trait.power for trait in new.traits):
        return Refusal(f"{old.name} has a power, so it is magic. Take the power off it first.")
    after = hero.but(items=replaced(hero.items, index, new))
    after = renamed_in_lists(after, "items", old.name, new.name)
    if new.value != old.value:
        return settle(hero, after, f"Valued {new.name} at {new.value}", on, "note")
    if new.identified and not old.identified:
        return settle(hero, after, f"Identified {new.name}", on, "note")
    label = f"Changed {new.name}" if new.name == old.name else f"Changed {old.name} to {new.name}"
    return checked(hero, after, label, insist=new.slots == old.slots)


@edit
def remove_item(
    hero: Hero, index: int, how: Loss = "lost", *, price: int = 0, on: date | None = None
) -> Outcome[Hero]:
    """While building, a full refund. In play, nothing, or the `price` that a sale brings."""
    name = at(hero.items, index).name
    after = without_stray(hero.but(items=without(hero.items, index)))
    if hero.phase == "building":
        return settle(hero, after, f"Removed {name}", on, insist=True)
    if how != "sold":
        return settle(hero, after, f"{how.capitalize()} {name}", on, "lost", insist=True)
    if price < 0:
        return Refusal("A sale brings 0 Treasure or more. Record a cost as spending.")
    label = f"Sold {name} for {price} Treasure"
    after = parted_with(hero, after, f"Parted with {name}", on)
    return checked(hero, entered(after, label, on, "sold", Price(0, price)), label, insist=True)


def parted_with(before: Hero, after: Hero, reason: str, on: date | None) -> Hero:
    """What an item cost stays spent when it leaves the sheet."""
    listed = Price.between(before, after)
    return entered(after, reason, on, "lost", listed) if listed else after


@edit
def hand_over(giver: Hero, index: int, taker: Hero, on: date | None) -> Outcome[tuple[Hero, Hero]]:
    """Neither balance moves, and each ledger says why."""
    item = at(giver.items, index)
    if isinstance(taker, OtherShape):
        return Refusal(f"{taker.name} is a form, and shares its owner's gear.")
    label = f"Gave {item.name} to {taker.name}"
    gave, got = giver.but(items=without(giver.items, index)), taker.but(items=(*taker.items, item))
    gave = entered(without_stray(gave), label, on, "lost", Price.between(giver, gave))
    got = entered(got, f"Got {item.name} from {giver.name}", on, "found", Price.between(taker, got))
    if isinstance(refused := checked(taker, got, label), Refusal):
        sums = tally(got)
        room = f"That would fill {counted(sums.slots_used, 'slot')} of {sums.slots_capacity}."
        cause = room if sums.slots_used > sums.slots_capacity else refused.reason
        return Refusal(f"{taker.name} can't take {item.name}. {cause}")
    done = checked(giver, gave, label, insist=True)
    return (
        Refusal(done.reason)
        if isinstance(done, Refusal)
        else Done((done.value, got), label, done.warning)
    )


@edit
def absorb(hero: Hero, index: int, *, on: date | None = None) -> Outcome[Hero]:
    """The item is gone, and the body has its traits at no further price."""
    item = at(hero.items, index)
    if not (item.magic and item.identified):
        return Refusal("Only a magic item that has been identified can be absorbed.")
    traits = [trait.but(free=True) for trait in item.traits]
    if item.notes or not traits:
        own = OwnedTrait(name=item.name, category="exploration", summary=item.notes)
        traits.append(own.but(free=True, power=True))
    body = [*hero.body, *(trait for trait in traits if not repeats(trait, hero.body))]
    after, label = hero.but(items=without(hero.items, index), body=body), f"Absorbed {item.name}"
    return checked(hero, parted_with(hero, after, label, on), label, insist=True)
