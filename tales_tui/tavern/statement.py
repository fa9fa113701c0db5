"""How the XP and Treasure balances add up, line by line."""

from typing import NamedTuple

from tales_tui.core.text import counted, signed
from tales_tui.tavern.model import STATS, Entry, EntryKind, Hero, Holder
from tales_tui.tavern.prices import (
    body_rungs,
    free_body_traits,
    holder_price,
    ladder,
    rungs,
    stat_price,
)
from tales_tui.tavern.traits import CATEGORIES

OFFSET_REASONS: dict[EntryKind, str] = {
    "found": "at no cost",
    "lost": "its price stays spent",
    "bought": "what was not refunded stays spent",
    "retrained": "what was not refunded stays spent",
    "note": "offsets prices",
}
_NET_SALE = "the sale less its price"


class Charge(NamedTuple):
    """A line of the sum that comes from the sheet and not from the ledger."""

    label: str
    xp: int = 0
    treasure: int = 0


def steps(count: int) -> str:
    """The ladder spelled out: 1+2+3."""
    return "+".join(map(str, range(1, count + 1))) if count <= 5 else f"1+2+...+{count}"


def opening(hero: Hero) -> Charge:
    label = "Budget" if hero.kind == "minion" else "Starting amount"
    return Charge(label, hero.rules.starting_xp, hero.rules.starting_treasure)


def charges(hero: Hero) -> list[Charge]:
    """With the opening amount and the ledger, these sum to the balances."""
    lines = []
    for stat in STATS:
        if value := hero.stats[stat]:
            working = f" ({steps(abs(value))})" if abs(value) > 1 else ""
            lines.append(Charge(f"{stat.title()} {signed(value)}{working}", xp=-stat_price(value)))
    climbed = rungs(hero.traits)
    for category in CATEGORIES:
        if count := climbed[category]:
            label = counted(count, f"{category.title()} trait")
            if any(trait.upgrades for trait in hero.traits if trait.category == category):
                label += " with upgrades"
            if count > 1:
                label += f" ({steps(count)})"
            lines.append(Charge(label, xp=-ladder(count)))
    for holder in hero.holders()[1:]:
        if price := holder_price(hero, holder):
            label = f"{hero.holder_name(holder)} ({price_working(hero, holder)})"
            lines.append(Charge(label, treasure=-price))
    return lines


def price_working(hero: Hero, holder: Holder) -> str:
    """How an item's or the body's price comes about: 'value 3, Combat 1+2'."""
    if isinstance(holder, int):
        value, climbed, free = hero.items[holder].value, rungs(hero.traits_on(holder)), 0
    else:
        value, climbed, free = 0, body_rungs(hero), free_body_traits(hero)
    parts = [f"value {value}"] if value else []
    parts += [f"{category.title()} {steps(n)}" for category, n in climbed.items() if n]
    if free:
        parts.append(f"after {free} free")
    return ", ".join(parts)


def entry_label(entry: Entry) -> str:
    """The entry's reason and, where its amounts are not plain from that, what they are."""
    reason = entry.reason or "No reason given"
    if entry.kind == "award" or not (entry.xp or entry.treasure):
        return reason
    if entry.kind == "sold":
        return f"{reason}: {_NET_SALE}" if is_net_sale(entry) else reason
    if entry.kind == "found" and entry.treasure > 0:
        return f"{reason}, worth {entry.treasure} Treasure"
    if entry.kind == "bought" and entry.treasure > 0:
        return f"{reason}: the discount"
    return f"{reason}: {OFFSET_REASONS[entry.kind]}"


def is_net_sale(entry: Entry) -> bool:
    """Format 1 wrote a sale as one line, which held the price agreed less the item's own."""
    return entry.treasure < 0 or entry.reason.endswith(" Treasure back)")
