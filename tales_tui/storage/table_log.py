"""The table's log: a file that is only added to, one entry a line, by any number of processes."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tales_tui.core.table import Hidden
from tales_tui.storage import disk
from tales_tui.storage.places import table_log_path
from tales_tui.storage.writing import write_atomically

MAX_BYTES = 4 * 2**20
"""A longer log loses its older half."""


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Touched(_Part):
    """A change to a sheet, as its own history knows it."""

    file: str
    """From the folder, or else a whole path."""
    name: str
    change: int | None = None
    """None if the history could not be written."""
    words: str = ""
    award: dict[str, Any] | None = None
    """As the GM's record of approvals has it."""


class Entry(_Part):
    id: str = Field(default_factory=lambda: os.urandom(6).hex())
    when: datetime = Field(default_factory=lambda: datetime.now().astimezone())
    kind: Literal["step", "roll", "undo", "redo", "kept", "moved"] = "step"
    """A step is done at the table, and can be undone there. A roll comes from outside, and can't.
    An undo or a redo reverses its target, and "kept" lets it stand. "moved" renames a file."""
    target: str = ""

    who: str = ""
    text: str = ""
    public: str | None = None
    """What a post says, where that is not the text. Empty for what only the GM is told."""
    veiled: str = ""
    """What a post says while the numbers of one of its foes are hidden."""
    foes: dict[str, Hidden] = {}
    """Those that it names, and how hidden each was then."""
    gone: dict[str, Hidden] = {}
    """Those that it took off the table."""
    renames: bool = False
    """Whether its foes are one, under an old name and a new."""
    faces: tuple[int, ...] = ()
    typed: bool = False
    ends_round: int | None = None
    hides: dict[str, bool] = {}
    """The entries that it hides or shows."""

    patches: tuple[tuple[tuple[Any, ...], Any, Any], ...] = ()
    """To table.toml."""
    sheets: tuple[Touched, ...] = ()


def add(folder: Path, entry: Entry, held: bool = False) -> None:
    """`held` says that the caller has the folder's lock. Raises OSError."""
    from tales_tui.storage.locks import locked

    path = table_log_path(folder)
    # A line break first, so that a line which was cut off spoils no other.
    line = f"\n{entry.model_dump_json(exclude_defaults=True)}\n".encode()
    with locked([] if held else [disk.real(folder)]):
        with path.open("ab") as file:
            file.write(line)
            size = file.tell()
        if size > MAX_BYTES + 2 * len(line):
            newer = path.read_bytes()[-(MAX_BYTES // 2 + len(line)) :]
            write_atomically(path, newer.partition(b"\n")[2], disk.mode_of(path))


class Reader:
    """Reads each line once."""

    def __init__(self, folder: Path) -> None:
        self._path = table_log_path(folder)
        self._head, self._read = b"", 0

    def more(self) -> tuple[list[Entry], bool]:
        """The entries since the last call, and whether they replace all that came before."""
        try:
            with self._path.open("rb") as file:
                head = file.read(32)  # it holds the first entry's id
                afresh = head != self._head or file.seek(0, os.SEEK_END) < self._read
                start = file.seek(0 if afresh else self._read)
                lines, end, _ = file.read().rpartition(b"\n")
        except OSError:
            head, afresh, start, lines, end = b"", True, 0, b"", b""
        self._head, self._read = head, start + len(lines + end)
        entries = []
        for line in filter(None, lines.split(b"\n")):
            with suppress(ValidationError):
                entries.append(Entry.model_validate_json(line))
        return entries, afresh
