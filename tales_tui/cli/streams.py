"""The standard streams, made safe to use however the shell left them."""

import errno
import io
import os
import sys
from typing import Any, TextIO

from tales_tui.cli.common import Failure

# Windows reports a pipe with no reader as EINVAL.
_READER_GONE = (errno.EPIPE, errno.ECONNRESET, errno.EINVAL)


class _Outlet(io.FileIO):
    """Drops what nobody is reading, so that the command finishes and gives its own status."""

    def __init__(self, stream: TextIO, holds_results: bool) -> None:
        super().__init__(stream.fileno(), "w", closefd=False)
        self._holds_results, self._broken = holds_results, False

    def write(self, data: Any) -> int:
        try:
            if not self._broken:
                return super().write(data)
        except OSError as error:
            self._broken = True  # or Python's last flush would complain a second time
            if self._holds_results and error.errno not in _READER_GONE:
                raise Failure(f"Output: {error.strerror}.") from None
        return len(data)


def prepare() -> None:
    """Call once, before anything is opened or printed."""
    # In this order each takes its own closed descriptor, which a sheet might otherwise get.
    sys.stdin = sys.stdin or _nowhere("r")
    sys.stdout = _output(sys.stdout or _nowhere("w"), holds_results=True)
    sys.stderr = _output(sys.stderr or _nowhere("w"), holds_results=False)
    if sys.stdout.isatty() and not sys.stderr.isatty():
        # Textual draws on this one. Messages still go to sys.stderr, where they were sent.
        sys.__stderr__ = sys.__stdout__  # type: ignore[misc]


def _nowhere(mode: str) -> Any:
    return open(os.open(os.devnull, os.O_RDWR), mode, encoding="utf-8", closefd=False)


def _output(stream: TextIO, holds_results: bool) -> TextIO:
    if not stream.isatty():
        stream = io.TextIOWrapper(io.BufferedWriter(_Outlet(stream, holds_results)), "utf-8")
    if isinstance(stream, io.TextIOWrapper):
        # Names come in every script, whatever the console's own code page.
        stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    return stream
