"""The end of a challenge, a rest, a new session and a new quest: each refills what waits for it."""

from tales_tui.core.edits import Done, Outcome, edit
from tales_tui.core.text import counted, listed
from tales_tui.tavern.edits.settling import judged
from tales_tui.tavern.edits.trackers import refilled
from tales_tui.tavern.effects import Refill
from tales_tui.tavern.marking import playing, with_fired, with_value
from tales_tui.tavern.minions import as_heroes, put_back
from tales_tui.tavern.model import Hero
from tales_tui.tavern.trackers import Tracker, trackers

_DONE: dict[Refill, str] = {
    "rest": "Rested",
    "session": "Began a new session",
    "quest": "Began a new quest",
}


def _due(hero: Hero, after: Refill) -> Tracker | None:
    waiting = (t for t in trackers(hero) if t.refills == after and t.value != t.refilled)
    return next(waiting, None)


def _own(hero: Hero, after: Refill) -> tuple[Hero, list[str]]:
    happened = []
    if after == "challenge":
        hero = playing(hero, damage=0)
        for tracker in (tracker for tracker in trackers(hero) if tracker.fired):
            left = max(tracker.value - 1, 0)
            hero = with_fired(with_value(hero, tracker, left), tracker, False)
            happened.append(f"{tracker.name} drops to {left}")
    # One at a time, since emptying a list can take other trackers with it.
    for _ in trackers(hero):
        if due := _due(hero, after):
            hero, now = refilled(hero, due)
            if (due.kind, after) != ("defense", "challenge"):
                happened.append(now)
    return hero, happened


def _everyone(hero: Hero, after: Refill) -> tuple[Hero, list[str]]:
    hero, happened = _own(hero, after)
    for index in range(len(hero.minions)):
        minion = as_heroes(hero)[index]
        rested, own = _own(minion, after)
        if rested != minion:
            hero = put_back(hero, index, rested)
            happened += [f"{minion.name}'s {each}" for each in own] or [
                f"{minion.name} recovers too"
            ]
    return hero, happened


@edit
def end_challenge(hero: Hero) -> Outcome[Hero]:
    """Clear damage and defense boxes, and use up 1 ammo of each weapon that fired."""
    after, happened = _everyone(hero, "challenge")
    if conditions := after.play.conditions:
        verb = "stays" if len(conditions) == 1 else "stay"
        happened.append(f"{counted(len(conditions), 'Condition')} {verb}")
    label = "Ended the challenge: " + listed(["boxes clear", *happened])
    return judged(hero, Done(after, label), insist=True)


@edit
def pass_time(hero: Hero, what: Refill) -> Outcome[Hero]:
    """A session can break off in a fight. Nobody rests or takes a new quest in one."""
    ended, happened = (hero, []) if what == "session" else _everyone(hero, "challenge")
    if ended != hero:
        happened.insert(0, "the challenge is over")
    after, more = _everyone(ended, what)
    label = f"{_DONE[what]}: {listed([*happened, *more]) or 'nothing needs a refill'}"
    return judged(hero, Done(after, label), insist=True)
