"""Marking boxes, counting, switching, and writing names on a list."""

from tales_tui.core.edits import Done, Outcome, Refusal, edit, unchanged
from tales_tui.core.model import MAX_SMALL
from tales_tui.core.text import fold, one_line
from tales_tui.core.tuples import at, without
from tales_tui.tavern.edits.play import hurt
from tales_tui.tavern.edits.traits import take_trait, without_borrowed
from tales_tui.tavern.marking import playing, with_fired, with_value
from tales_tui.tavern.minions import granted
from tales_tui.tavern.model import Extra, Hero
from tales_tui.tavern.trackers import Tracker, trackers
from tales_tui.tavern.traits import Trait


def too_many_boxes(kind: str, most: int | None) -> Refusal[Hero] | None:
    if kind in ("defense", "boxes") and not 1 <= (most or 0) <= MAX_SMALL:
        what = "A defense has" if kind == "defense" else "A row has"
        return Refusal(f"{what} 1 to {MAX_SMALL} boxes.")
    return None


@edit
def add_extra(hero: Hero, extra: Extra) -> Outcome[Hero]:
    after = playing(hero, extras=(*hero.play.extras, extra))
    return too_many_boxes(extra.kind, extra.most) or Done(
        after, f"Added the {extra.kind} {extra.name}"
    )


@edit
def remove_tracker(hero: Hero, tracker: Tracker) -> Outcome[Hero]:
    if tracker.holder is not None:
        return Refusal(f"{tracker.name} comes from a trait, and goes when the trait does.")
    after = playing(hero, extras=without(hero.play.extras, tracker.index))
    return Done(after, f"Removed {tracker.name}")


def _out_of_range(tracker: Tracker, value: int) -> str:
    if value < 0:
        state = "has no box marked" if tracker.has_boxes else "is already at 0"
        return f"{tracker.name} {f'has only {tracker.value}' if tracker.value else state}."
    if value < len(tracker.names):
        return f"Say which to cross off {tracker.name}: {'; '.join(tracker.names)}."
    if tracker.most is None or value <= tracker.most:
        return ""
    if tracker.has_boxes:
        way_out = " Take the damage instead." if tracker.kind == "defense" else ""
        return f"Every box of {tracker.name} is marked.{way_out}"
    way_out = " Cross one off first." if tracker.names else ""
    return f"{tracker.name} holds at most {tracker.most}.{way_out}"


@edit
def step_tracker(hero: Hero, tracker: Tracker, step: int) -> Outcome[Hero]:
    """Mark or clear a box, or move a counter, ammo or the nameless part of a list."""
    name, value = tracker.name, tracker.value + step
    if reason := _out_of_range(tracker, value):
        return Refusal(reason)
    if tracker.rule.of and step > 0:
        return Refusal(f"Each entry on {name} needs a name. Write one on the list.")
    after = with_value(hero, tracker, value)
    if tracker.has_boxes:
        verb = "Marked" if step > 0 else "Cleared"
        return Done(after, f"{verb} a box of {name}", tracker.idle if step > 0 else "")
    return Done(after, f"{name} is now {value}", preview=f"{name} will be {value}")


@edit
def toggle_fired(hero: Hero, tracker: Tracker) -> Outcome[Hero]:
    if tracker.kind != "ammo":
        return Refusal("Only ammo is fired.")
    if tracker.idle:
        return unchanged(hero, f"Fired {tracker.name}, and none goes. {tracker.idle}".rstrip("."))
    if tracker.fired:
        label, preview = f"{tracker.name} was not fired", f"{tracker.name} will count as not fired"
        return Done(with_fired(hero, tracker, False), label, preview=preview)
    if not tracker.value:
        return Refusal(f"{tracker.name} has run out. Restock it or fetch it back.")
    return Done(with_fired(hero, tracker, True), f"Fired {tracker.name}: 1 goes at the end")


@edit
def switch(hero: Hero, tracker: Tracker, state: int) -> Outcome[Hero]:
    name, said = tracker.name, tracker.states[state]
    if state == tracker.value:
        return unchanged(hero, f"{name} is already {said}")
    after, label = with_value(hero, tracker, state), f"{name} is now {said}"
    preview = f"{name} will be {said}"
    if state and tracker.rule.does == "condition":
        return hurt(after, f"Took the Condition {tracker.rule.name}")
    if state and tracker.rule.does == "shift" and tracker.holder is not None:
        trait = at(hero.traits_on(tracker.holder), tracker.index)
        if not (forms := granted(hero, trait)):
            return Refusal(f"Build the minion from {trait.name} first, on the Minions tab.")
        label += f": you roll as {hero.minions[forms[-1]].name}"
    return Done(after, label, preview=preview)


@edit
def add_name(hero: Hero, tracker: Tracker, name: str, lent: Trait | None = None) -> Outcome[Hero]:
    """An entry without a name takes it. `lent` is the trait that the name stands for."""
    if not (name := one_line(name)):
        return Refusal(f"Give a name to write on {tracker.name}.", mistyped=True)
    names = (*tracker.names, name)
    if reason := _out_of_range(tracker, value := max(tracker.value, len(names))):
        return Refusal(reason)
    gives_boxes = any(t.rule.needs == tracker.rule.name for t in _declared_beside(hero, tracker))
    if (tracker.rule.of or gives_boxes) and fold(name) in map(fold, tracker.names):
        return Refusal(f"{name} is already on {tracker.name}.")
    after = with_value(hero, tracker, value, names)
    count = str(value) if tracker.most is None else f"{value} of {tracker.most}"
    label = f"Wrote {name} on {tracker.name} ({count})"
    if lent is None:
        return Done(after, label)
    gained = take_trait(after, lent, free=True)
    if isinstance(gained, Refusal):
        return Refusal(gained.reason.partition(" Upgrade it")[0])
    return Done(gained.value, f"{label}, and have it free until it is crossed off")


def _declared_beside(hero: Hero, tracker: Tracker) -> list[Tracker]:
    return [t for t in trackers(hero) if (t.holder, t.index) == (tracker.holder, tracker.index)]


def _without_names(hero: Hero, tracker: Tracker, value: int, kept: tuple[str, ...]) -> Hero:
    """What hung on a name goes with it: its boxes, or the trait that it lent."""
    gone = [name for name in tracker.names if name not in kept]
    for other in _declared_beside(hero, tracker):
        if other.rule.needs == tracker.rule.name and other.rule.name.endswith(
            tuple(f": {name}" for name in gone)
        ):
            hero = with_value(hero, other, other.refilled)
    hero = with_value(hero, tracker, value, kept)
    return without_borrowed(hero, gone) if tracker.rule.of == "catalogue" else hero


@edit
def cross_off(hero: Hero, tracker: Tracker, index: int) -> Outcome[Hero]:
    after = _without_names(hero, tracker, tracker.value - 1, without(tracker.names, index))
    return Done(after, f"Crossed {tracker.names[index]} off {tracker.name}")


def refilled(hero: Hero, tracker: Tracker) -> tuple[Hero, str]:
    """With one tracker refilled, and how that leaves it."""
    if tracker.kind == "list":
        return _without_names(hero, tracker, 0, ()), f"{tracker.name} is empty"
    after = with_value(hero, tracker, tracker.refilled)
    if tracker.has_boxes:
        return after, f"{tracker.name} is clear"
    if tracker.kind == "switch":
        return after, f"{tracker.name} is {tracker.states[tracker.refilled]}"
    return after, f"{tracker.name} is back to {tracker.refilled}"


@edit
def refill(hero: Hero, tracker: Tracker) -> Outcome[Hero]:
    if tracker.value == tracker.refilled:
        return unchanged(hero, f"{tracker.name} needs no refill")
    after, now = refilled(hero, tracker)
    return Done(after, now, preview=_to_come(now, tracker.name))


def _to_come(now: str, name: str) -> str:
    return f"{name} will be{now.removeprefix(f'{name} is')}"
