"""A screen that edits one file: undo, saving at once, and what to do when a save fails."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic

from textual.binding import Binding
from textual.content import Content

from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import ChangedOnDisk, SaveFailed, Unreadable
from tales_tui.core.text import shortened
from tales_tui.storage import backups
from tales_tui.storage.document import Document, M
from tales_tui.storage.writing import typed_path, unused_path
from tales_tui.tui.dialogs.menu import Menu, Option
from tales_tui.tui.frame import Frame
from tales_tui.tui.open_file import OpenFile
from tales_tui.tui.styles import BAD, MUTED, styled


class SavingScreen(Frame, Generic[M]):
    BINDINGS = [
        Binding("u,ctrl+z", "undo", "undo", tooltip="Undo (also ctrl+z)"),
        Binding("U,ctrl+y", "redo", show=False, tooltip="Redo (also ctrl+y)"),
        Binding("S,ctrl+s", "save", show=False, tooltip="Say where it is saved (also ctrl+s)"),
        Binding("A", "save_as", show=False, tooltip="Save as another file"),
        Binding("B", "restore", show=False, tooltip="Restore a backup"),
    ]

    def __init__(self, file: OpenFile[M]) -> None:
        super().__init__()
        self.file = file

    def redraw(self) -> None:
        """Show the file's present value."""

    def copy_path(self) -> Path:
        path = self.file.document.path
        return unused_path(path.parent, path.stem, ".toml")

    def saved_state(self) -> Content:
        name = shortened(self.file.document.path.name, 24)
        if self.file.failure:
            return styled((f"{name} · ", MUTED), ("NOT SAVED", f"bold {BAD}"))
        return styled((f"{name} · saved" if self.file.document.on_disk else "", MUTED))

    def commit(self, outcome: Outcome[M]) -> bool:
        """Record and save an accepted edit, and tell the user either way."""
        self.show_outcome(outcome)
        if isinstance(outcome, Refusal):
            return False
        if outcome.value != self.file.value:
            self.file.history.record(outcome.value, outcome.label)
            self.save()
        return True

    def save(self, *, ask_again: bool = False, over_outside_change: bool = False) -> None:
        known = type(self.file.failure)
        self.announce(self.file.save(over_outside_change=over_outside_change))
        self.redraw()
        if failure := self.file.failure:
            self.show_message((f"✗ Not saved: {failure.cause}. Press S to deal with it.", BAD))
            if ask_again or type(failure) is not known:
                self._ask_what_to_do(failure)

    def _ask_what_to_do(self, failure: SaveFailed) -> None:
        if isinstance(failure, ChangedOnDisk):
            path = self.file.document.path
            beside = self.copy_path()
            mine = partial(self.save, ask_again=True, over_outside_change=True)
            title = "The file has changed"
            intro = f"Something else changed {path.name} while it was open. Both versions are kept."
            options = [
                Option("Keep both", partial(self._save_as, beside), f"mine becomes {beside.name}"),
                Option("Use mine", mine, "theirs goes to the backups"),
                Option("Use theirs", self._take_theirs, "mine goes to the backups"),
            ]
        else:
            title, intro = "Not saved", f"{failure} Your edits are still here."
            options = [
                Option("Save as…", self.action_save_as),
                Option("Try again", self.action_save),
                Option("Carry on for now", lambda: None),
            ]
        self.app.push_screen(Menu(title, options, intro))

    def _take_theirs(self) -> None:
        try:
            self.announce(f"Your version is kept as {self.file.take_theirs()}")
            self.show_message("Loaded the version on disk.")
        except (Unreadable, OSError) as error:
            self.show_outcome(Refusal(f"{error} Nothing was changed."))
        self.redraw()

    def _step(self, label: str | None, verb: str) -> None:
        if label is None:
            self.show_outcome(Refusal(f"There is nothing to {verb.lower()}."))
        else:
            self.show_outcome(Done(None, f"{verb}: {label}"))
            self.save()

    def action_undo(self) -> None:
        self._step(self.file.history.undo(), "Undo")

    def action_redo(self) -> None:
        self._step(self.file.history.redo(), "Redo")

    def action_save(self) -> None:
        if self.file.failure:
            self.save(ask_again=True)
        if not self.file.failure:
            self.show_outcome(
                Done(None, f"Every edit is saved to {self.file.document.path.absolute()}")
            )

    def action_save_as(self) -> None:
        from tales_tui.tui.dialogs.fields import Text
        from tales_tui.tui.dialogs.form import Form

        def attempt(typed: str) -> Outcome[Path]:
            path = typed_path(typed, ".toml")
            if os.path.lexists(path):
                return Refusal(f"{path} already exists. Choose another name.")
            return Done(path, f"From now on, edits go to {path}")

        fields = [Text("typed", "File", self.copy_path())]
        self.app.push_screen(
            Form(
                "Save as",
                fields,
                attempt,
                lambda done: self._save_as(done.value),
                kept_on_quit=False,
            )
        )

    def _save_as(self, path: Path) -> None:
        try:
            self.file.save_as(path)
            self.show_outcome(Done(None, f"Saved as {path}"))
        except SaveFailed as error:
            self.show_outcome(Refusal(str(error)))
        self.redraw()

    def action_restore(self) -> None:
        options = [
            Option(
                f"{backup.taken:%Y-%m-%d %H:%M:%S}",
                partial(self._restore, backup),
                backups.REASONS[backup.reason],
            )
            for backup in backups.backups_of(self.file.document.path)
        ]
        if options:
            self.app.push_screen(Menu("Restore a backup", options, "Restoring can be undone."))
        else:
            self.show_outcome(
                Refusal("No backups yet. One is kept each time you open and change a file.")
            )

    def _restore(self, backup: backups.Backup) -> None:
        try:
            value = Document.open(backup.path, self.file.document.decode).value
        except Unreadable as error:
            self.show_outcome(Refusal(str(error)))
            return
        if type(value) is type(self.file.value):
            self.commit(Done(value, f"Restored the backup of {backup.taken:%Y-%m-%d %H:%M}"))
        else:
            self.show_outcome(
                Refusal(f"That backup is of the other game. Open it as {backup.path}")
            )

    def once_saved(self, then: Callable[[], None]) -> None:
        """Leave by calling `then`, but ask first if edits would be left unsaved."""
        if self.file.failure:
            self.announce(self.file.save())
        if not self.file.failure:
            then()
            return

        def anyway() -> None:
            self.tales.rescue(self.file)
            then()

        options = [
            Option("Stay", self.redraw),
            Option("Save as…", self.action_save_as),
            Option("Leave without saving", anyway, "keeps a copy, if it can"),
        ]
        self.app.push_screen(Menu("Your edits are not saved", options, str(self.file.failure)))

    def action_back(self) -> None:
        self.once_saved(super().action_back)
