"""Asking about a minion, and opening the editor on one."""

from typing import Any

from tales_tui.core.edits import Outcome
from tales_tui.tavern.edits.minions import add_minion, change_minion
from tales_tui.tavern.minions import as_heroes, put_back
from tales_tui.tavern.model import Hero, Minion
from tales_tui.tavern.traits import Trait
from tales_tui.tui.dialogs.fields import Choice, Field, Number, Text
from tales_tui.tui.editor import Editor, Lens
from tales_tui.tui.pane import Pane

_BUDGETS = {"half": "Half of yours", "same": "The same", "fixed": "Fixed"}


def _fields(minion: Minion, name: str) -> list[Field]:
    fixed = minion.budget if isinstance(minion.budget, int) else None
    return [
        Text("name", "Name", name),
        Text("contract", "Contract", minion.contract, "What it does, and for what in return"),
        Choice("share", "XP", _BUDGETS, minion.budget if fixed is None else "fixed"),
        Number("fixed", "Fixed XP", fixed, "Only for a fixed amount"),
        Number("challenge_number", "Challenge Number", minion.challenge_number, "As yours", None),
    ]


def _values(share: str, fixed: int, **rest: Any) -> dict[str, Any]:
    return {"budget": fixed if share == "fixed" else share, **rest}


def ask_for_minion(pane: Pane[Hero], granted_by: Trait | None = None) -> None:
    """Take on a minion, then go straight on to building it."""
    hero, start = pane.character, Minion(name="?")
    if granted_by:
        effects = granted_by.effects
        start = start.but(
            budget=effects.minion, contract=effects.contract, granted_by=granted_by.name
        )

    def attempt(**typed: Any) -> Outcome[Hero]:
        return add_minion(hero, start.but(**_values(**typed)), on=pane.today)

    pane.ask("A new minion", _fields(start, ""), attempt, lambda: build(pane, len(hero.minions)))


def change(pane: Pane[Hero], index: int) -> None:
    hero = pane.character
    minion = hero.minions[index]
    pane.ask(
        minion.name,
        _fields(minion, minion.name),
        lambda **typed: change_minion(hero, index, on=pane.today, **_values(**typed)),
    )


def build(pane: Pane[Hero], index: int) -> None:
    count = len(pane.character.minions)

    def view(owner: Hero) -> Hero | None:
        # Once undo adds or removes a minion, the position may mean another one.
        return as_heroes(owner)[index] if len(owner.minions) == count else None

    lens = Lens(view, lambda owner, minion: put_back(owner, index, minion))
    pane.app.push_screen(Editor(pane.editor.file, lens))
