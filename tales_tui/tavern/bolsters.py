"""The bolsters that a character holds, and what each is for."""

from typing import NamedTuple

from tales_tui.tavern.model import Hero
from tales_tui.tavern.trackers import Tracker, trackers

ANY = "any roll"


class Bolster(NamedTuple):
    purpose: str
    tracker: Tracker | None = None
    """None for one that the story gave."""
    named: bool = True
    """Whether it has a name of its own on a list."""


def held(hero: Hero) -> int:
    """How many the story has given."""
    return max(hero.play.bolsters, len(hero.play.purposes))


def bolsters(hero: Hero) -> list[Bolster]:
    """One for each thing that a bolster is held for."""
    found = [Bolster(ANY, named=False)] if held(hero) > len(hero.play.purposes) else []
    found += map(Bolster, dict.fromkeys(hero.play.purposes))
    for tracker in trackers(hero):
        if tracker.purpose and not tracker.idle:
            found += [Bolster(name, tracker) for name in dict.fromkeys(tracker.names)]
            if tracker.left > len(tracker.names):
                found.append(Bolster(tracker.purpose, tracker, named=False))
    return found
