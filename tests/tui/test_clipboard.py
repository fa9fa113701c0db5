"""Copying, with stand-ins for pyperclip and tmux. No real clipboard is touched."""

import os
from types import SimpleNamespace

import pytest

from tales_tui.tui import clipboard
from tests.support.heroes import ione
from tests.support.pilots import playing

TEXT = "Иона\n伊欧妮\n"
WORKING = """
from pathlib import Path
def copy(text): Path("clipboard").write_bytes(text.encode())
def paste(): return Path("clipboard").read_bytes().decode().replace("\\n", "\\r\\n")
"""
FAILING = {
    "has no tool": "def copy(text): print('noise'); raise RuntimeError",
    "fails silently": "def copy(text): pass\ndef paste(): return 'older text'",
    "hangs": "import threading\ndef copy(text): threading.Event().wait()",
}
TMUX = """#!/bin/sh
case "$*" in
    "load-buffer $LOADS_WITH") cat > buffer ;;
    "show-environment SSH_CONNECTION") echo "$ATTACHED_BY" ;;
    *) exit 1 ;;
esac
"""


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("TMUX", "SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "stand-ins").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "stand-ins"))
    file = tmp_path / "stand-ins" / "pyperclip.py"
    file.write_text(WORKING)
    return file


@pytest.fixture
def app():
    sent = []
    return SimpleNamespace(is_headless=False, copy_to_clipboard=sent.append, sent=sent)


async def test_a_copy_that_reads_back_is_known(app, tmp_path):
    assert await clipboard.copy(app, TEXT)
    assert (tmp_path / "clipboard").read_bytes() == TEXT.encode() and app.sent == [TEXT]


@pytest.mark.parametrize("how", FAILING)
async def test_a_failing_library_claims_nothing_and_prints_nothing(
    app, library, monkeypatch, capfd, how
):
    library.write_text(FAILING[how])
    if how == "hangs":
        monkeypatch.setattr(clipboard, "_SECONDS_TO_WAIT", 0.2)
    assert not await clipboard.copy(app, TEXT)
    assert app.sent == [TEXT] and capfd.readouterr() == ("", "")


async def test_over_ssh_the_far_clipboard_is_left_alone(app, tmp_path, monkeypatch):
    monkeypatch.setenv("SSH_TTY", "/dev/pts/1")
    assert not await clipboard.copy(app, TEXT)
    assert app.sent == [TEXT] and not (tmp_path / "clipboard").exists()


@pytest.mark.skipif(os.name == "nt", reason="needs sh")
@pytest.mark.parametrize(
    ("loads_with", "attached_by", "known"),
    [("-w -", "-SSH_CONNECTION", True), ("-", "SSH_CONNECTION=far", False)],
    ids=["new tmux at the desk", "old tmux from afar"],
)
async def test_tmux_gets_the_text(
    app, library, tmp_path, monkeypatch, loads_with, attached_by, known
):
    library.with_name("tmux").write_text(TMUX)
    library.with_name("tmux").chmod(0o755)
    monkeypatch.setenv("PATH", str(library.parent), prepend=os.pathsep)
    for name, value in {"TMUX": "x", "LOADS_WITH": loads_with, "ATTACHED_BY": attached_by}.items():
        monkeypatch.setenv(name, value)
    assert await clipboard.copy(app, TEXT) is known
    assert (tmp_path / "buffer").read_bytes() == TEXT.encode()
    assert "tmux" in clipboard.what_was_tried()


async def test_the_dialog_says_copied_only_when_it_is_known(folder, tmp_path, monkeypatch):
    async def succeed(app, text):
        return True

    async with playing(folder, ione()) as player:
        await player.press("x", "c")
        assert player.sees("Offered to the terminal") and player.sees("press enter to save a file")
        assert not player.sees("Copied") and not (tmp_path / "clipboard").exists()
        monkeypatch.setattr(clipboard, "copy", succeed)
        await player.press("c")
        assert player.sees("✓ Copied")
