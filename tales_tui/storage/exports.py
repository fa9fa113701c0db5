"""Writing an export: over another file only when asked, and over a sheet never."""

import os
from pathlib import Path

from tales_tui.core.errors import AlreadyThere, SaveFailed, Unreadable, cause_of
from tales_tui.storage import disk, windows
from tales_tui.storage.reading import decode_sheet, read_bytes
from tales_tui.storage.writing import write_atomically


def _is_a_sheet(path: Path) -> bool:
    # Any .toml may be one, even if it can't be read today.
    if any(name.lower().endswith(".toml") for name in (path.name, disk.real(path).name)):
        return True
    try:
        decode_sheet(read_bytes(path), path)
    except Unreadable:
        return False
    return True


def write_export(path: Path, content: bytes, *, overwrite: bool = False) -> None:
    if objection := windows.objection_to(path):
        raise SaveFailed(path, objection)
    try:
        if _is_a_sheet(path):
            raise SaveFailed(path, "an export never takes a sheet's place. Choose another name")
        if path.exists() and not path.is_file():
            raise SaveFailed(path, "it is a folder or a device")
        if os.path.lexists(path) and not overwrite:
            raise AlreadyThere(path)
        write_atomically(path, content)
    except OSError as error:
        raise SaveFailed(path, cause_of(error)) from None
