"""One open file: what it held when last seen, and saving that never destroys another's work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Generic, TypeVar

from tales_tui.core.errors import ChangedOnDisk, SaveFailed, Unreadable
from tales_tui.core.model import Frozen
from tales_tui.storage import backups
from tales_tui.storage.encoding import encode
from tales_tui.storage.reading import MAX_FILE_BYTES, read_bytes
from tales_tui.storage.writing import write_atomically

M = TypeVar("M", bound=Frozen)
Decoder = Callable[[bytes, Path], M]


class Document(Generic[M]):
    def __init__(self, path: Path, value: M, decode: Decoder[M], seen: bytes | None = None) -> None:
        """Without `seen`, the file is not there yet."""
        self.path = path
        self.value = value
        """What the file held when it was last read or saved."""
        self.decode = decode
        self._seen = seen
        self._backed_up = seen is None

    @classmethod
    def open(cls, path: Path, decode: Decoder[M]) -> "Document[M]":
        raw = read_bytes(path)
        return cls(path, decode(raw, path), decode, raw)

    @property
    def on_disk(self) -> bool:
        return self._seen is not None

    def warm_up(self) -> None:
        """Do now the slow parts of a first save, so that the first edit does not wait for them."""
        import_module("filelock")
        encode(self.value)

    def save(self, value: M, *, over_outside_change: bool = False) -> str:
        """Write the value. Returns anything that the user should be told; raises `SaveFailed`."""
        content = encode(value)
        if len(content) > MAX_FILE_BYTES:
            raise SaveFailed(self.path, f"it would pass the limit of {MAX_FILE_BYTES >> 20} MiB")
        with self._locked():
            current = read_bytes(self.path) if self.path.exists() else None
            notice = self._back_up(current, over_outside_change)
            write_atomically(self.path, content)
        self.value, self._seen, self._backed_up = value, content, True
        return notice

    def _back_up(self, current: bytes | None, over_outside_change: bool) -> str:
        if current is None:
            if self._seen is not None and not self._backed_up:
                self._keep_opened(self._seen)
            return "The file had gone, so it was written again." if self.on_disk else ""
        if current != self._seen:
            if not over_outside_change:
                raise ChangedOnDisk(self.path)
            return f"The other version is kept as {backups.keep(self.path, current, 'outside')}"
        return "" if self._backed_up else self._keep_opened(current)

    def _keep_opened(self, content: bytes) -> str:
        if content.replace(b"\r\n", b"\n") == encode(self.value):
            backups.keep(self.path, content, "opened")
            return ""
        kept = backups.keep(self.path, content, "hand-edited")
        return f"Saving drops comments and layout, so your original is kept as {kept}"

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Hold off other instances between looking at the file and replacing it."""
        from filelock import FileLock, Timeout  # slow to import, and reading never needs it

        hidden = self.path.parent / backups.HIDDEN
        try:
            hidden.mkdir(parents=True, exist_ok=True)
            with FileLock(hidden / "lock", timeout=3):
                yield
        except Timeout:
            raise SaveFailed(self.path, "another copy of tales is busy in this folder") from None
        except OSError as error:
            raise SaveFailed(self.path, error.strerror or str(error)) from None
        except Unreadable as error:
            raise SaveFailed(self.path, f"what is there now {error.cause.rstrip('.')}") from None
