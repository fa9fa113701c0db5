"""Whether the GM has approved a sheet. Until one is approved, this needs no more than a glance."""

import os
from pathlib import Path

from tales_tui.core.cells import Span
from tales_tui.core.game import Status
from tales_tui.core.model import Character
from tales_tui.storage import disk
from tales_tui.storage.folder import Folder
from tales_tui.storage.listing import stamp
from tales_tui.storage.places import CAMPAIGN, approval_path, approvals_folder

BADGES = {
    "new": Span("new", "accent"),
    "approved": Span("approved", "good"),
    "changed": Span("changed", "caution"),
}


class Standings:
    """Remembers each sheet's status for as long as nothing that it rests on changes."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._known: dict[Path, tuple[Character, object, Status]] = {}
        self._stamp = stamp(approvals_folder(folder.path))

    def catch_up(self) -> bool:
        """Whether an approval has been saved since the last look. Each save renames a file."""
        before, self._stamp = self._stamp, stamp(approvals_folder(self._folder.path))
        return before != self._stamp

    @property
    def watched(self) -> bool:
        """A player's own folder has nobody to approve anything, so nothing there is called new."""
        signs = (self._folder.path / CAMPAIGN, approvals_folder(self._folder.path))
        return any(map(os.path.lexists, signs))

    def of(self, path: Path, character: Character) -> Status:
        if (recorded := stamp(approval_path(disk.real(path)))) is None:
            return "new"
        basis, known = (recorded, self._folder.library), self._known.get(path)
        if not (known and known[0] is character and known[1] == basis):
            known = self._known[path] = character, basis, self._worked_out(path, character)
        return known[2]

    def _worked_out(self, path: Path, character: Character) -> Status:
        from tales_tui.app.reviews import Review
        from tales_tui.core.comparing import bare
        from tales_tui.storage import approvals

        record = approvals.read(path)
        if record.approved is None:
            return "new"
        if not record.awards and bare(record.approved) == bare(character):
            return "approved"
        return Review.of(path, character, record, self._folder.library).status
