"""A sheet whose file can't be read: its history and its backups are still there to go back to."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tales_tui.app.actor import Surroundings, with_notices
from tales_tui.app.file_actions import backup_menu, restore
from tales_tui.app.open_file import OpenFile, Whole
from tales_tui.app.sheet_session import SheetSession
from tales_tui.app.undoing import log, undo
from tales_tui.core.actions import Action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import Unreadable
from tales_tui.core.model import Character
from tales_tui.core.offers import Link, Menu, Offer, Step, cancel
from tales_tui.core.refs import Ref
from tales_tui.core.typed import Mistyped
from tales_tui.storage import backups, history_file
from tales_tui.storage.document import Document
from tales_tui.storage.folder import Folder
from tales_tui.storage.reading import read_bytes
from tales_tui.storage.timeline import replayed


def last_good(folder: Folder, path: Path) -> tuple[Character, str] | None:
    """The latest version that can be read, and words for it."""
    changes, left_as = replayed(history_file.read(path), path)
    if left_as and changes:
        return left_as, f"the version saved on {changes[-1].when:%Y-%m-%d %H:%M}"
    for backup in backups.backups_of(path):
        with suppress(Unreadable):
            value = folder.open_sheet(backup.path).value
            return value, f"the backup of {backup.taken:%Y-%m-%d %H:%M}"
    return None


def with_way_back(folder: Folder, path: Path, error: Unreadable) -> Unreadable:
    """The error, followed by the command that mends it, if there is one."""
    if (found := last_good(folder, path)) is None or not path.is_file():
        return error
    command = shlex.join(["tales", "undo", str(path)])
    return Unreadable(path, f"{error.cause} Mend it, or go back to {found[1]}, with: {command}")


class BrokenSession(SheetSession):
    """Until it is mended, its character is the last good version, and nothing edits that."""

    def __init__(self, around: Surroundings, path: Path, error: Unreadable) -> None:
        """Raises the error if there is nothing to go back to."""
        self._raw = read_bytes(path)
        if (found := last_good(around.folder, path)) is None:
            raise error
        value, self._good_version = found
        self._cause = str(error)
        self._error = with_way_back(around.folder, path, error)
        document = Document(path, value, around.folder.decode_sheet, self._raw)
        document.spoiled = True
        super().__init__(around, OpenFile(document))

    @property
    def unreadable(self) -> Unreadable | None:
        return self._error if self.file.document.seen == self._raw else None

    def declared(self) -> Iterator[tuple[Action, Any]]:
        if not self.unreadable:
            return super().declared()
        back = undo._replace(run=lambda file, context, id=None: self._undo(id))
        return iter([(back, self.file), (restore, self.file), (log, self.file)])

    def find(self, typed: str) -> tuple[Action, Any]:
        try:
            return super().find(typed)
        except Mistyped:
            if self.unreadable:
                raise self.unreadable from None
            raise

    def _undo(self, id: int | None) -> Outcome[Whole]:
        if id is not None:
            return Refusal(f"The file has to be mended first. {self._error}", mistyped=True)
        return Done(Whole(self.owner), f"Went back to {self._good_version}")

    def _carry_out(self, done: Done[Any]) -> Outcome[Any]:
        if self.unreadable and isinstance(done.value, Whole) and done.value.value == self.owner:
            return with_notices(done, self.file.save())  # no edit, but the file needs writing
        return super()._carry_out(done)

    def minion(self, wanted: Ref | int | str) -> SheetSession:
        if self.unreadable:
            raise self.unreadable
        return super().minion(wanted)

    def backups(self) -> Step:
        if not self.unreadable:
            return super().backups()
        kept = backup_menu(self.file)
        steps: list[Offer | Link] = [
            cancel("Leave it, to mend it in a text editor"),
            Offer("undo", label=f"Go back to {self._good_version}"),
        ]
        for offer in kept.steps if isinstance(kept, Menu) else ():
            steps.append(offer._replace(label=f"Restore the backup of {offer.label}", aside=""))
        intro = f"{self._cause}\n\nIf you go back, the file as it is now is kept among the backups."
        return Menu("This sheet can't be read", steps, intro)
