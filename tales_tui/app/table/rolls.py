"""What a post may say of a character's doings, and how a player's own reach the table."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tales_tui.app.table.log import add_roll
from tales_tui.core.comparing import bare
from tales_tui.core.edits import Done
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.model import Character
from tales_tui.games import game_of, table_model
from tales_tui.storage.folder import TABLE, Folder
from tales_tui.storage.sync_copies import original_of

DEFEATED = "Defeated!"


def public_words(done: Done[Any], *characters: Character) -> str | None:
    """What stands in for a label that would tell a secret of theirs. None if it tells none."""
    for character in characters:
        rules = game_of(character).table
        if rules and any(name in done.label for name in rules.secrets(character)):
            return f"Rolled {' '.join(map(str, done.faces))}" if done.faces else ""
    return None


def with_defeat(done: Done[Any]) -> Done[Any]:
    """With a defeat in its label, which the log keeps, and not in its warning."""
    if not done.warning.startswith(DEFEATED):
        return done
    rest = done.warning.removeprefix(DEFEATED).strip()
    return replace(done, label=f"{done.label}. {DEFEATED}", warning=rest)


def send_mark(
    sheet: Path, owner: Character, before: Character, after: Character, done: Done[Any]
) -> None:
    """A change on a player's own sheet, if it is only marks, and shows in how they stand."""
    rules = game_of(owner).table
    if rules and rules.state(before) != rules.state(after) and bare(before) == bare(after):
        send_roll(sheet, owner, after, with_defeat(done))


def send_roll(sheet: Path, owner: Character, roller: Character, done: Done[Any]) -> None:
    """To the table in the sheet's folder, if the hero sits at it. No trouble stops a roll."""
    if original_of(sheet) or not game_of(owner).overview(owner).in_party:
        return
    with suppress(Unreadable):
        there = (sheet.parent / TABLE).exists()
        if there and sheet.name in Folder(sheet.parent).document(TABLE, table_model()).value.away:
            return
    with suppress(SaveFailed):
        text, public = done.report or done.label, public_words(done, owner, roller)
        add_roll(sheet.parent, roller.name, text, done.faces, done.typed, public=public)
