"""Damage, bolsters and trackers as pips on a page, and what ticking those does to the sheet."""

from dataclasses import replace

from tales_tui.core.edits import Done, Outcome, Refusal, edit, unchanged
from tales_tui.core.page import MOST_PIPS, Line, Pips, room_for
from tales_tui.core.text import counted
from tales_tui.tavern.bolsters import held
from tales_tui.tavern.effect_words import refill_words, standing
from tales_tui.tavern.marking import playing
from tales_tui.tavern.minions import as_heroes, put_back
from tales_tui.tavern.model import Hero
from tales_tui.tavern.trackers import Tracker, boxes_left, starting, trackers

_UNKNOWN: Refusal[Hero] = Refusal("The sheet has no such boxes.")


def challenge_line(hero: Hero, prefix: str = "") -> Line:
    number, left = hero.rules.challenge_number, boxes_left(hero)
    pips = Pips(number, number - left, key=f"{prefix}damage")
    return Line("Challenge Number", "" if left else "Defeated", pips=(pips,))


def bolster_line(hero: Hero, prefix: str = "") -> Line:
    pips = Pips(room_for(held(hero), 3), held(hero), "dot", f"{prefix}bolsters")
    return Line("Bolsters", "; ".join(hero.play.purposes), pips=(pips,), write=True)


def _runs_down(tracker: Tracker) -> bool:
    """What starts full is drawn as empty boxes, since a pencil can't rub out ink."""
    if tracker.kind == "ammo":
        return True
    return tracker.kind == "counter" and starting(tracker) == tracker.most != 0


def pips_of(tracker: Tracker, key: str = "") -> tuple[Pips, ...]:
    value, most = tracker.value, tracker.most
    if tracker.kind == "switch":
        # The word "on" beside an empty circle would read as how it stands.
        return tuple(
            Pips(1, int(value == n), "dot", key and f"{key}-{n}", "" if state == "on" else state)
            for n, state in enumerate(tracker.states[1:], 1)
        )
    if tracker.has_boxes:
        return (Pips(most or 1, value, "box", key),)
    total = room_for(value, 5) if most is None else most
    if total > MOST_PIPS:
        return ()
    if _runs_down(tracker):
        return (Pips(total, total - value, "box", key),)
    return (Pips(total, value, "dot", key),)


def _about(tracker: Tracker) -> str:
    usual = "challenge" if tracker.kind == "defense" else "agreed"
    refill = "" if tracker.refills == usual else refill_words(tracker)
    when = tracker.when or tracker.idle
    facts = (
        "" if tracker.purpose in tracker.name else f"A bolster: {tracker.purpose}",
        *((refill, when) if tracker.kind == "counter" else (when, refill)),
    )
    if tracker.kind == "ammo" and not tracker.idle:
        return "Mark one after a challenge in which you fired."
    return " ".join(f"{fact[0].upper()}{fact[1:].rstrip('.')}." for fact in facts if fact)


def tracker_line(tracker: Tracker, key: str) -> Line:
    pips = pips_of(tracker, key)
    said = "; ".join(filter(None, ("" if pips else standing(tracker), *tracker.names)))
    write = tracker.kind == "list" or not pips
    return Line(tracker.name, "fired" if tracker.fired else said, (), _about(tracker), pips, write)


@edit
def ticked(hero: Hero, key: str, more: int) -> Outcome[Hero]:
    match key.split("-"):
        case ["minion", place, *rest] if place in map(str, range(len(hero.minions))):
            minion = as_heroes(hero)[int(place)]
            outcome = ticked(minion, "-".join(rest), more)
            if isinstance(outcome, Refusal):
                return Refusal(f"{minion.name}: {outcome.reason}")
            after = put_back(hero, int(place), outcome.value)
            return replace(outcome, value=after, label=f"{minion.name}: {outcome.label}")
        case ["damage"]:
            if (damage := hero.play.damage + more) < 0:
                return Refusal("A Condition's box clears when you remove the Condition.")
            return Done(playing(hero, damage=damage), f"Damage is now {damage}")
        case ["bolsters"]:
            if (count := held(hero) + more) < len(hero.play.purposes):
                return Refusal(f"Say which bolster was spent: {'; '.join(hero.play.purposes)}.")
            return Done(playing(hero, bolsters=count), f"{counted(count, 'bolster')} held")
        case ["tracker", place, *state] if place in map(str, range(len(trackers(hero)))):
            return _tracker_ticked(hero, trackers(hero)[int(place)], "".join(state), more)
    return _UNKNOWN


def _tracker_ticked(hero: Hero, tracker: Tracker, state: str, more: int) -> Outcome[Hero]:
    from tales_tui.tavern.edits.trackers import step_tracker, switch  # printing needs neither

    if tracker.kind != "switch":
        outcome = step_tracker(hero, tracker, -more if _runs_down(tracker) else more)
        if isinstance(outcome, Done) and tracker.has_boxes:
            marked = counted(tracker.value + more, "box", "boxes")
            return Done(outcome.value, f"{tracker.name} has {marked} marked")
        return outcome
    if state not in map(str, range(len(tracker.states))):
        return _UNKNOWN
    if more < 0 and tracker.value != int(state):  # another state was ticked in its place
        return unchanged(hero, "")
    return switch(hero, tracker, int(state) if more > 0 else 0)
