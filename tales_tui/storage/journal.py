"""The record of a change to several files, from which it can be taken back.

Each folder that the change touches has a copy in `.tales/journal/`, named `<tag>.begun`. The
change counts from the moment when the first folder's copy is renamed `<tag>.done`.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tales_tui.storage import disk, drafts
from tales_tui.storage.places import journal_folder
from tales_tui.storage.writing import write_atomically

BEGUN, DONE, WORD = ".begun", ".done", ".word"


class Entry(NamedTuple):
    name: str
    """The character's, or else the file's."""
    path: Path
    target: Path
    """The file that `path` links to, or itself."""
    before: bytes | None
    after: bytes


def files_in(folder: Path) -> list[Path]:
    try:
        return sorted(journal_folder(folder).iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []


def tidy_up(folder: Path) -> None:
    with suppress(OSError):
        journal_folder(folder).rmdir()


@dataclass(frozen=True)
class Journal:
    tag: str
    what: str
    entries: tuple[Entry, ...]

    @classmethod
    def read(cls, file: Path) -> "Journal":
        """Raises OSError, or ValueError if it is damaged."""
        folder = file.parents[2]
        try:
            data = json.loads(file.read_bytes())
            entries = tuple(
                Entry(
                    str(name),
                    Path(os.path.normpath(folder / path)),
                    Path(os.path.normpath(folder / target)),
                    None if before is None else before.encode(),
                    after.encode(),
                )
                for name, path, target, before, after in data["entries"]
            )
            if not entries or not all(entry.target.name for entry in entries):
                raise ValueError(file)
            return cls(file.stem, str(data["what"]), entries)
        except (TypeError, KeyError, AttributeError, RecursionError) as error:
            raise ValueError(file) from error

    @property
    def folders(self) -> list[Path]:
        paths = (path for entry in self.entries for path in (entry.path, entry.target))
        return list(dict.fromkeys(path.parent for path in paths))

    def draft(self, index: int) -> Path:
        return drafts.beside(self.entries[index].target, f"{self.tag}-{index}")

    def file(self, folder: Path, state: str) -> Path:
        return journal_folder(folder) / f"{self.tag}{state}"

    def known_in(self, folder: Path) -> bool:
        return any(os.path.lexists(self.file(folder, state)) for state in (BEGUN, DONE))

    @property
    def done(self) -> bool:
        return any(os.path.lexists(self.file(folder, DONE)) for folder in self.folders)

    def begin(self) -> None:
        # It holds every file's text, so it is as private as the most private of them.
        mode = 0o666
        for entry in self.entries:
            mode &= disk.mode_of(entry.target) or disk.PRIVATE
        for folder in self.folders:
            write_atomically(self.file(folder, BEGUN), self._encoded(folder), mode | disk.PRIVATE)

    def commit(self) -> None:
        for folder in self.folders:
            disk.flush_folder(folder)
        first = self.folders[0]
        disk.replace(self.file(first, BEGUN), self.file(first, DONE))
        disk.flush_folder(journal_folder(first))

    def forget(self) -> None:
        # The mark that it is done goes last, or the other copies would take the change back.
        for state in (BEGUN, DONE):
            for folder in self.folders:
                if os.path.lexists(file := self.file(folder, state)):
                    disk.remove(file)
                    disk.flush_folder(file.parent)
                    tidy_up(folder)

    def leave_word(self, message: str) -> None:
        """Have the next command say it."""
        with suppress(OSError):
            write_atomically(self.file(self.folders[0], WORD), message.encode(errors="replace"))

    def _encoded(self, folder: Path) -> bytes:
        entries = [
            (
                entry.name,
                _seen_from(folder, entry.path),
                _seen_from(folder, entry.target),
                None if entry.before is None else entry.before.decode(),
                entry.after.decode(),
            )
            for entry in self.entries
        ]
        return json.dumps({"what": self.what, "entries": entries}).encode()


def _seen_from(folder: Path, path: Path) -> str:
    """Relative, so that a folder that is moved or copied mends its own files."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another of Windows' drives
        return str(path)
