"""Small steps on the disk, made to last through a power cut."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from tales_tui.storage.windows import patiently

PRIVATE = 0o600
_CHUNK = 64 * 1024

Parts = tuple[bytes, ...]
"""A file's content, not joined: copying a big sheet would be much of the cost of its save."""


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a link to itself


def is_there(path: Path) -> bool:
    """True also of a file that can't be looked at, so that it is not taken for a free name."""
    try:
        path.stat()
    except OSError as error:
        return not isinstance(error, FileNotFoundError | NotADirectoryError)
    return True


def mode_of(path: Path) -> int | None:
    try:
        return stat.S_IMODE(path.stat().st_mode)
    except OSError:
        return None


def holds(path: Path, parts: Parts) -> bool:
    """Compared a piece at a time, which is quicker than reading a big file into fresh memory."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode) or status.st_size != sum(map(len, parts)):
            return False
        with path.open("rb", buffering=0) as file:
            for part in parts:
                place = 0
                while place < len(part):
                    piece = file.read(min(_CHUNK, len(part) - place))
                    if not (piece and part.startswith(piece, place)):
                        return False
                    place += len(piece)
    except OSError:
        return False
    return True


def flush_folder(folder: Path) -> None:
    """A file's new name is on the disk only once its folder is."""
    with suppress(OSError):  # Windows and some network drives can't
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def make_folder(folder: Path) -> None:
    if folder.is_dir():
        return
    missing = [folder, *(parent for parent in folder.parents if not parent.exists())]
    folder.mkdir(parents=True, exist_ok=True)
    for made in missing:
        flush_folder(made.parent)


def replace(source: Path, target: Path) -> None:
    patiently(lambda: source.replace(target))


def remove(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))
