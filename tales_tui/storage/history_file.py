"""Where a sheet's history is kept, and adding to it."""

import errno
import os
import stat
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tales_tui.core.errors import cause_of
from tales_tui.core.model import Character
from tales_tui.storage import disk
from tales_tui.storage.encoding import encode
from tales_tui.storage.history_lines import (
    ENDING_BYTES,
    Record,
    last_in,
    records_in,
    written,
)
from tales_tui.storage.patches import between
from tales_tui.storage.places import history_path
from tales_tui.storage.reading import MAX_FILE_BYTES
from tales_tui.storage.sums import crc_of
from tales_tui.storage.writing import write_atomically

MAX_BYTES = 4 * 2**20
"""A history may take this, and twice its sheet's size. It is then cut to half of this."""
_CAREFULLY = sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class Version(NamedTuple):
    value: Character
    content: disk.Parts


def _sum_of(content: disk.Parts) -> str:
    return f"{crc_of(content):08x}"


def history_of(sheet: Path) -> Path:
    return history_path(disk.real(sheet))


def _opened(path: Path, flags: int, mode: int = disk.PRIVATE) -> BinaryIO:
    descriptor = os.open(path, flags | _CAREFULLY, mode)
    if not stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.close(descriptor)
        raise OSError(errno.EINVAL, "not a file")
    return os.fdopen(descriptor, "r+b" if flags & os.O_RDWR else "rb")


def _last_bytes(file: BinaryIO, count: int) -> bytes:
    file.seek(max(file.seek(0, os.SEEK_END) - count, 0))
    return file.read(count)


def _content(path: Path) -> bytes:
    with suppress(OSError), _opened(path, os.O_RDONLY) as file:
        return _last_bytes(file, MAX_BYTES + 4 * MAX_FILE_BYTES)
    return b""


def fault(sheet: Path) -> str:
    """Why the history can't be read, if it is there and can't."""
    try:
        _opened(history_of(sheet), os.O_RDONLY).close()
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        return f"The history can't be read: {cause_of(error)}, at {history_of(sheet)}."
    return ""


def read(sheet: Path) -> list[Record]:
    return [*records_in(_content(history_of(sheet)))]


def add(
    sheet: Path,
    old: Version | None,
    new: Version,
    text: str,
    undoes: int | None = None,
    shared: bool = False,
) -> int | None:
    """Note a save, under its lock, and return the id. Raises OSError.

    With no `old`, the history starts afresh.
    """
    if old and type(old.value) is not type(new.value):
        old = None
    patches = tuple(between(old.value, new.value)) if old else ()
    if old and not patches:
        return None
    path, mode = history_of(sheet), disk.mode_of(sheet) or disk.PRIVATE
    now = datetime.now().astimezone()
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True)
    if old is None:
        disk.remove(path)
    with _opened(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, mode) as file:
        if stat.S_IMODE(os.fstat(file.fileno()).st_mode) != mode:
            with suppress(OSError):  # a drive without permissions
                path.chmod(mode)
        lines, last, last_sum = _ending(file, path)
        if old and _sum_of(old.content) != last_sum:
            last += 1
            whole = encode(old.value).decode()
            lines += written(Record(last, now, "", _sum_of(old.content), sheet=whole))
        record = Record(
            last + 1, now, text, _sum_of(new.content), patches, undoes=undoes, shared=shared
        )
        if old is None:
            record = record._replace(sheet=b"".join(new.content).decode())
        file.write(lines + written(record))
        file.flush()
        size = file.tell()
    if size > MAX_BYTES + 2 * sum(map(len, new.content)):
        _trim(path, sheet, mode)
    return record.id


def note_move(sheet: Path, old_name: str) -> None:
    """So that undoing the latest change can give the file its old name. Call it under the lock."""
    path = history_of(sheet)
    with suppress(OSError), _opened(path, os.O_RDWR | os.O_APPEND) as file:
        start, last, last_sum = _ending(file, path)
        if last:
            now, moved = datetime.now().astimezone(), (old_name, sheet.name)
            file.write(start + written(Record(last, now, "", last_sum, moved=moved)))


def _ending(file: BinaryIO, path: Path) -> tuple[bytes, int, str]:
    """What has to be written to start a new line, then the last id and the last sum."""
    ending = _last_bytes(file, ENDING_BYTES)
    if last := last_in(ending):
        return b"", *last
    whole = [*records_in(_content(path))] if ending else []
    start = b"\n" if ending else b""
    return (start, whole[-1].id, whole[-1].sum) if whole else (start, 0, "")


def _trim(path: Path, sheet: Path, mode: int) -> None:
    """The oldest lines give way to the sheet as they left it."""
    from tales_tui.storage.timeline import START, replayed

    content = _content(path)
    cut = content.find(b"\n", max(len(content) - MAX_BYTES // 2, 0)) + 1
    dropped = [*records_in(content[:cut])]
    first = b""
    if then := replayed(dropped, sheet)[1]:
        last = dropped[-1]
        first = written(Record(last.id, last.when, START, last.sum, sheet=encode(then).decode()))
    write_atomically(path, first + content[cut:], mode)


def move(history: Path, to: Path) -> None:
    """What was at `to` belongs to another sheet, so it goes even if nothing takes its place."""
    if history != to:
        with suppress(OSError):
            disk.remove(to)
            if history.exists():
                disk.make_folder(to.parent)
                disk.replace(history, to)
