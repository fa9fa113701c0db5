"""Keeping the GM's record of approvals in step with the awards that are made and taken back."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tales_tui.core.claims import Award
from tales_tui.core.edits import Done, value_or
from tales_tui.core.errors import SaveFailed, cause_of
from tales_tui.core.model import Character
from tales_tui.games import game_of
from tales_tui.storage import approvals
from tales_tui.storage.patches import adds, as_data, between, found_at
from tales_tui.storage.timeline import built

Awards = Mapping[Path, dict[str, Any]]
"""For each sheet, what an `Award` holds."""


def grant(awards: Awards, path: Path, character: Character) -> str:
    """Before the sheet is written, as it counts only once the ledger has its line."""
    try:
        approvals.add_award(path, character, Award.model_validate(awards[path]))
    except OSError as error:
        return f"A review will show {character.name}'s award as a claim: {cause_of(error)}."
    return ""


def withdraw(awards: Awards, path: Path) -> str:
    """After the sheet is written. Like `grant`, it returns any trouble."""
    try:
        approvals.remove_award(path, Award.model_validate(awards[path]), _without)
    except SaveFailed as error:
        return f"{path.name} has lost the award, but the record of approvals still has it. {error}"
    return ""


def _without(approved: Character, award: Award) -> Character:
    """For a sheet that was approved with the award on it. Giving it again shows which lines go."""
    game = game_of(approved)
    again = game.award(approved, award.amounts, award.reason, award.date)
    if not isinstance(again, Done):
        return approved
    data = as_data(approved)
    for patch in filter(adds, between(approved, again.value)):
        lines = found_at(data, patch.at[:-1]) or []
        if patch.now in lines:
            del lines[-1 - lines[::-1].index(patch.now)]
    less = built(type(approved), data)
    if less == approved:
        return approved
    return value_or(less, game.settle_reversal(approved, again.value, approved, less))
