"""Keeping lists in step with the sheet: what leaves the one leaves the other."""

from collections import Counter

from tales_tui.core.text import fold
from tales_tui.core.tuples import without
from tales_tui.tavern.edits.holding import with_traits
from tales_tui.tavern.marking import with_value
from tales_tui.tavern.model import Hero
from tales_tui.tavern.trackers import Tracker, beside, on_sheet, trackers


def without_names(hero: Hero, tracker: Tracker, value: int, kept: tuple[str, ...]) -> Hero:
    """The boxes that hung on a name go with it."""
    gone = set(tracker.names) - set(kept)
    for other in beside(hero, tracker):
        if other.given_by in gone and fold(other.rule.needs) == fold(tracker.rule.name):
            hero = with_value(hero, other, other.refilled)
    return with_value(hero, tracker, value, kept)


def in_step(before: Hero, after: Hero) -> tuple[Hero, str]:
    """The sheet after an edit, with its lists brought in step, and what that crossed off."""
    if not any(tracker.rule.of and tracker.names for tracker in trackers(before)):
        return after, ""
    after, said = _without_lent(before, after), []
    for tracker in trackers(after):
        now, kept = _nameable(after, tracker), [*tracker.names]
        gone = (Counter(kept) - now) & (_nameable(before, tracker) - now)
        for name in gone.elements():
            kept.remove(name)
            said.append(f"{name} is crossed off {tracker.name}.")
        if gone:
            after = without_names(after, tracker, tracker.value - gone.total(), tuple(kept))
    return after, " ".join(said)


def _nameable(hero: Hero, tracker: Tracker) -> Counter[str]:
    if tracker.rule.of == "catalogue":
        return Counter(trait.name for trait in hero.traits if trait.free)
    return Counter(on_sheet(hero, tracker) or ())


def _lent(hero: Hero) -> Counter[str]:
    return Counter(fold(n) for t in trackers(hero) if t.rule.of == "catalogue" for n in t.names)


def _without_lent(before: Hero, after: Hero) -> Hero:
    """A borrowed trait goes when no list names it, unless it has been upgraded."""
    traits = after.traits
    for name in (_lent(before) - _lent(after)).elements():
        copies = [n for n, t in enumerate(traits) if t.free and fold(t.name) == name]
        if copies and not traits[copies[-1]].upgrades:
            traits = without(traits, copies[-1])
    if len(traits) == len(after.traits):
        return after
    # A borrowed trait may have borrowed another.
    return _without_lent(after, with_traits(after, "self", traits))
