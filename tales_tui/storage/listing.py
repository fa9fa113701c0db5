"""Which files a folder holds, and whether one has changed."""

import os
from pathlib import Path

from tales_tui.core.errors import Unreadable


def toml_files(folder: Path) -> list[Path]:
    try:
        names = [entry.name for entry in os.scandir(folder) if not entry.is_dir()]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise Unreadable(folder, f"{error.strerror}.") from None
    wanted = (name for name in names if name.lower().endswith(".toml") and name[0] != ".")
    return [folder / name for name in sorted(wanted, key=str.casefold)]


def stamp(path: Path) -> object:
    """Differs once the file has changed. None if it is not there."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
