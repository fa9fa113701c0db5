"""Marking boxes, counting, switching, and writing names on a list."""

from datetime import date

from tales_tui.core.edits import Done, Outcome, Refusal, edit, unchanged
from tales_tui.core.model import MAX_SMALL
from tales_tui.core.text import fold, one_line
from tales_tui.core.tuples import at, without
from tales_tui.tavern.edits.lists import in_step, without_names
from tales_tui.tavern.edits.play import hurt
from tales_tui.tavern.edits.settling import judged
from tales_tui.tavern.edits.traits import take_trait
from tales_tui.tavern.marking import fit_to_write, playing, with_fired, with_value
from tales_tui.tavern.model import Extra, Hero
from tales_tui.tavern.trackers import Tracker, beside, on_sheet, trackers
from tales_tui.tavern.traits import Trait


def too_many_boxes(kind: str, most: int | None) -> Refusal[Hero] | None:
    if kind in ("defense", "boxes") and not 1 <= (most or 0) <= MAX_SMALL:
        what = "A defense has" if kind == "defense" else "A row has"
        return Refusal(f"{what} 1 to {MAX_SMALL} boxes.")
    return None


@edit
def add_extra(hero: Hero, extra: Extra) -> Outcome[Hero]:
    if extra.kind == "counter" and extra.refills not in (None, "agreed") and not extra.count:
        extra = extra.but(count=extra.most or 0)  # as a trait's does, it starts full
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
    if tracker.rule.needs and not way_out and tracker.most != tracker.rule.most:
        way_out = f" Add to {tracker.rule.needs} first."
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
    if not tracker.has_boxes:
        return Done(after, f"{name} is now {value}", preview=f"{name} will be {value}")
    if step < 0:
        return Done(after, f"Cleared a box of {name}")
    warning = tracker.idle
    if not warning and tracker.kind == "boxes" and tracker.when and value == tracker.most:
        warning = f"{name}: {tracker.when}."
    return Done(after, f"Marked a box of {name}", warning)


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
        if not tracker.shapes:
            trait = at(hero.traits_on(tracker.holder), tracker.index)
            return Refusal(f"Build the minion from {trait.name} first, on the Minions tab.")
        label = f"{name} is now on: you roll as {hero.minions[tracker.shapes[state - 1]].name}"
        for other in trackers(hero):
            if other.shape is not None and other != tracker:
                after, label = with_value(after, other, 0), f"{label}, and {other.name} is off"
    after, crossed = in_step(hero, after)
    return Done(after, label, crossed, preview)


def _listed_already(hero: Hero, tracker: Tracker, name: str) -> bool:
    """Most lists may repeat a name. One that gives something for it may not."""
    written = [*map(fold, tracker.names)].count(fold(name))
    if there := on_sheet(hero, tracker):
        return written >= max([*map(fold, there)].count(fold(name)), 1)
    needed = any(fold(t.rule.needs) == fold(tracker.rule.name) for t in beside(hero, tracker))
    return bool(written and (needed or tracker.rule.of))


@edit
def add_name(hero: Hero, tracker: Tracker, name: str) -> Outcome[Hero]:
    """An entry without a name takes it."""
    if not (name := one_line(name)):
        return Refusal(f"Give a name to write on {tracker.name}.", mistyped=True)
    fit_to_write(name)
    names = (*tracker.names, name)
    if _listed_already(hero, tracker, name):
        return Refusal(f"{name} is already on {tracker.name}.")
    if reason := _out_of_range(tracker, value := max(tracker.value, len(names))):
        return Refusal(reason)
    count = str(value) if tracker.most is None else f"{value} of {tracker.most}"
    after = with_value(hero, tracker, value, names)
    return Done(after, f"Wrote {name} on {tracker.name} ({count})")


@edit
def borrow(
    hero: Hero, tracker: Tracker, trait: Trait, choice: str = "", on: date | None = None
) -> Outcome[Hero]:
    """Write a trait on a list of those from the catalogue."""
    written = add_name(hero, tracker, trait.name)
    if isinstance(written, Refusal):
        return written
    gained = take_trait(written.value, trait, choice=choice, free=True, on=on)
    if isinstance(gained, Refusal):
        return Refusal(gained.reason.partition(" Upgrade it")[0])
    return Done(gained.value, f"{written.label}, and have it free until it is crossed off")


@edit
def cross_off(hero: Hero, tracker: Tracker, index: int) -> Outcome[Hero]:
    after = without_names(hero, tracker, tracker.value - 1, without(tracker.names, index))
    after, crossed = in_step(hero, after)
    label = f"Crossed {tracker.names[index]} off {tracker.name}"
    return judged(hero, Done(after, label, crossed), insist=True)


def refilled(hero: Hero, tracker: Tracker) -> tuple[Hero, str]:
    """With one tracker refilled, and how that leaves it."""
    if tracker.kind == "list":
        after, _ = in_step(hero, without_names(hero, tracker, 0, ()))
        return after, f"{tracker.name} is empty"
    after, _ = in_step(hero, with_value(hero, tracker, tracker.refilled))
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
    return judged(hero, Done(after, now, preview=_to_come(now, tracker.name)), insist=True)


def _to_come(now: str, name: str) -> str:
    return f"{name} will be{now.removeprefix(f'{name} is')}"
