"""What changed between two versions of a sheet, in the game's words and with its prices."""

from collections.abc import Iterator

from tales_tui.core.changes import described, sentences
from tales_tui.core.comparing import by_name, differences, itself, pairs, shown, unmatched
from tales_tui.core.text import counted, fold, signed
from tales_tui.tavern.edits.ledger import amounts
from tales_tui.tavern.minions import budget_reason, on_its_own
from tales_tui.tavern.model import STATS, Entry, Extra, Hero, Item, Minion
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
from tales_tui.tavern.rules import RULE_NAMES
from tales_tui.tavern.statement import entry_label
from tales_tui.tavern.trackers import boxes_left, trackers
from tales_tui.tavern.traits import CATEGORIES, Answer, OwnedTrait, Trait, definition

BEGAN = "Began play"
_BUILD = ("phase", "stats", "traits", "items", "body", "play", "ledger", "answers")
"""The fields that `_build` has words for."""


def changes(old: Hero, new: Hero) -> list[str]:
    lines = [*described(old, new, (*_BUILD, "rules", "minions"))]
    lines += [
        f"House rule: {name} from {was} to {now}"
        for name, was, now in old.rules.differences(new.rules)
    ]
    lines += [f"House rule: {said}" for said in differences(old.rules, new.rules, RULE_NAMES)]
    return lines + _build(old, new) + [*_minions(old, new)]


def _build(old: Hero, new: Hero) -> list[str]:
    bought = [*_stats(old, new), *_traits(old, new), *_items(old, new)]
    lines = [*_ledger(old, new, bool(bought)), *bought, *_play(old, new)]
    lines += sentences(_answers(old.answers, new.answers))
    was, now = tally(old), tally(new)
    if was.xp_left != now.xp_left:
        lines.append(f"XP left: {was.xp_left} to {now.xp_left}")
    if was.treasure_left != now.treasure_left:
        lines.append(f"Treasure left: {was.treasure_left} to {now.treasure_left}")
    return lines


def entry_told(entry: Entry) -> str:
    when = f" on {entry.date}" if entry.date else ""
    if entry.kind == "award":
        verb = "Spent" if max(entry.xp, entry.treasure) <= 0 else "Awarded"
        return f"{verb} {amounts(entry) or 'nothing'}{when}: {entry_label(entry)}"
    return f"Ledger{when}: {entry_label(entry)}" + (amounts(entry) and f" ({amounts(entry)})")


def _ledger(old: Hero, new: Hero, bought: bool) -> Iterator[str]:
    """A line that only dates a purchase, a house rule or the start of play is told by that."""
    for entry in unmatched(old.ledger, new.ledger):
        yield f"Taken out of the ledger: {entry.reason} ({amounts(entry) or 'no amount'})"
    for entry in unmatched(new.ledger, old.ledger):
        began = entry.reason == BEGAN and old.phase != new.phase
        ruled = entry.reason.startswith("House rules: ") and old.rules != new.rules
        if amounts(entry) or not (began or ruled or (bought and entry.kind == "bought")):
            yield entry_told(entry)
    if old.phase != new.phase:
        yield "Now in play" if new.phase == "play" else "Now being built"


def _stats(old: Hero, new: Hero) -> Iterator[str]:
    for stat in STATS:
        was, now = old.stats[stat], new.stats[stat]
        if was != now:
            verb = "Raised" if now > was else "Lowered"
            price = Price(xp=stat_price(now) - stat_price(was))
            yield f"{verb} {stat.title()} from {signed(was)} to {signed(now)} ({price})"
    yield from sentences(differences(old.stats, new.stats, STATS))


def _trait_key(trait: OwnedTrait) -> tuple[str, str, bool]:
    return fold(trait.title), trait.category, trait.free


def rewriting(was: Trait, now: Trait) -> str:
    """How one version of a trait differs from another."""
    said = differences(definition(was), definition(now), ["effects"])
    return ", ".join((*said, *differences(was.effects, now.effects)))


def _answers(old: tuple[Answer, ...], new: tuple[Answer, ...]) -> Iterator[str]:
    for was, now in pairs(old, new, itself, lambda answer: answer.name):
        if was and now:
            yield from (
                f"{now.name} {said.removeprefix('text ')}" for said in differences(was, now)
            )
        elif now:
            yield f"{now.name} is {shown(now.text)}"
        elif was:
            yield f"{was.name} is open again (was {shown(was.text)})"


def _trait_changes(old: tuple[OwnedTrait, ...], new: tuple[OwnedTrait, ...]) -> Iterator[str]:
    for was, now in pairs(old, new, itself, _trait_key):
        if was and not now:
            yield f"dropped {was.title}"
        if now and not was:
            how = "as a power" if now.power else "free"
            yield f"gained {now.title}, {how}" if now.free else f"bought {now.title}"
            was = OwnedTrait.of(now, now.choice, now.free).but(power=now.power and now.free)
        if was and now and was != now:
            for effect in unmatched(now.upgrades, was.upgrades):
                yield f"upgraded {now.title}" + (f": {effect}" if effect else "")
            for _ in unmatched(was.upgrades, now.upgrades):
                yield f"dropped an upgrade of {now.title}"
            if said := rewriting(was, now):
                yield f"rewrote {now.title}: {said}"
            worded = (*Trait.model_fields, "upgrades", "answers")
            rest = (*_answers(was.answers, now.answers), *differences(was, now, worded))
            yield from (f"{now.title}: {said}" for said in rest)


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
    if (was.slots, item_slots(was)) != (now.slots, item_slots(now)):
        yield f"now fills {counted(item_slots(now), 'slot')}"
    if was.identified != now.identified:
        yield "identified" if now.identified else "unidentified"
    yield from differences(was, now, ("traits", "slots", "identified"))


def _items(old: Hero, new: Hero) -> Iterator[str]:
    for was, now in pairs(old.items, new.items, itself, by_name):
        if was and now:
            if said := "; ".join(_item_changes(was, now)):
                yield f"{now.name}: {said} ({Price(treasure=item_price(now) - item_price(was))})"
        elif now:
            traits = ", ".join(trait.title for trait in now.traits)
            with_traits = f" with {traits}" if traits else ""
            with_traits += f", worth {now.value}" if now.value else ""
            yield f"Got {now.name}{with_traits} ({Price(treasure=item_price(now))})"
            plain = tuple(OwnedTrait.of(trait, trait.choice) for trait in now.traits)
            if said := "; ".join(
                _item_changes(Item(name=now.name, traits=plain, value=now.value), now)
            ):
                yield f"{now.name}: {said}"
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
    if old.play.purposes != new.play.purposes:
        yield f"Bolsters are for: {'; '.join(new.play.purposes) or 'anything'}"
    for was, now in pairs(trackers(old), trackers(new), lambda tracker: tracker.name):
        if was and now and was.value != now.value:
            line = f"{now.name}: {was.value} to {now.value}"
            if now.kind == "switch":
                line = f"{now.name}: {now.states[now.value]}"
            if now.kind != "list" and now.slot != "condition":
                yield f"{line} marked" if now.has_boxes else line
        if was and now and was.names != now.names:
            yield f"{now.name}: {'; '.join(now.names) or 'none'}"
    for had, has in pairs(old.play.extras, new.play.extras, itself, by_name):
        if had and has:
            most = "boxes" if has.kind in ("defense", "boxes") else "maximum"
            if had.most != has.most:
                yield f"{has.name}: {most} from {shown(had.most)} to {shown(has.most)}"
            yield from (f"{has.name}: {said}" for said in differences(had, has, ["most"]))
        elif has:
            boxes = counted(has.most or 1, "box", "boxes")
            size = boxes if has.kind in ("defense", "boxes") else f"a maximum of {has.most}"
            yield f"Gained the {has.kind} {has.name}" + (f", with {size}" if has.most else "")
            plain = Extra(name=has.name, kind=has.kind, most=has.most)
            yield from (f"{has.name}: {said}" for said in differences(plain, has))
        elif had:
            yield f"Lost the {had.kind} {had.name}"
    worded = ("conditions", "damage", "bolsters", "purposes", "marks", "extras")
    yield from sentences(differences(old.play, new.play, worded, marks=True))


def _terms(was: Minion, now: Minion, usual: int) -> Iterator[str]:
    if was.budget != now.budget:
        yield f"now has {budget_reason(now.budget)}"
    if was.contract != now.contract:
        yield f"the contract is now “{now.contract}”"
    if was.form != now.form:
        yield "is a form of its owner" if now.form else "is no longer a form of its owner"
    if was.challenge_number != now.challenge_number:
        before, after = (m.challenge_number or f"the usual {usual}" for m in (was, now))
        yield f"Challenge Number from {before} to {after}"
    yield from differences(was, now, (*_BUILD, "budget", "contract", "form", "challenge_number"))


def _alone(owner: Hero, minion: Minion) -> Hero:
    """What a form shares is told once, as its owner's."""
    return on_its_own(owner, minion).but(play=minion.play)


def _minions(old: Hero, new: Hero) -> Iterator[str]:
    before, after = ([(m, _alone(h, m)) for m in h.minions] for h in (old, new))
    for was, now in pairs(before, after, lambda both: both[0], lambda both: by_name(both[0])):
        if was and not now:
            yield f"Dismissed {was[0].name}"
        if now:
            minion, sheet = now
            if not was:
                yield f"Took on {minion.name}, with {budget_reason(minion.budget)}"
                was = (
                    Minion(name=minion.name, budget=minion.budget, granted_by=minion.granted_by),
                    Hero(name=minion.name, kind="minion", rules=sheet.rules, phase=sheet.phase),
                )
            lines = (*_terms(was[0], minion, new.rules.challenge_number), *_build(was[1], sheet))
            yield from (f"{minion.name}: {line}" for line in lines)
