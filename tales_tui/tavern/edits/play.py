"""Damage, Conditions, bolsters, defense boxes, ammo and counters."""

from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.model import MAX_SMALL
from tales_tui.core.text import counted, fold, listed, one_line
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tavern.minions import as_heroes, put_back
from tales_tui.tavern.model import Extra, Hero
from tales_tui.tavern.trackers import Tracker, boxes_left, trackers

_DEFEAT = "Defeated! The GM tells an especially Bad Tale."


def _playing(hero: Hero, **changes: object) -> Hero:
    return hero.but(play=hero.play.but(**changes))


def _hurt(after: Hero, label: str) -> Done[Hero]:
    defeat = "Defeated!" if after.kind == "monster" else _DEFEAT
    return Done(after, label, "" if boxes_left(after) else defeat)


@edit
def take_damage(hero: Hero, amount: int = 1) -> Outcome[Hero]:
    if not boxes_left(hero):
        return Refusal("Already defeated. End the challenge to reset the damage.")
    taken = min(max(amount, 1), boxes_left(hero))
    return _hurt(_playing(hero, damage=hero.play.damage + taken), f"Took {taken} damage")


@edit
def heal(hero: Hero, amount: int = 1) -> Outcome[Hero]:
    if not hero.play.damage:
        way_out = " A Condition's box clears when you remove it." if hero.play.conditions else ""
        return Refusal(f"There is no damage to clear.{way_out}")
    cleared = min(max(amount, 1), hero.play.damage)
    return Done(_playing(hero, damage=hero.play.damage - cleared), f"Cleared {cleared} damage")


@edit
def add_condition(hero: Hero, name: str) -> Outcome[Hero]:
    name = one_line(name)
    if not name:
        return Refusal("Name the Condition, such as Poisoned or Wanted for Treason.")
    if fold(name) in map(fold, hero.play.conditions):
        return Refusal(f"{name} is already a Condition. Give a worse one another name.")
    after = _playing(hero, conditions=(*hero.play.conditions, name))
    return _hurt(after, f"Took the Condition {name}")


@edit
def remove_condition(hero: Hero, index: int) -> Outcome[Hero]:
    after = _playing(hero, conditions=without(hero.play.conditions, index))
    return Done(after, f"Shed the Condition {at(hero.play.conditions, index)}")


@edit
def change_bolsters(hero: Hero, step: int) -> Outcome[Hero]:
    bolsters = hero.play.bolsters + step
    if bolsters < 0:
        return Refusal("You have no bolster to spend. Gain one first.")
    label = f"{'Gained' if step > 0 else 'Spent'} a bolster ({bolsters} held)"
    return Done(_playing(hero, bolsters=bolsters), label)


@edit
def add_extra(hero: Hero, extra: Extra) -> Outcome[Hero]:
    if extra.kind == "defense" and not 1 <= (extra.most or 0) <= MAX_SMALL:
        return Refusal(f"A defense has 1 to {MAX_SMALL} boxes.")
    after = _playing(hero, extras=(*hero.play.extras, extra))
    return Done(after, f"Added the {extra.kind} {extra.name}")


@edit
def remove_tracker(hero: Hero, tracker: Tracker) -> Outcome[Hero]:
    if tracker.holder is not None:
        return Refusal(f"{tracker.name} comes from a trait, and goes when the trait does.")
    after = _playing(hero, extras=without(hero.play.extras, tracker.index))
    return Done(after, f"Removed {tracker.name}")


def _set(hero: Hero, tracker: Tracker, value: int) -> Hero:
    if tracker.holder is None:
        extra = at(hero.play.extras, tracker.index).but(count=value)
        return _playing(hero, extras=replaced(hero.play.extras, tracker.index, extra))
    trait = at(hero.traits_on(tracker.holder), tracker.index)
    trait = trait.but(marked=value) if tracker.kind == "defense" else trait.but(count=value)
    return hero.with_trait(tracker.holder, tracker.index, trait)


@edit
def step_tracker(hero: Hero, tracker: Tracker, step: int) -> Outcome[Hero]:
    """Mark or clear a defense box, or move a counter or ammo."""
    value = tracker.value + step
    if value < 0:
        state = "has no box marked" if tracker.kind == "defense" else "is already at 0"
        if tracker.value:
            state = f"has only {tracker.value}"
        return Refusal(f"{tracker.name} {state}.")
    if tracker.most is not None and value > tracker.most:
        if tracker.kind == "defense":
            return Refusal(f"Every box of {tracker.name} is marked. Take the damage instead.")
        return Refusal(f"{tracker.name} holds at most {tracker.most}.")
    if tracker.kind == "defense":
        verb = "Marked" if step > 0 else "Cleared"
        return Done(_set(hero, tracker, value), f"{verb} a box of {tracker.name}")
    name = tracker.name
    return Done(
        _set(hero, tracker, value), f"{name} is now {value}", preview=f"{name} will be {value}"
    )


def _set_fired(hero: Hero, tracker: Tracker, fired: bool) -> Hero:
    assert tracker.holder is not None
    trait = at(hero.traits_on(tracker.holder), tracker.index)
    return hero.with_trait(tracker.holder, tracker.index, trait.but(fired=fired))


@edit
def toggle_fired(hero: Hero, tracker: Tracker) -> Outcome[Hero]:
    if tracker.kind != "ammo":
        return Refusal("Only ammo is fired.")
    if tracker.fired:
        label, preview = f"{tracker.name} was not fired", f"{tracker.name} will count as not fired"
        return Done(_set_fired(hero, tracker, False), label, preview=preview)
    if not tracker.value:
        return Refusal(f"{tracker.name} has run out. Restock it or fetch it back.")
    return Done(_set_fired(hero, tracker, True), f"Fired {tracker.name}: 1 goes at the end")


@edit
def end_challenge(hero: Hero) -> Outcome[Hero]:
    """Clear damage and defense boxes, and use up 1 ammo of each weapon that fired."""
    after, happened = _playing(hero, damage=0), []
    for tracker in trackers(hero):
        if tracker.kind == "defense" and tracker.value:
            after = _set(after, tracker, 0)
        elif tracker.fired:
            after = _set_fired(_set(after, tracker, max(tracker.value - 1, 0)), tracker, False)
            happened.append(f"{tracker.name} drops to {max(tracker.value - 1, 0)}")
    for index, minion in enumerate(as_heroes(hero)):
        if isinstance(rested := end_challenge(minion), Done) and rested.value != minion:
            after = put_back(after, index, rested.value)
            happened.append(f"{minion.name} recovers too")
    if conditions := hero.play.conditions:
        happened.append(
            f"{counted(len(conditions), 'Condition')} {'stays' if len(conditions) == 1 else 'stay'}"
        )
    return Done(after, "Ended the challenge: " + listed(["boxes clear", *happened]))
