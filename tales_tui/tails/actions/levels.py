"""Levelling: the player types in what the narrator or their card gives."""

from typing import Any

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome
from tales_tui.core.params import Param, number, prose, ref, text
from tales_tui.tails.cards import STATS
from tales_tui.tails.edits import levels
from tales_tui.tails.levels import Gain
from tales_tui.tails.model import Hero

_PARTS = (
    text("name", "New ability", "The name of a new ability.", hint="Its name, if there is one"),
    prose("text", "What it does", "What it does, or any other note.", lines=2),
    number("hp", "Max HP", "What it adds to maximum HP.", hint="0"),
    *(number(stat, stat.title(), f"What it adds to {stat.title()}.", hint="0") for stat in STATS),
    number("level", "Level", "The level that brought it.", blank=None, least=1),
)
_WHICH = ref(
    "gain",
    "Gain",
    lambda hero, *_: [gain.title for gain in hero.gains],
    'Its ability, or its level as in "level 2".',
)
_INTRO = "This builder has no table of levels. Type in what your narrator or your card gives."


def _none(hero: Hero) -> str:
    return "" if hero.gains else f"{hero.name} has not gained a level yet."


def _fields(gain: Gain) -> list[Param]:
    values = {**vars(gain), **vars(gain.bonuses)}
    return [part.but(default=values[part.name] or None) for part in _PARTS]


def _changed(gain: Gain, **typed: Any) -> Gain:
    bonuses = {stat: typed.pop(stat) for stat in STATS if stat in typed}
    if "name" in typed:
        typed["name"] = typed["name"].strip() or None
    typed["level"] = typed.get("level") or gain.level
    return gain.but(**typed, bonuses=gain.bonuses.but(**bonuses))


def _next(hero: Hero) -> Gain:
    return Gain.model_construct(level=hero.level + 1)


@action(
    "level-up",
    "Gain a level",
    "Type in what it brings. To add to a level that you have, give its number.",
    _PARTS[0].but(positional=True),
    *_PARTS[1:],
    form=lambda hero, context, **_: Form(f"Level {hero.level + 1}", _fields(_next(hero)), _INTRO),
)
def level_up(hero: Hero, context: Context, **typed: Any) -> Outcome[Hero]:
    return levels.add_gain(hero, _changed(_next(hero), **typed))


@action(
    "change-gain",
    "Edit what a level brought",
    "What you leave out stays.",
    _WHICH,
    *_PARTS,
    unless=_none,
    form=lambda hero, context, gain, **_: Form(hero.gains[gain].title, _fields(hero.gains[gain])),
)
def change_gain(hero: Hero, context: Context, gain: int, **typed: Any) -> Outcome[Hero]:
    return levels.change_gain(hero, gain, _changed(hero.gains[gain], **typed))


@action("remove-gain", "Remove what a level brought", "It leaves the sheet.", _WHICH, unless=_none)
def remove_gain(hero: Hero, context: Context, gain: int) -> Outcome[Hero]:
    return levels.remove_gain(hero, gain)
