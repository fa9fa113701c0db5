"""The functions that scripts may rely on. docs/scripting.md describes them."""

from os import PathLike
from pathlib import Path
from typing import Any

from tales_tui.core.errors import Unreadable
from tales_tui.formats import text
from tales_tui.games import game_of
from tales_tui.storage.audit import Audit
from tales_tui.storage.folder import Folder

__all__ = ["Unreadable", "check", "summary"]


def check(path: str | PathLike[str]) -> dict[str, Any]:
    """The object that `tales check --json` prints for a sheet."""
    file = Path(path)
    folder = Folder(file.parent)
    return Audit.of(file, folder.read(file), folder.library).as_json()


def summary(path: str | PathLike[str]) -> str:
    """The text that `tales show` prints for a sheet. Raises `Unreadable`."""
    file = Path(path)
    character = Folder(file.parent).open_sheet(file).value
    return text.render(game_of(character).sheet(character))
