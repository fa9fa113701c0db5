"""The end of the window. Windows is simulated: its handler is called on a thread, as it does."""

import asyncio
import ctypes
import os
import signal
import sys
from types import SimpleNamespace

import pytest

from tales_tui.tui import closing
from tests.support.files import saved
from tests.support.heroes import ione
from tests.support.pilots import playing

CTRL_BREAK, CTRL_CLOSE = 1, 2


@pytest.fixture
def console(monkeypatch):
    """The handlers that Windows has been given."""
    handlers = []
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, add: handlers.append(handler))
    monkeypatch.setattr(closing, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    monkeypatch.setattr(closing, "_SECONDS_TO_RESCUE", 60)
    return handlers


async def test_typing_is_on_disk_before_windows_ends_the_process(folder, console):
    path = saved(folder, ione())

    def close_the_window():
        console[0](CTRL_CLOSE)
        return folder.open_sheet(path).value

    async with playing(folder, path=path) as player:
        closing.rescue_on_close(player.app, player.app.rescue_everything)
        await player.press("6", "e", "tab", ["Typed in haste"])
        hero = await asyncio.get_running_loop().run_in_executor(None, close_the_window)
    assert hero.player == "Typed in haste"


async def test_ctrl_break_rescues_and_lets_the_app_put_the_console_back(folder, console):
    rescues = []
    async with playing(folder) as player:
        closing.rescue_on_close(player.app, lambda: rescues.append("once"))
        assert await asyncio.to_thread(console[0], CTRL_BREAK)
    assert (rescues, player.app.return_code) == (["once"], 130)


@pytest.mark.skipif(os.name == "nt", reason="needs signals and a pseudo-terminal")
def test_an_interrupt_from_outside_keeps_the_typing(folder):
    from tests.support.terminal import Terminal

    path = saved(folder, ione())
    with Terminal(sys.executable, "-m", "tales_tui", "edit", path) as terminal:
        terminal.wait_for("Brawn")
        terminal.type("6e\tTyped in haste", until="Typed in haste")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.exit_status() == 130
    assert folder.open_sheet(path).value.player == "Typed in haste"
