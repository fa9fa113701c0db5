"""Who has a link to the folder, and whose each sheet is. A link is kept only as its hash."""

import json
import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from pydantic import Field, ValidationError

from tales_tui.core.errors import Unreadable
from tales_tui.core.model import Frozen, Name
from tales_tui.storage import disk
from tales_tui.storage.places import invitations_path
from tales_tui.storage.reading import read_if_there
from tales_tui.storage.recovery import writing_in
from tales_tui.storage.writing import write_atomically

MOST_PLAYERS = 200
MOST_LINKS = 10
"""For each person. A further one takes the place of the oldest."""


class Player(Frozen):
    name: Name
    links: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    """By their file names."""


class Invitations(Frozen):
    address: str = ""
    """Where the folder was last served."""
    gm: tuple[str, ...] = ()
    players: Annotated[tuple[Player, ...], Field(max_length=MOST_PLAYERS)] = ()


def new_secret() -> str:
    return os.urandom(20).hex()


def hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def read(folder: Path) -> Invitations:
    """Raises `Unreadable`."""
    path = invitations_path(folder)
    try:
        return Invitations.model_validate_json(read_if_there(path) or "{}")
    except ValidationError:
        raise Unreadable(path, "is damaged. Delete it, and invite the players again.") from None


def _write(folder: Path, value: Invitations) -> None:
    path = invitations_path(folder)
    if path.exists():
        path.chmod(disk.PRIVATE)
    write_atomically(path, json.dumps(value.model_dump(), indent=1).encode(), disk.PRIVATE)


def change(folder: Path, edit: Callable[[Invitations], Invitations]) -> Invitations:
    """Raises `Unreadable` or `SaveFailed`."""
    with writing_in([disk.real(folder)], invitations_path(folder)):
        _write(folder, after := edit(read(folder)))
    return after


def follow(sheet: Path, to: Path | None) -> None:
    """After a rename, or a delete: or else the next sheet of that name would be theirs too."""

    def moved(player: Player) -> Player:
        others = [name for name in player.sheets if name not in (sheet.name, to and to.name)]
        return player.but(
            sheets=[*others, to.name] if to and sheet.name in player.sheets else others
        )

    try:
        before = read(sheet.parent)
    except Unreadable:
        return  # it lets nobody in
    if (after := before.but(players=[*map(moved, before.players)])) != before:
        _write(sheet.parent, after)
