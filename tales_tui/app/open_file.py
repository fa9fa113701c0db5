"""A file being edited: its undo history, and whether the latest value has reached the disk."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, NamedTuple

from tales_tui.app.audit import titled
from tales_tui.core.errors import SaveFailed
from tales_tui.core.history import Edit, History, stepped
from tales_tui.core.model import Character
from tales_tui.core.typed import NotThere
from tales_tui.storage.document import Document, M
from tales_tui.storage.encoding import encode
from tales_tui.storage.listing import stamp
from tales_tui.storage.writing import unused_path


class Whole(NamedTuple):
    """What an action returns to replace the file's whole value, whatever its own subject is."""

    value: Any


class OpenFile(Generic[M]):
    def __init__(self, document: Document[M], copy_stem: str = "") -> None:
        """With a `copy_stem`, the folder has only one such file, and a copy is a way out alone."""
        self.document, self.copy_stem = document, copy_stem
        self.history = History(document.value)
        self.failure: SaveFailed | None = None
        """Why the latest value is not on disk, while it isn't."""
        self.guard: Callable[[M, M], str] | None = None
        """Why the file may not go from one value to another, if it may not."""
        self._stamp = stamp(document.path)
        self._unsaved: list[tuple[Edit, str]] = []
        """The edits that the next save puts in the lasting history, and the words for each."""

    @property
    def stale(self) -> bool:
        """Whether something else has changed the file."""
        return self.document.on_disk and stamp(self.path) != self._stamp

    @property
    def value(self) -> M:
        return self.history.present

    @property
    def path(self) -> Path:
        return self.document.path

    @property
    def title(self) -> str:
        return titled(self.value if isinstance(self.value, Character) else None, self.path)

    def copy_path(self) -> Path:
        return unused_path(self.path.parent, self.copy_stem or self.path.stem, ".toml")

    def change(self, value: M, label: str, undoes: int | None = None) -> str:
        if value == self.value:
            return ""
        if self.guard and (reason := self.guard(self.value, value)):
            raise NotThere(reason)
        self.history.record(value, edit := Edit(label, undoes))
        self._unsaved.append((edit, label))
        return self.save()

    def step(self, back: bool) -> str:
        """Undo or redo, and save."""
        before, edit = self.value, self.history.step(back)
        if self.guard and (reason := self.guard(before, self.value)):
            self.history.step(not back)
            raise NotThere(reason)
        self._unsaved.append((edit, stepped(edit.label, back)))
        return self.save()

    def save(self, *, over_outside_change: bool = False) -> str:
        """Returns anything that the user should be told. A failure is left in `failure`."""
        # Edits that waited for one save are one change, which reverses no other.
        alone = len(self._unsaved) == 1 and not over_outside_change
        words = "; ".join(words for _, words in self._unsaved)
        undoes = self._unsaved[0][0].logged_as if alone else None
        try:
            notice = self.document.save(
                self.value, words, undoes, over_outside_change=over_outside_change
            )
        except SaveFailed as error:
            self.failure = error
            return ""
        for edit, _ in self._unsaved:
            edit.logged_as = self.document.logged_as if alone else None
        self.failure, self._stamp, self._unsaved = None, stamp(self.path), []
        return notice

    def save_as(self, path: Path) -> None:
        """Raises `SaveFailed`, and then carries on with the old file."""
        document = Document(path, self.value, self.document.decode)
        document.save(self.value, f"Saved as a copy of {self.path.name}")
        self.history.forget_ids()
        self._unsaved.clear()
        self.document, self.failure, self._stamp = document, None, stamp(path)

    def saved_elsewhere(self) -> None:
        """The document was saved along with others, so this file's undo alone would split them."""
        self.history, self._stamp = History(self.document.value), stamp(self.path)

    def moved_to(self, path: Path) -> None:
        self.document.path, self._stamp = path, stamp(path)

    def changed_outside(self) -> bool:
        return self.document.on_disk and stamp(self.path) not in (self._stamp, None)

    def catch_up(self) -> None:
        """Take up what is on disk, if something else has changed it. Raises `Unreadable`."""
        if self.document.on_disk and (now := stamp(self.path)) != self._stamp:
            self.document = Document.open(self.path, self.document.decode)
            self._stamp = now
            if self.document.value != self.value:  # undo would now take back another's work
                self.history = History(self.document.value)

    def give_up(self) -> None:
        """Forget the edit that could not be saved."""
        self.history, self.failure, self._stamp = History(self.document.value), None, None
        self._unsaved.clear()

    def take_theirs(self) -> Path:
        """Load what is on disk, keeping ours among the backups. Raises Unreadable or OSError."""
        from tales_tui.storage import backups

        theirs = Document.open(self.path, self.document.decode)
        kept = backups.keep(theirs.path, encode(self.value), "unsaved")
        self.history.record(theirs.value, Edit("Loaded the version on disk"))
        self.history.forget_ids()
        self._unsaved.clear()
        self.document, self.failure, self._stamp = theirs, None, stamp(self.path)
        return kept

    def rescue(self) -> str:
        """Keep unsaved edits wherever they can be kept, and say where."""
        from tales_tui.storage.rescue import rescue

        kept = rescue(self.path, encode(self.value))
        fate = f"are kept as {kept}" if kept else "could not be kept anywhere"
        self.failure = None
        return f"The unsaved edits to {self.title} {fate}"
