"""One open file: what it held when last seen, and saving that never destroys another's work."""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Generic, TypeVar

from tales_tui.core.errors import ChangedOnDisk, SaveFailed, Unreadable, cause_of
from tales_tui.core.model import Character, Frozen
from tales_tui.storage import disk, drafts
from tales_tui.storage.encoding import encode, encode_parts
from tales_tui.storage.places import approval_path
from tales_tui.storage.reading import MAX_FILE_BYTES, read_bytes, read_if_there
from tales_tui.storage.writing import write_atomically

M = TypeVar("M", bound=Frozen)
Decoder = Callable[[bytes, Path], M]


class Document(Generic[M]):
    def __init__(self, path: Path, value: M, decode: Decoder[M], seen: bytes | None = None) -> None:
        """Without `seen`, the file is not there yet."""
        self.path = path
        self.value = value
        """What the file held when it was last read or saved."""
        self.decode = decode
        self._seen: disk.Parts | None = None if seen is None else (seen,)
        self._backed_up = seen is None
        self._swept = False
        self._mode = disk.mode_of(path)
        """For writing the file again, should it be deleted."""
        self.logged_as: int | None = None
        """The id of the latest save in the sheet's history."""
        self.spoiled = False
        """Whether what was first seen could not be read, so that `value` is from elsewhere."""
        self._logging = True
        """False once the user has been told that the history can't be written."""

    @classmethod
    def open(cls, path: Path, decode: Decoder[M]) -> "Document[M]":
        raw = read_bytes(path)
        return cls(path, decode(raw, path), decode, raw)

    @property
    def on_disk(self) -> bool:
        return self._seen is not None

    @property
    def seen(self) -> bytes | None:
        return None if self._seen is None else b"".join(self._seen)

    def warm_up(self) -> None:
        """Do now the slow parts of a first save, so that the first edit does not wait for them."""
        import_module("filelock")
        import_module("tales_tui.storage.recovery")
        import_module("tales_tui.storage.history_file")
        encode(self.value)

    def save(
        self,
        value: M,
        words: str = "",
        undoes: int | None = None,
        *,
        over_outside_change: bool = False,
    ) -> str:
        """Write the value. Returns anything that the user should be told; raises `SaveFailed`.

        A sheet's history gets the change, with its `words` and the id of any that it `undoes`.
        """
        # Imported here and below, as reading needs no locks, journal or backups.
        from tales_tui.storage.locks import folders_of
        from tales_tui.storage.recovery import writing_in

        content = self._in_parts(value)
        folders, notices = folders_of(self.path), []
        with writing_in(folders, self.path) as news:
            if not self._swept:  # once, as it lists the folder
                for folder in folders:
                    drafts.sweep(folder)
            current = None
            if not (self._backed_up and self._seen and disk.holds(self.path, self._seen)):
                current = read_if_there(self.path)
                if not over_outside_change:
                    self.refuse_if_changed(current)
                notices.append(self.back_up(current))
            if current is None and self._seen is None:
                with suppress(OSError):  # it was left by a sheet that was deleted by hand
                    disk.remove(approval_path(disk.real(self.path)))
            write_atomically(self.path, content, self._mode)
            notices.append(self.log(current, value, content, words, undoes))
        self.saved(value, content)
        return " ".join(filter(None, [*news, *notices]))

    def _in_parts(self, value: M) -> disk.Parts:
        parts = encode_parts(value)
        if sum(map(len, parts)) > MAX_FILE_BYTES:
            raise SaveFailed(self.path, f"it would pass the limit of {MAX_FILE_BYTES >> 20} MiB")
        return parts

    # The steps of a save, which `save_together` takes too.

    def encoded(self, value: M) -> bytes:
        return b"".join(self._in_parts(value))

    def log(
        self,
        replaced: bytes | None,
        value: M,
        content: disk.Parts,
        words: str,
        undoes: int | None,
        shared: bool = False,
    ) -> str:
        """No trouble with the history stops a save. Returns what to say about any."""
        if not (isinstance(value, Character) and isinstance(self.value, Character)):
            return ""
        from tales_tui.storage.history_file import Version, add, history_of

        old = None if self._seen is None else Version(self.value, self._seen)
        if replaced is not None and replaced != self.seen:
            with suppress(Unreadable):
                if isinstance(theirs := self.decode(replaced, self.path), Character):
                    old = Version(theirs, (replaced,))
        words = words or ("Saved over another version" if old else f"Made {value.name}")
        try:
            self.logged_as = add(self.path, old, Version(value, content), words, undoes, shared)
        except OSError as error:
            news, self._logging, self.logged_as = self._logging, False, None
            warning = (
                f"The sheet is saved, but its history can't be written: {cause_of(error)}, at "
                f"{history_of(self.path)}. Until it can, changes are not listed one by one."
            )
            return warning if news else ""
        self._logging = True
        return ""

    def saved(self, value: M, content: disk.Parts) -> None:
        self.value, self._seen = value, content
        self._backed_up = self._swept = True

    def refuse_if_changed(self, current: bytes | None) -> None:
        if current is not None and current != self.seen:
            raise ChangedOnDisk(self.path)

    def back_up(self, current: bytes | None) -> str:
        """Keep what a save would replace, and return what to say about it."""
        from tales_tui.storage import backups

        if current is None:
            if not self._backed_up and (seen := self.seen) is not None:
                self._keep_opened(seen)
            return "The file had gone, so it was written again." if self.on_disk else ""
        if current != self.seen:
            return f"The other version is kept as {backups.keep(self.path, current, 'outside')}"
        return "" if self._backed_up else self._keep_opened(current)

    def _keep_opened(self, content: bytes) -> str:
        from tales_tui.storage import backups

        if content.replace(b"\r\n", b"\n") == encode(self.value):
            backups.keep(self.path, content, "opened")
            return ""
        kept = backups.keep(self.path, content, "hand-edited")
        if self.spoiled:
            return f"The file that could not be read is kept as {kept}"
        return f"Saving drops comments and layout, so your original is kept as {kept}"
