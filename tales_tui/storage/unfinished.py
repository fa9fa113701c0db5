"""Typing that has not gone into any sheet yet."""

from contextlib import suppress
from pathlib import Path

from tales_tui.storage import disk
from tales_tui.storage.places import HIDDEN, user_folder
from tales_tui.storage.writing import unused_path, write_atomically


def _path(about: Path, part: str) -> Path:
    return about.parent / HIDDEN / "unfinished" / f"{about.name}.{part}.json"


def keep(about: Path, part: str, content: bytes) -> bool:
    """Privately, since it may hold private notes."""
    with suppress(OSError):
        write_atomically(_path(about, part), content, disk.PRIVATE)
        return True
    return False


def kept(about: Path, part: str) -> bytes:
    with suppress(OSError):
        return _path(about, part).read_bytes()
    return b""


def forget(about: Path, part: str) -> None:
    with suppress(OSError):
        _path(about, part).unlink()


def keep_as_text(folder: Path, text: str) -> Path | None:
    """When it can't be kept otherwise: in the folder or, failing that, in the user's own."""
    for place in (folder, user_folder()):
        with suppress(OSError):
            path = unused_path(place, "unfinished-typing", ".txt")
            write_atomically(path, text.encode(errors="replace"), disk.PRIVATE)
            return path
    return None
