"""Bringing foes to the table and changing them, the same in every game."""

from collections.abc import Sequence

from tales_tui.core.edits import Done, Outcome, Refusal, unchanged
from tales_tui.core.game_table import Move
from tales_tui.core.params import choice, number, prose, text
from tales_tui.core.table import MOST_FOES, Foe, Table, copy_names
from tales_tui.core.text import fold, listed

NAME = text("name", "Name", "What it is called.")
NOTES = prose("notes", "Notes", "For you alone. No post has them.", lines=3)
COUNT = number("count", "How many", "Copies are numbered.", default=1, blank=1, least=1)
HIDING = choice(
    "hide",
    "Hide",
    {"nothing": "Nothing", "numbers": "Its numbers", "all": "All of it"},
    "What the round's post leaves out.",
)


def brought(table: Table, foe: Foe, count: int) -> Outcome[Move]:
    if len(table.foes) + count > MOST_FOES:
        return Refusal(f"The table has room for {MOST_FOES} foes.")
    names = copy_names(foe.name, [other.name for other in table.foes], count)
    copies = [foe.but(name=name) for name in names]
    label = f"Brought {_named(names)} into play"
    return Done(Move(table.with_foes([*table.foes, *copies]), about=copies, veiled=label), label)


def _named(names: Sequence[str]) -> str:
    return f"{names[0]} to {names[-1].rpartition(' ')[2]}" if names[2:] else listed(names)


def changed(table: Table, old: Foe, new: Foe) -> Outcome[Move]:
    if new == old:
        return unchanged(Move(table))
    if any(foe is not old and fold(foe.name) == fold(new.name) for foe in table.foes):
        return Refusal(f"{new.name} is at the table already. Give another name.", mistyped=True)
    label = f"Changed {old.name}" if old.name == new.name else f"Renamed {old.name} to {new.name}"
    return Done(Move(table.with_foe(old, new), about=[old, new], public=""), label)
