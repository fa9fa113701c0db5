"""Storing how a tracker stands. The edits check the rules first."""

from collections.abc import Sequence

from tales_tui.core.text import fold
from tales_tui.core.tuples import at, replaced
from tales_tui.tavern.model import Hero
from tales_tui.tavern.trackers import Tracker, on_sheet, starting, trackers
from tales_tui.tavern.traits import Mark


def playing(hero: Hero, **changes: object) -> Hero:
    return hero.but(play=hero.play.but(**changes))


def fit_to_write(name: str) -> None:
    """Raises, so that a refusal speaks of the name and not of its place in a list."""
    Mark(name=name)


def with_value(
    hero: Hero, tracker: Tracker, value: int, names: Sequence[str] | None = None
) -> Hero:
    names, key = tracker.names if names is None else names, tracker.rule.name
    if tracker.holder is None:
        extra = at(hero.play.extras, tracker.index).but(count=value, names=names)
        return playing(hero, extras=replaced(hero.play.extras, tracker.index, extra))
    if tracker.slot == "condition":
        others = [name for name in hero.play.conditions if fold(name) != fold(key)]
        return playing(hero, conditions=[*others, key] if value else others)
    in_own_field = tracker.slot in ("marked", "count")
    implied = in_own_field or value == (len(names) or starting(tracker))
    mark = Mark(name=key, count=None if implied else value, names=tuple(names))
    if tracker.slot == "shared":
        return playing(hero, marks=_with_mark(hero.play.marks, mark))
    trait = at(hero.traits_on(tracker.holder), tracker.index)
    own = {str(tracker.slot): value} if in_own_field else {}
    trait = trait.but(marks=_with_mark(trait.marks, mark), **own)
    return hero.with_trait(tracker.holder, tracker.index, trait)


def _with_mark(marks: tuple[Mark, ...], mark: Mark) -> list[Mark]:
    """One that says nothing is left out, and the order never depends on what was marked first."""
    kept = [each for each in marks if fold(each.name) != fold(mark.name)]
    if mark.count is not None or mark.names:
        kept.append(mark)
    return sorted(kept, key=lambda each: each.name)


def with_fired(hero: Hero, tracker: Tracker, fired: bool) -> Hero:
    assert tracker.holder is not None
    trait = at(hero.traits_on(tracker.holder), tracker.index)
    return hero.with_trait(tracker.holder, tracker.index, trait.but(fired=fired))


def renamed_in_lists(hero: Hero, of: str, old: str, new: str) -> Hero:
    """Lists go on naming the same item, minion or trait, unless another has its old name."""
    for tracker in trackers(hero):
        others = (on_sheet(hero, tracker) or []).count(old)
        if tracker.rule.of == of and tracker.names.count(old) > others:
            names = replaced(tracker.names, tracker.names.index(old), new)
            hero = with_value(hero, tracker, tracker.value, names)
    return hero
