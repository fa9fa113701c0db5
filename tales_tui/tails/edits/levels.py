"""Noting, changing and removing what a level brought."""

from tales_tui.core.edits import Outcome, edit, unchanged
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tails.edits.building import with_shifts
from tales_tui.tails.levels import Gain
from tales_tui.tails.model import Hero


def _in_words(gain: Gain) -> str:
    brought = ", ".join(filter(None, (gain.name, gain.bonuses.in_words())))
    return f"level {gain.level}: {brought}" if brought else f"level {gain.level}"


def _in_order(hero: Hero, gains: tuple[Gain, ...]) -> Hero:
    return hero.but(gains=tuple(sorted(gains, key=lambda gain: gain.level)))


@edit
def add_gain(hero: Hero, gain: Gain) -> Outcome[Hero]:
    verb = "Gained" if gain.level > hero.level else "Added to"
    return with_shifts(hero, _in_order(hero, (*hero.gains, gain)), f"{verb} {_in_words(gain)}")


@edit
def change_gain(hero: Hero, index: int, gain: Gain) -> Outcome[Hero]:
    if gain == at(hero.gains, index):
        return unchanged(hero)
    after = _in_order(hero, replaced(hero.gains, index, gain))
    return with_shifts(hero, after, f"Changed {_in_words(gain)}")


@edit
def remove_gain(hero: Hero, index: int) -> Outcome[Hero]:
    after = hero.but(gains=without(hero.gains, index))
    return with_shifts(hero, after, f"Removed {_in_words(at(hero.gains, index))}")
