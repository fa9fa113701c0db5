"""Hearing, on each system, that the window is closing or that the program must end."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from threading import Event
from typing import Any

from textual.app import App

_CTRL_C, _CTRL_BREAK = 0, 1  # the other console events are close, log off and shut down
_SECONDS_TO_RESCUE = 4.5  # Windows ends the process after five
_console_handlers: list[object] = []  # Windows holds only their addresses


def rescue_on_close(app: App[Any], rescue: Callable[[], None]) -> None:
    """Have `rescue` run on the app's own loop before the end. Call this from the running app."""
    if sys.platform == "win32":
        _watch_console(app, rescue)
    else:
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGHUP, _hang_up, rescue, signal.SIGHUP)
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, _leave, app, rescue, number)


def _leave(app: App[Any], rescue: Callable[[], None], number: int) -> None:
    try:
        rescue()
    finally:
        app.exit(return_code=128 + number)


def _hang_up(rescue: Callable[[], None], number: int) -> None:
    try:
        rescue()
    finally:
        # The terminal has gone, and tidying it up would wait on it for ever.
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)


def _watch_console(app: App[Any], rescue: Callable[[], None]) -> None:
    import ctypes

    loop, context, rescued = asyncio.get_running_loop(), copy_context(), Event()

    def rescue_and_tell() -> None:
        try:
            rescue()
        finally:
            rescued.set()

    def handle(event: int) -> bool:
        """Windows calls this on a thread of its own, and after a close it ends us on return."""
        with suppress(RuntimeError):  # the loop is closed, so the app has ended already
            if event in (_CTRL_C, _CTRL_BREAK):
                loop.call_soon_threadsafe(_leave, app, rescue, signal.SIGINT, context=context)
                return True
            loop.call_soon_threadsafe(rescue_and_tell, context=context)
            rescued.wait(_SECONDS_TO_RESCUE)
        return False

    windows: Any = ctypes  # these names exist only there
    handler = windows.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
    _console_handlers.append(handler)
    windows.windll.kernel32.SetConsoleCtrlHandler(handler, True)
