"""A file being edited: its undo history, and whether the latest value has reached the disk."""

from contextlib import suppress
from pathlib import Path
from typing import Generic

from tales_tui.core.errors import SaveFailed
from tales_tui.core.history import History
from tales_tui.storage import backups
from tales_tui.storage.document import Document, M
from tales_tui.storage.encoding import encode
from tales_tui.storage.folder import user_folder


class OpenFile(Generic[M]):
    def __init__(self, document: Document[M]) -> None:
        self.document = document
        self.history = History(document.value)
        self.failure: SaveFailed | None = None
        """Why the latest value is not on disk, while it isn't."""

    @property
    def value(self) -> M:
        return self.history.present

    def save(self, *, over_outside_change: bool = False) -> str:
        """Returns anything that the user should be told. A failure is left in `failure`."""
        try:
            notice = self.document.save(self.value, over_outside_change=over_outside_change)
        except SaveFailed as error:
            self.failure = error
            return ""
        self.failure = None
        return notice

    def save_as(self, path: Path) -> None:
        """Raises `SaveFailed`, and then carries on with the old file."""
        document = Document(path, self.value, self.document.decode)
        document.save(self.value)
        self.document, self.failure = document, None

    def take_theirs(self) -> Path:
        """Load what is on disk, keeping ours among the backups. Raises Unreadable or OSError."""
        theirs = Document.open(self.document.path, self.document.decode)
        kept = backups.keep(theirs.path, encode(self.value), "unsaved")
        self.history.record(theirs.value, "Loaded the version on disk")
        self.document, self.failure = theirs, None
        return kept

    def rescue(self) -> Path | None:
        """Keep unsaved edits beside the file or, failing that, in the user's own folder."""
        for path in (self.document.path, user_folder() / self.document.path.name):
            with suppress(OSError):
                return backups.keep(path, encode(self.value), "unsaved")
        return None
