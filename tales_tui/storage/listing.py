"""Which files a folder holds, and whether one has changed."""

import os
from pathlib import Path

from tales_tui.core.errors import Unreadable


def toml_files(folder: Path, starting: tuple[str, ...] = ("",)) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            names = [e.name for e in entries if _is_toml(e, starting)]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise Unreadable(folder, f"{error.strerror}.") from None
    return [folder / name for name in sorted(names, key=str.casefold)]


def _is_toml(entry: os.DirEntry[str], starting: tuple[str, ...]) -> bool:
    name = entry.name.lower()
    if name[0] == "." or not (name.startswith(starting) and name.endswith(".toml")):
        return False
    try:
        return not entry.is_dir()
    except OSError:  # such as a link to itself. Reading it will say what is wrong
        return True


def stamp(path: Path) -> object:
    """Differs once the file has changed. None if it is not there."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
