"""The boxes, counts, switches and lists that a sheet's traits, items and story give it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from tales_tui.core.refs import spelled_out
from tales_tui.core.text import fold
from tales_tui.core.tuples import memo
from tales_tui.tavern.effects import Kind, Refill, Tracked
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.traits import Mark, OwnedTrait, Trait

Slot = Literal["marked", "count", "marks", "shared", "extra", "condition"]
"""Where a value is stored: in one of a trait's three fields, or in `play`."""
_ORDER = ("defense", "ammo")


@dataclass(frozen=True)
class Tracker:
    kind: Kind | Literal["ammo"]
    name: str
    value: int
    """Boxes marked, or how many are left or held. A switch is 0, or its state's number."""
    most: int | None
    holder: Holder | None
    """Where its trait is, or None for an extra."""
    index: int
    rule: Tracked
    """As its trait declares it. Its name is what the value is stored under."""
    slot: Slot
    names: tuple[str, ...] = ()
    fired: bool = False
    idle: str = ""
    """Why it does not count just now."""
    purpose: str = ""
    """What roll it can be spent to increase."""
    given_by: str = ""
    """The name on a list that it came with."""
    shapes: tuple[int, ...] = ()
    """The positions of the minions that a switch can shift to."""

    @property
    def shape(self) -> int | None:
        """The one that it has shifted to."""
        return self.shapes[self.value - 1] if self.shapes and self.value else None

    @property
    def when(self) -> str:
        return self.rule.when

    @property
    def refills(self) -> Refill:
        return self.rule.refills or ("challenge" if self.kind == "defense" else "agreed")

    @property
    def has_boxes(self) -> bool:
        return self.kind in ("defense", "boxes")

    @property
    def left(self) -> int:
        """How many could be spent."""
        return (self.most or 0) - self.value if self.has_boxes else self.value

    @property
    def refilled(self) -> int:
        """Boxes clear, a list empties, and a counter goes back to its start or else its most."""
        if self.kind in ("counter", "ammo"):
            return _within(self.rule.start or self.most or 0, self.most)
        return _within(self.rule.start, self.most) if self.kind == "switch" else 0

    @property
    def states(self) -> tuple[str, ...]:
        return "off", *(self.rule.options or ("on",))


def boxes_left(hero: Hero) -> int:
    """What remains of the Challenge Number. At 0 the character is defeated."""
    return max(hero.rules.challenge_number - hero.play.damage - len(hero.play.conditions), 0)


def declared(trait: Trait) -> list[tuple[Tracked, Slot]]:
    """A trait's trackers. Those that format 1 knew stay in the fields that it gave them."""
    effects = trait.effects
    found: list[tuple[Tracked, Slot]] = []
    if defense := effects.defense:
        same = defense.model_dump(exclude={"boxes"})
        found.append((Tracked(kind="defense", most=defense.boxes, **same), "marked"))
    if effects.counter:
        found.append((effects.counter, "marks" if effects.ammo else "count"))
    for rule in effects.trackers:
        slot: Slot = "condition" if rule.does == "condition" else "marks"
        found.append((rule, "shared" if rule.shared else slot))
    return found


@memo
def trackers(hero: Hero) -> tuple[Tracker, ...]:
    """Defenses, then ammo, then the rest."""
    joined: dict[object, Tracker] = {}
    for holder, index, trait in hero.working():
        for n, tracker in enumerate(_of_trait(hero, holder, index, trait)):
            key: object = holder, index, n
            if tracker.slot in ("marked", "shared"):
                key = (holder, tracker.name) if tracker.slot == "marked" else fold(tracker.name)
            # Copies of one defense on one holder add up, and the first copy keeps the marks.
            first = joined.setdefault(key, tracker)
            if first is not tracker and tracker.slot == "marked":
                joined[key] = replace(first, most=(first.most or 0) + (tracker.rule.most or 0))
    found = [replace(t, value=_within(t.value, t.most)) for t in (*joined.values(), *_extras(hero))]
    form = next((hero.minions[t.shape] for t in found if t.shape is not None), None)
    if form and form.form:
        found = [_set_aside(tracker, form.name) for tracker in found]
    return tuple(sorted(found, key=lambda t: _ORDER.index(t.kind) if t.kind in _ORDER else 2))


def _set_aside(tracker: Tracker, form: str) -> Tracker:
    """A form has its owner's gear, but not their traits or their body."""
    if tracker.kind == "defense" and tracker.holder in ("self", "body"):
        return replace(tracker, idle=f"It does not count while you are {form}.")
    return tracker


def _within(value: int, most: int | None) -> int:
    return value if most is None else min(value, most)


def _most(rule: Tracked) -> int | None:
    if rule.kind == "switch":
        return len(rule.options) or 1
    return (rule.most or 1) if rule.kind in ("defense", "boxes") else rule.most


def _extras(hero: Hero) -> Iterator[Tracker]:
    for index, extra in enumerate(hero.play.extras):
        rule = Tracked(name=extra.name, kind=extra.kind, most=extra.most, refills=extra.refills)
        value = max(extra.count, len(extra.names))
        yield Tracker(
            rule.kind, rule.name, value, _most(rule), None, index, rule, "extra", extra.names
        )


def mark_in(marks: tuple[Mark, ...], name: str) -> Mark | None:
    return next((mark for mark in marks if fold(mark.name) == fold(name)), None)


def _of_trait(hero: Hero, holder: Holder, index: int, trait: OwnedTrait) -> Iterator[Tracker]:
    def read(rule: Tracked, slot: Slot) -> Tracker:
        return _read(hero, holder, index, trait, rule, slot)

    if ammo := trait.effects.ammo:
        tracker = read(Tracked(name="Ammo", start=ammo, most=ammo), "count")
        source = next((t.name for t in hero.in_effect() if t.effects.no_ammo), "")
        idle = source and f"With {source} you need no ammo."
        yield replace(tracker, kind="ammo", fired=trait.fired and not idle, idle=idle)
    own = [read(*each) for each in declared(trait)]
    for tracker in own:
        needs = fold(tracker.rule.needs)
        needed = next((t for t in own if fold(t.rule.name) == needs and t is not tracker), None)
        if needed is None:
            yield tracker
        elif needed.kind == "list":
            for name in needed.names:
                titled = f"{tracker.rule.name}: {name}"
                rule = tracker.rule.model_copy(update={"name": titled[:120]})
                yield replace(read(rule, "marks"), given_by=name)
        elif not needed.value:
            state = "off" if needed.kind == "switch" else "0"
            idle = f"It does not count while {needed.name} is {state}."
            none = (tracker.kind, needed.kind) == ("counter", "counter")
            yield replace(tracker, idle=idle, most=0 if none else tracker.most)
        elif needed.kind == "switch":
            yield tracker
        else:
            yield replace(tracker, most=_within(needed.value, tracker.most))


def _read(
    hero: Hero, holder: Holder, index: int, trait: OwnedTrait, rule: Tracked, slot: Slot
) -> Tracker:
    name, purpose = rule.name, rule.bolster
    if purpose and purpose == trait.asks:
        purpose = trait.choice or trait.name
    if trait.choice and (slot == "marked" or purpose != rule.bolster):
        name += f": {trait.choice}"
    if holder != "self" and slot != "shared":
        name += f" ({hero.holder_name(holder)})"
    shapes = _shapes(hero, trait) if rule.does == "shift" else ()
    if shapes[1:]:
        options = spelled_out([hero.minions[n].name for n in shapes])
        rule = rule.model_copy(update={"options": tuple(options)})
    most = _most(rule)
    if slot == "marked" and isinstance(holder, int):
        is_armor = any(each.effects.armor for each in hero.traits_on(holder))
        most = (most or 0) + sum(t.effects.armor_boxes for t in hero.in_effect() if is_armor)
    mark = mark_in(hero.play.marks if slot == "shared" else trait.marks, rule.name)
    names = mark.names if mark and rule.kind == "list" else ()
    tracker = Tracker(rule.kind, name, 0, most, holder, index, rule, slot, names, purpose=purpose)
    value = {"marked": trait.marked, "count": trait.count}.get(slot, mark.count if mark else None)
    if slot == "condition":
        value = int(fold(rule.name) in map(fold, hero.play.conditions))
    value = max(starting(tracker) if value is None else value, len(names))
    return replace(tracker, value=min(value, len(shapes)) if shapes else value, shapes=shapes)


def _shapes(hero: Hero, trait: OwnedTrait) -> tuple[int, ...]:
    return tuple(n for n, m in enumerate(hero.minions) if fold(m.granted_by) == fold(trait.name))


def starting(tracker: Tracker) -> int:
    """What refills by itself starts full."""
    return tracker.rule.start if tracker.refills == "agreed" else tracker.refilled


def with_marks_kept(before: Hero, after: Hero, holder: Holder) -> Hero:
    """When a holder's traits change, each defense keeps the marks that still fit."""
    if not any(trait.marked for trait in before.traits_on(holder)):
        return after
    had = {t.name: t.value for t in trackers(before) if (t.slot, t.holder) == ("marked", holder)}
    marks = {
        t.index: _within(had.get(t.name, t.value), t.most)
        for t in trackers(after)
        if (t.slot, t.holder) == ("marked", holder)
    }
    traits = tuple(
        trait if trait.marked == marks.get(n, 0) else trait.but(marked=marks.get(n, 0))
        for n, trait in enumerate(after.traits_on(holder))
    )
    return after.with_traits_on(holder, traits)


def beside(hero: Hero, tracker: Tracker) -> list[Tracker]:
    """All of its trait's trackers."""
    return [t for t in trackers(hero) if (t.holder, t.index) == (tracker.holder, tracker.index)]


def on_sheet(hero: Hero, tracker: Tracker) -> list[str] | None:
    """What a list may name, if it names things on the sheet."""
    match tracker.rule.of:
        case "items":
            return [item.name for item in hero.items]
        case "minions":
            return [minion.name for minion in hero.minions if not minion.form]
        case "traits":
            return [trait.title for trait in hero.traits]
        case "conditions":
            return [*hero.play.conditions]
    return None


def listed_by(hero: Hero, trait: OwnedTrait, of: str) -> list[str] | None:
    """The names on a trait's lists of that kind, or None if it has no such list."""
    rules = [rule for rule, _ in declared(trait) if rule.of == of]
    marks = (mark_in(hero.play.marks if r.shared else trait.marks, r.name) for r in rules)
    return [name for mark in marks if mark for name in mark.names] if rules else None
