"""What changed between two versions of a sheet, in the game's words and with its prices."""

from collections.abc import Iterator

from tales_tui.core.changes import described, pairs, unmatched
from tales_tui.core.text import counted, fold, signed
from tales_tui.tavern.edits.ledger import amounts
from tales_tui.tavern.minions import as_heroes, budget_reason
from tales_tui.tavern.model import STATS, Hero, Item
from tales_tui.tavern.prices import (
    Price,
    holder_price,
    item_price,
    item_slots,
    ladder,
    rungs,
    stat_price,
    tally,
)
from tales_tui.tavern.statement import entry_label
from tales_tui.tavern.trackers import boxes_left, trackers
from tales_tui.tavern.traits import CATEGORIES, OwnedTrait, definition


def changes(old: Hero, new: Hero) -> list[str]:
    lines = [*described(old, new)]
    lines += [
        f"House rule: {name} from {was} to {now}"
        for name, was, now in old.rules.differences(new.rules)
    ]
    return lines + _build(old, new) + [*_minions(old, new)]


def _build(old: Hero, new: Hero) -> list[str]:
    lines = [*_ledger(old, new), *_stats(old, new), *_traits(old, new), *_items(old, new)]
    lines += _play(old, new)
    was, now = tally(old), tally(new)
    if was.xp_left != now.xp_left:
        lines.append(f"XP left: {was.xp_left} to {now.xp_left}")
    if was.treasure_left != now.treasure_left:
        lines.append(f"Treasure left: {was.treasure_left} to {now.treasure_left}")
    return lines


def _ledger(old: Hero, new: Hero) -> Iterator[str]:
    for entry in unmatched(old.ledger, new.ledger):
        yield f"Taken out of the ledger: {entry.reason} ({amounts(entry) or 'no amount'})"
    for entry in unmatched(new.ledger, old.ledger):
        when = f" on {entry.date}" if entry.date else ""
        if entry.kind == "award":
            verb = "Spent" if max(entry.xp, entry.treasure) <= 0 else "Awarded"
            yield f"{verb} {amounts(entry) or 'nothing'}{when}: {entry_label(entry)}"
        elif entry.xp or entry.treasure:
            yield f"Ledger{when}: {entry_label(entry)} ({amounts(entry)})"
        elif entry.reason == "Went back to building":
            yield entry.reason + when
    if old.phase != new.phase:
        yield "Now in play" if new.phase == "play" else "Now being built"


def _stats(old: Hero, new: Hero) -> Iterator[str]:
    for stat in STATS:
        was, now = old.stats[stat], new.stats[stat]
        if was != now:
            verb = "Raised" if now > was else "Lowered"
            price = Price(xp=stat_price(now) - stat_price(was))
            yield f"{verb} {stat.title()} from {signed(was)} to {signed(now)} ({price})"


def _trait_key(trait: OwnedTrait) -> tuple[str, str, bool]:
    return fold(trait.title), trait.category, trait.free


def _trait_changes(old: tuple[OwnedTrait, ...], new: tuple[OwnedTrait, ...]) -> Iterator[str]:
    for was, now in pairs(old, new, _trait_key):
        if was and not now:
            yield f"dropped {was.title}"
        if now and not was:
            yield f"gained {now.title}, free" if now.free else f"bought {now.title}"
        if now:
            before = was.upgrades if was else ()
            for effect in unmatched(now.upgrades, before):
                yield f"upgraded {now.title}" + (f": {effect}" if effect else "")
            for _ in unmatched(before, now.upgrades):
                yield f"dropped an upgrade of {now.title}"
            if was and definition(was) != definition(now):
                yield f"rewrote {now.title}"


def _traits(old: Hero, new: Hero) -> Iterator[str]:
    was, now = rungs(old.traits), rungs(new.traits)
    for category in CATEGORIES:
        before, after = (tuple(t for t in h.traits if t.category == category) for h in (old, new))
        if said := "; ".join(_trait_changes(before, after)):
            price = Price(xp=ladder(now[category]) - ladder(was[category]))
            line = f"{category.title()} traits: {said}"
            yield line if new.kind == "monster" else f"{line} ({price})"


def _item_changes(was: Item, now: Item) -> Iterator[str]:
    yield from _trait_changes(was.traits, now.traits)
    if was.value != now.value:
        yield f"value from {was.value} to {now.value}"
    if item_slots(was) != item_slots(now):
        yield f"now fills {counted(item_slots(now), 'slot')}"
    if now.identified and not was.identified:
        yield "identified"
    if (was.notes, was.magic) != (now.notes, now.magic):
        yield "description changed"


def _items(old: Hero, new: Hero) -> Iterator[str]:
    for was, now in pairs(old.items, new.items, lambda item: fold(item.name)):
        if was and now:
            if said := "; ".join(_item_changes(was, now)):
                yield f"{now.name}: {said} ({Price(treasure=item_price(now) - item_price(was))})"
        elif now:
            traits = ", ".join(trait.title for trait in now.traits)
            with_traits = f" with {traits}" if traits else ""
            yield f"Got {now.name}{with_traits} ({Price(treasure=item_price(now))})"
        elif was:
            yield f"Parted with {was.name} ({Price(treasure=-item_price(was))})"
    price = Price(treasure=holder_price(new, "body") - holder_price(old, "body"))
    if (said := "; ".join(_trait_changes(old.body, new.body))) or price:
        yield f"Body: {said or 'free traits changed'} ({price})"


def _play(old: Hero, new: Hero) -> Iterator[str]:
    for condition in unmatched(new.play.conditions, old.play.conditions):
        yield f"Took the Condition {condition}"
    for condition in unmatched(old.play.conditions, new.play.conditions):
        yield f"Shed the Condition {condition}"
    if old.play.damage != new.play.damage:
        yield f"Damage: {old.play.damage} to {new.play.damage}, with {boxes_left(new)} left"
    if old.play.bolsters != new.play.bolsters:
        yield f"Bolsters: {old.play.bolsters} to {new.play.bolsters}"
    for was, now in pairs(trackers(old), trackers(new), lambda tracker: tracker.name):
        if was and now and was.value != now.value:
            line = f"{now.name}: {was.value} to {now.value}"
            yield f"{line} marked" if now.kind == "defense" else line
        elif now and not was and now.holder is None:
            yield f"Gained the {now.kind} {now.name}"
        elif was and not now and was.holder is None:
            yield f"Lost the {was.kind} {was.name}"


def _minions(old: Hero, new: Hero) -> Iterator[str]:
    before, after = ([*zip(h.minions, as_heroes(h), strict=True)] for h in (old, new))
    for was, now in pairs(before, after, lambda both: fold(both[0].name)):
        if was and not now:
            yield f"Dismissed {was[0].name}"
        if now:
            minion, sheet = now
            if not was:
                yield f"Took on {minion.name}, with {budget_reason(minion.budget)}"
            elif was[0].budget != minion.budget:
                yield f"{minion.name}: now has {budget_reason(minion.budget)}"
            if was and was[0].contract != minion.contract:
                yield f"{minion.name}: the contract is now “{minion.contract}”"
            unbuilt = Hero(name=minion.name, kind="minion", rules=sheet.rules, phase=sheet.phase)
            yield from (
                f"{minion.name}: {line}" for line in _build(was[1] if was else unbuilt, sheet)
            )
