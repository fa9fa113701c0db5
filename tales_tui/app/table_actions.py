"""What the GM does to the table itself: turns, seats and challenges."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tales_tui.core.actions import Action, Context, Form, action
from tales_tui.core.edits import Outcome
from tales_tui.core.model import Character
from tales_tui.core.params import Param, number, prose, ref, text
from tales_tui.tavern import table as edits
from tales_tui.tavern.model import Hero
from tales_tui.tavern.table import Challenge, Table


class Seating(NamedTuple):
    table: Table
    heroes: Mapping[str, Character]
    """By the name of each one's file."""
    monsters: Sequence[Hero]

    @property
    def seats(self) -> list[str]:
        return [*self.heroes]


_HERO = ref("hero", "Hero", lambda at, *_: [h.name for h in at.heroes.values()], "A hero's name.")
_MONSTER = ref("monster", "Monster", lambda at, *_: [m.name for m in at.monsters], "Its name.")
_CHALLENGE = ref(
    "challenge", "Challenge", lambda at, *_: [c.name for c in at.table.challenges], "Its name."
)
_PARTS = (
    text("name", "Name", "What it is called.", hint="Such as: The locked gate"),
    number("number", "Challenge Number", "How many boxes it has."),
    text("conditions", "Conditions", "With semicolons between them.", hint="With ; between them"),
    prose("notes", "Notes", "Anything else.", lines=4),
)


def _no_challenges(at: Seating) -> str:
    return "" if at.table.challenges else "No challenge is in play."


def _fields(challenge: Challenge, name: str) -> list[Param]:
    values = name, challenge.number, "; ".join(challenge.conditions), challenge.notes
    return [param.but(default=value) for param, value in zip(_PARTS, values, strict=True)]


def _parts(**typed: Any) -> dict[str, Any]:
    if "conditions" in typed:
        typed["conditions"] = [name for name in typed["conditions"].split(";") if name.strip()]
    return typed


@action("next-turn", "Pass the turn on", "The GM and the players alternate.", gm=True)
def next_turn(at: Seating, context: Context) -> Outcome[Table]:
    return edits.next_turn(at.table, at.seats)


def _moving(id: str, step: int) -> Action:
    def run(at: Seating, context: Context, hero: int) -> Outcome[Table]:
        return edits.move_seat(at.table, at.seats, at.seats[hero], step)

    return Action(f"move-{id}", f"Move a hero {id}", "In the turn order.", run, [_HERO], gm=True)


MOVING = [_moving("earlier", -1), _moving("later", 1)]


@action(
    "sit-out", "Sit a hero out, or bring one back", "They take no turns or awards.", _HERO, gm=True
)
def sit_out(at: Seating, context: Context, hero: int) -> Outcome[Table]:
    return edits.toggle_away(at.table, at.seats[hero], at.heroes[at.seats[hero]].name)


@action(
    "add-challenge",
    "Bring a challenge into play",
    "A locked gate, a storm at sea.",
    _PARTS[0].main(),
    *_PARTS[1:],
    form=lambda at, context: Form("A challenge", _fields(Challenge(name="?"), "")),
    gm=True,
)
def add_challenge(at: Seating, context: Context, **typed: Any) -> Outcome[Table]:
    return edits.add_challenge(at.table, Challenge(**_parts(**typed)))


@action(
    "add-monster",
    "Bring a monster into play",
    "It comes from its sheet as a copy.",
    _MONSTER,
    unless=lambda at: "" if at.monsters else "This folder has no monsters.",
    gm=True,
)
def add_monster(at: Seating, context: Context, monster: int) -> Outcome[Table]:
    return edits.add_challenge(at.table, Challenge.of(at.monsters[monster]))


def _change_form(at: Seating, context: Context, challenge: int) -> Form:
    old = at.table.challenges[challenge]
    return Form(old.name, _fields(old, old.name))


@action(
    "change-challenge",
    "Edit a challenge",
    "What you leave out stays.",
    _CHALLENGE,
    *_PARTS,
    unless=_no_challenges,
    form=_change_form,
    gm=True,
)
def change_challenge(at: Seating, context: Context, challenge: int, **typed: Any) -> Outcome[Table]:
    return edits.change_challenge(at.table, challenge, **_parts(**typed))


def _damaging(id: str, title: str, step: int) -> Action:
    def run(at: Seating, context: Context, challenge: int) -> Outcome[Table]:
        return edits.damage_challenge(at.table, challenge, step)

    return Action(id, title, "By 1 box.", run, [_CHALLENGE], _no_challenges, gm=True)


DAMAGING = [_damaging("damage", "Damage a challenge", 1), _damaging("heal", "Clear its damage", -1)]


@action(
    "remove-challenge",
    "Take a challenge off the table",
    "A monster's own sheet stays.",
    _CHALLENGE,
    unless=_no_challenges,
    gm=True,
)
def remove_challenge(at: Seating, context: Context, challenge: int) -> Outcome[Table]:
    return edits.remove_challenge(at.table, challenge)
