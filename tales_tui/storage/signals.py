"""Ctrl+C, TERM and HUP, held back while a change to several files is under way."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_received: list[str] = []


def _note(number: int, frame: object) -> None:
    _received.append(signal.Signals(number).name)


@contextmanager
def held_signals() -> Iterator[list[str]]:
    """Yields the names of the signals that would have ended the program, as they arrive.

    They are not sent again, as a command ends by itself once it has said what happened. A signal
    that the program handles or ignores is left to it. One use may be inside another.
    """
    if threading.current_thread() is not threading.main_thread():
        yield []
        return
    numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    if _note not in map(signal.getsignal, numbers):
        _received.clear()
    with ExitStack() as restore:
        for number in numbers:
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                restore.callback(signal.signal, number, signal.signal(number, _note))
        yield _received
