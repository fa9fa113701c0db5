"""Holding off other copies of tales between looking at a file and replacing it."""

import errno
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tales_tui.storage import disk
from tales_tui.storage.places import HIDDEN

PATIENCE_SECONDS = 3.0
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)


def folders_of(path: Path) -> set[Path]:
    """A link and its file can each be reached from a folder of their own."""
    return {disk.real(path.parent), disk.real(path).parent}


@contextmanager
def locked(folders: Iterable[Path]) -> Iterator[None]:
    """Raises OSError."""
    # One lock for a folder however it is spelled, and in one order so that none waits for ever.
    distinct = {}
    for folder in sorted(folders):
        disk.make_folder(folder / HIDDEN)
        status = folder.stat()
        distinct[(status.st_dev, status.st_ino) if status.st_ino else folder] = folder
    with ExitStack() as held:
        for folder in distinct.values():
            _lock(folder, held)
        yield


def _lock(folder: Path, held: ExitStack) -> None:
    from filelock import FileLock, Timeout  # slow to import, and reading never needs it

    try:
        with warnings.catch_warnings():
            # Its fallback for a drive without locks takes our lock file for one that is held.
            warnings.filterwarnings("error", "flock not supported")
            held.enter_context(FileLock(folder / HIDDEN / "lock", timeout=PATIENCE_SECONDS))
    except Timeout:
        raise OSError(errno.EBUSY, "another copy of tales is busy in this folder") from None
    except (NotImplementedError, UserWarning):
        pass  # saving without a lock is better than not saving
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
