"""One open file. Every accepted edit is recorded for undo, and saved at once."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic

from tales_tui.app.actor import Actor, Args, Job, Surroundings, with_notices
from tales_tui.app.drafts import Drafts
from tales_tui.app.open_file import OpenFile, Whole
from tales_tui.core.actions import Action, declared_in
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import ChangedOnDisk, SaveFailed
from tales_tui.core.offers import Menu, Step
from tales_tui.storage.document import M
from tales_tui.storage.encoding import encode

_TRIES = 25


class Session(Actor, Generic[M]):
    def __init__(self, around: Surroundings, file: OpenFile[M]) -> None:
        super().__init__(around)
        self.file = file

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def failure(self) -> SaveFailed | None:
        """Why the latest edit is not on disk, while it isn't."""
        return self.file.failure

    @property
    def on_disk(self) -> bool:
        return self.file.document.on_disk

    @property
    def revision(self) -> str:
        """Names the present value, so that a caller can say which one it saw."""
        from hashlib import sha256

        return sha256(encode(self.file.value)).hexdigest()[:16]

    def declared(self) -> Iterator[tuple[Action, Any]]:
        modules = ("undoing", "file_actions")
        return ((action, self.file) for action in declared_in("tales_tui.app", modules))

    def drafts(self) -> Drafts:
        return Drafts(self.path, "form", self.file.title)

    def warm_up(self) -> None:
        """Do now the slow parts of a first edit, so that it does not wait for them."""
        self.file.document.warm_up()
        next(self.declared())

    def perform(self, id: str, args: Args, revision: str = "") -> Outcome[Any]:
        """A save that fails keeps the edit: see `failure`. Its ways out come as the next step."""
        if revision and revision != self.revision:
            return Refusal("The sheet has changed since you last looked. Look again, then choose.")
        before = self.failure
        outcome = super().perform(id, args)
        if isinstance(outcome, Refusal) or self.failure in (None, before):
            return outcome
        news = id in ("save", "use-mine") or type(self.failure) is not type(before)
        return replace(outcome, then=self.trouble() if news else None)

    def changed_outside(self) -> bool:
        return self.file.changed_outside()

    def catch_up(self) -> None:
        """Take up any change made outside. Raises `Unreadable`."""
        self.around.folder.reread_library()
        self.file.catch_up()

    def do(self, id: str, args: Args) -> Outcome[Any]:
        """For a caller who can't be asked: act on the file as it is now, and save or raise."""
        tries = 0
        while True:
            self.catch_up()
            outcome = self.perform_or_raise(id, args)
            if (failure := self.failure) is None:
                return outcome
            self.file.give_up()
            if not isinstance(failure, ChangedOnDisk) or (tries := tries + 1) == _TRIES:
                raise failure

    def save(self) -> str:
        """For a new file, or before leaving. Returns anything that the user should be told."""
        return self.file.save()

    def trouble(self) -> Menu:
        from tales_tui.app.file_actions import trouble_menu

        return trouble_menu(self.file)

    def before_leaving(self) -> Menu:
        from tales_tui.app.file_actions import leaving_menu

        return leaving_menu(self.file)

    def backups(self) -> Step:
        from tales_tui.app.file_actions import backup_menu

        return backup_menu(self.file)

    def rescued(self) -> Menu | None:
        """Edits that could not be saved last time. They are offered once, and stay as backups."""
        from tales_tui.storage.rescue import settle, waiting

        if not (found := waiting(self.path)):
            return None
        from tales_tui.app.file_actions import rescued_menu

        for backup in found:
            settle(backup)
        return rescued_menu(self.file, found)

    def rescue(self) -> str:
        return self.file.rescue()

    def _whole(self, value: Any) -> M:
        """The file's new value, from what an action made of its subject."""
        whole: M = value
        return whole

    def _logged(self, label: str) -> str:
        """An edit's words, for undo and the history."""
        return label

    def _carry_out(self, done: Done[Any]) -> Outcome[Any]:
        if isinstance(done.value, Job):
            return super()._carry_out(done)
        whole = done.value.value if isinstance(done.value, Whole) else self._whole(done.value)
        return with_notices(done, self.file.change(whole, self._logged(done.label)))
