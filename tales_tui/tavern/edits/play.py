"""Damage, Conditions and bolsters."""

from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.text import fold, one_line
from tales_tui.core.tuples import at, without
from tales_tui.tavern.bolsters import ANY, Bolster, bolsters, held
from tales_tui.tavern.edits.lists import in_step
from tales_tui.tavern.marking import fit_to_write, playing, with_value
from tales_tui.tavern.model import Hero
from tales_tui.tavern.trackers import boxes_left

_DEFEAT = "Defeated! The GM tells an especially Bad Tale."
NO_BOLSTER = "You have no bolster to spend. Gain one first."


def hurt(after: Hero, label: str) -> Done[Hero]:
    defeat = "Defeated!" if after.kind == "monster" else _DEFEAT
    return Done(after, label, "" if boxes_left(after) else defeat)


@edit
def take_damage(hero: Hero, amount: int = 1) -> Outcome[Hero]:
    if not boxes_left(hero):
        return Refusal("Already defeated. End the challenge to reset the damage.")
    taken = min(max(amount, 1), boxes_left(hero))
    return hurt(playing(hero, damage=hero.play.damage + taken), f"Took {taken} damage")


@edit
def heal(hero: Hero, amount: int = 1) -> Outcome[Hero]:
    if not hero.play.damage:
        way_out = " A Condition's box clears when you remove it." if hero.play.conditions else ""
        return Refusal(f"There is no damage to clear.{way_out}")
    cleared = min(max(amount, 1), hero.play.damage)
    return Done(playing(hero, damage=hero.play.damage - cleared), f"Cleared {cleared} damage")


@edit
def add_condition(hero: Hero, name: str) -> Outcome[Hero]:
    name = one_line(name)
    if not name:
        return Refusal("Name the Condition, such as Poisoned or Wanted for Treason.")
    fit_to_write(name)
    if fold(name) in map(fold, hero.play.conditions):
        return Refusal(f"{name} is already a Condition. Give a worse one another name.")
    after = playing(hero, conditions=(*hero.play.conditions, name))
    return hurt(after, f"Took the Condition {name}")


@edit
def remove_condition(hero: Hero, index: int) -> Outcome[Hero]:
    after = playing(hero, conditions=without(hero.play.conditions, index))
    after, crossed = in_step(hero, after)
    return Done(after, f"Shed the Condition {at(hero.play.conditions, index)}", crossed)


@edit
def gain_bolster(hero: Hero, purpose: str = "") -> Outcome[Hero]:
    purpose, count = one_line(purpose), held(hero) + 1
    fit_to_write(purpose or ANY)
    purposes = (*hero.play.purposes, purpose) if purpose else hero.play.purposes
    what = f"a bolster: {purpose}" if purpose else "a bolster"
    return Done(playing(hero, bolsters=count, purposes=purposes), f"Gained {what} ({count} held)")


def usual_bolster(hero: Hero) -> Bolster | Refusal[Hero]:
    """For a caller who has not said which: one that fits any roll, or else the only one."""
    found = bolsters(hero)
    if not found:
        return Refusal(NO_BOLSTER)
    if len(found) > 1 and (found[0].tracker or found[0].named):
        purposes = "; ".join(bolster.purpose for bolster in found)
        return Refusal(f"Say which bolster to spend: {purposes}.", mistyped=True)
    return found[0]


@edit
def spend_bolster(hero: Hero, bolster: Bolster) -> Outcome[Hero]:
    tracker = bolster.tracker
    names = [*(tracker.names if tracker else hero.play.purposes)]
    if bolster.named:
        names.remove(bolster.purpose)
    what = "a bolster" if bolster.purpose == ANY else f"a bolster: {bolster.purpose}"
    if tracker is None:
        count = held(hero) - 1
        return Done(playing(hero, bolsters=count, purposes=names), f"Spent {what} ({count} held)")
    after = with_value(hero, tracker, tracker.value + (1 if tracker.has_boxes else -1), names)
    if tracker.has_boxes:
        return Done(after, f"Marked a box of {tracker.name} to increase a roll")
    return Done(after, f"Spent {what} ({tracker.left - 1} left)")
