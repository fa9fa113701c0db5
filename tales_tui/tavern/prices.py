"""What everything on a sheet costs, and the balances that follow. Nothing here is ever stored."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tales_tui.core.edits import Done, Outcome
from tales_tui.core.text import fold, listed
from tales_tui.core.tuples import memo
from tales_tui.tavern.model import STATS, Entry, Hero, Holder, Item
from tales_tui.tavern.traits import Category, OwnedTrait


def ladder(steps: int) -> int:
    """The price of `steps` purchases when the nth costs n."""
    return steps * (steps + 1) // 2


def stat_price(value: int) -> int:
    return ladder(value) if value >= 0 else -ladder(-value)


def rungs(traits: Iterable[OwnedTrait]) -> Counter[Category]:
    """How far up each category's ladder the traits and their upgrades reach."""
    climbed: Counter[Category] = Counter()
    for trait in traits:
        climbed[trait.category] += (not trait.free) + len(trait.upgrades)
    return climbed


@memo
def traits_price(traits: tuple[OwnedTrait, ...]) -> int:
    return sum(map(ladder, rungs(traits).values()))


def item_price(item: Item) -> int:
    return item.value + sum(map(ladder, rungs(item.traits).values()))


def sale_price(hero: Hero, item: Item) -> int:
    """What to ask for it. A markup rounds down."""
    rate = max(
        (t.effects.sells_at for t in hero.in_effect() if t.effects.sells_at != 100), default=100
    )
    return item_price(item) * rate // 100


def discounted(hero: Hero, treasure: int) -> int:
    """What a purchase costs this hero in play. A discount rounds the price up."""
    rate = min(
        (t.effects.buys_at for t in hero.in_effect() if t.effects.buys_at != 100), default=100
    )
    return -(-treasure * rate // 100)


def refunds_in_full(hero: Hero) -> bool:
    return any(trait.effects.full_refund for trait in hero.in_effect())


def item_slots(item: Item) -> int:
    slots, seen = item.slots, set()
    for trait in item.traits:
        slots += trait.effects.item_slots
        if fold(trait.name) in seen:
            slots += trait.effects.repeat_slots
        seen.add(fold(trait.name))
    return max(slots, 0)


@memo
def _granted(traits: tuple[OwnedTrait, ...]) -> tuple[int, int]:
    return (
        sum(trait.effects.slots for trait in traits),
        sum(trait.effects.body_traits for trait in traits),
    )


def free_body_traits(hero: Hero) -> int:
    return _granted(hero.in_effect())[1]


def body_rungs(hero: Hero) -> Counter[Category]:
    """Free body traits cover the dearest rungs, so the order of buying never matters."""
    climbed = rungs(hero.body)
    coverable = rungs(trait for trait in hero.body if not trait.paid)
    for _ in range(min(free_body_traits(hero), coverable.total())):
        dearest = max(sorted(+coverable), key=climbed.__getitem__)
        climbed[dearest] -= 1
        coverable[dearest] -= 1
    return climbed


def holder_price(hero: Hero, holder: Holder) -> int:
    if isinstance(holder, int):
        return item_price(hero.items[holder])
    if holder == "body":
        return sum(map(ladder, body_rungs(hero).values())) if hero.body else 0
    return traits_price(hero.traits)


@memo
def _gear(items: tuple[Item, ...]) -> tuple[int, int]:
    return sum(map(item_price, items)), sum(map(item_slots, items))


@memo
def _ledger(ledger: tuple[Entry, ...]) -> tuple[int, int, int, int]:
    """XP awarded and offset, then Treasure gained and spent or offset."""
    awards = [entry for entry in ledger if entry.kind == "award"]
    xp = sum(entry.xp for entry in awards)
    treasure = sum(entry.treasure for entry in awards if entry.treasure > 0)
    return (
        xp,
        sum(entry.xp for entry in ledger) - xp,
        treasure,
        sum(entry.treasure for entry in ledger) - treasure,
    )


class Tally(NamedTuple):
    xp_earned: int
    xp_spent: int
    treasure_earned: int
    treasure_spent: int
    slots_used: int
    slots_capacity: int

    @property
    def xp_left(self) -> int:
        return self.xp_earned - self.xp_spent

    @property
    def treasure_left(self) -> int:
        return self.treasure_earned - self.treasure_spent


@memo
def tally(hero: Hero) -> Tally:
    if hero.kind == "monster":
        spent = 0 if hero.xp_total is None else traits_price(hero.traits)
        return Tally(hero.xp_total or 0, spent, 0, 0, 0, 0)
    xp_awarded, xp_offset, treasure_gained, treasure_offset = _ledger(hero.ledger)
    gear_price, slots_used = _gear(hero.items)
    stats_price = sum(stat_price(hero.stats[stat]) for stat in STATS)
    return Tally(
        xp_earned=hero.rules.starting_xp + xp_awarded,
        xp_spent=stats_price + traits_price(hero.traits) - xp_offset,
        treasure_earned=hero.rules.starting_treasure + treasure_gained,
        treasure_spent=gear_price + holder_price(hero, "body") - treasure_offset,
        slots_used=slots_used,
        slots_capacity=max(hero.rules.slots + _granted(hero.in_effect())[0], 0),
    )


class Price(NamedTuple):
    """What an edit takes from the balances. A refund is a negative price."""

    xp: int = 0
    treasure: int = 0

    @classmethod
    def between(cls, before: Hero, after: Hero) -> "Price":
        old, new = tally(before), tally(after)
        return cls(old.xp_left - new.xp_left, old.treasure_left - new.treasure_left)

    def __bool__(self) -> bool:
        return bool(self.xp or self.treasure)

    def amounts(self) -> dict[str, int]:
        return {unit: n for unit, n in (("XP", self.xp), ("Treasure", self.treasure)) if n}

    def __str__(self) -> str:
        parts = (
            f"{n} {unit}" if n > 0 else f"{-n} {unit} back" for unit, n in self.amounts().items()
        )
        return listed(parts) or "free"


def quote(hero: Hero, outcome: Outcome[Hero]) -> Price | None:
    """The price of an edit that has been tried, whether or not it could be afforded."""
    after = outcome.value if isinstance(outcome, Done) else outcome.attempt
    return None if after is None else Price.between(hero, after)
