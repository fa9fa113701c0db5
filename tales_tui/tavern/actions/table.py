"""Bringing challenges and monsters to the GM's table."""

from typing import Any

from tales_tui.core import foes
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome
from tales_tui.core.game_table import Move, Scene
from tales_tui.core.params import Param, number, ref, text
from tales_tui.core.table import Hidden
from tales_tui.tavern.challenge import Challenge
from tales_tui.tavern.model import Hero


def _challenges(scene: Scene) -> list[Challenge]:
    return [foe for foe in scene.table.foes if isinstance(foe, Challenge)]


def _monsters(scene: Scene) -> list[Hero]:
    return [monster for monster in scene.monsters if isinstance(monster, Hero)]


_PARTS = (
    foes.NAME.but(hint="Such as: The locked gate"),
    number("number", "Challenge Number", "How many boxes it has."),
    text("conditions", "Conditions", "With semicolons between them.", hint="With ; between them"),
    foes.NOTES,
)


def _fields(challenge: Challenge, name: str) -> list[Param]:
    values = name, challenge.number, "; ".join(challenge.conditions), challenge.notes
    return [param.but(default=value) for param, value in zip(_PARTS, values, strict=True)]


def _parts(**typed: Any) -> dict[str, Any]:
    if "conditions" in typed:
        typed["conditions"] = [name for name in typed["conditions"].split(";") if name.strip()]
    return typed


def _add_form(scene: Scene, context: Context) -> Form:
    *fields, notes = _fields(Challenge(name="?"), "")
    return Form("A challenge", [*fields, foes.COUNT, foes.HIDING, notes])


@action(
    "add-challenge",
    "Bring a challenge into play",
    "A locked gate, a storm at sea.",
    *(_PARTS[0].main(), *_PARTS[1:], foes.COUNT, foes.HIDING),
    form=_add_form,
    gm=True,
)
def add_challenge(
    scene: Scene, context: Context, count: int, hide: Hidden = "nothing", **typed: Any
) -> Outcome[Move]:
    return foes.brought(scene.table, Challenge(hidden=hide, **_parts(**typed)), count)


def _monster_form(scene: Scene, context: Context, monster: int) -> Form:
    return Form(_monsters(scene)[monster].name, [foes.COUNT, foes.HIDING], on_quit="forget")


@action(
    "add-monster",
    "Bring a monster into play",
    "It comes as a copy with marks of its own.",
    ref("monster", "Monster", lambda at, *_: [m.name for m in _monsters(at)], "Its sheet's name."),
    foes.COUNT,
    foes.HIDING,
    unless=lambda scene: "" if _monsters(scene) else "This folder has no monsters.",
    form=_monster_form,
    gm=True,
)
def add_monster(
    scene: Scene, context: Context, monster: int, count: int, hide: Hidden = "nothing"
) -> Outcome[Move]:
    copy = Challenge.of(_monsters(scene)[monster]).but(hidden=hide)
    return foes.brought(scene.table, copy, count)


def _change_form(scene: Scene, context: Context, challenge: int) -> Form:
    old = _challenges(scene)[challenge]
    return Form(old.name, _fields(old, old.name))


@action(
    "change-challenge",
    "Edit a challenge",
    "What you leave out stays.",
    ref("challenge", "Challenge", lambda at, *_: [c.name for c in _challenges(at)], "Its name."),
    *_PARTS,
    unless=lambda scene: "" if _challenges(scene) else "No challenge is in play.",
    form=_change_form,
    gm=True,
)
def change_challenge(scene: Scene, context: Context, challenge: int, **typed: Any) -> Outcome[Move]:
    old = _challenges(scene)[challenge]
    return foes.changed(scene.table, old, old.but(**_parts(**typed)))
