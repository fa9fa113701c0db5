"""The temporary file that holds new content until it takes the old file's place."""

import errno
import os
import re
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from tales_tui.storage import disk

_NAME = re.compile(r"\.tales-[0-9a-f-]+\.tmp")
_STALE_SECONDS = 60


def beside(target: Path, tag: str) -> Path:
    return target.with_name(f".tales-{tag}.tmp")


def write(draft: Path, target: Path, content: bytes | disk.Parts, mode: int | None = None) -> None:
    """Write and flush a draft with the mode of its target or, if that is not there, `mode`."""
    if (present := disk.mode_of(target)) is None:
        disk.make_folder(target.parent)
    elif os.access(target, os.W_OK):
        mode = present
    else:
        raise PermissionError(errno.EACCES, "The file is read-only", str(target))
    # Made with its mode, so that a private sheet is not open to others even for a moment.
    opener = partial(os.open, mode=0o666 if mode is None else mode)
    with open(draft, "xb", opener=opener) as file:
        if mode is not None:
            with suppress(OSError):  # a drive without permissions
                draft.chmod(mode)  # the umask may have narrowed it
        file.writelines([content] if isinstance(content, bytes) else content)
        file.flush()
        os.fsync(file.fileno())


def sweep(folder: Path, *, young_too: bool = False) -> None:
    """Remove what killed saves have left. A young draft may be another process's, still in use."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if _NAME.fullmatch(entry.name):
                with suppress(OSError):
                    if young_too or time.time() - entry.stat().st_mtime > _STALE_SECONDS:
                        Path(entry).unlink()
