"""Copying text by every way there is, since each fails somewhere and few say so."""

import asyncio
import os
import subprocess
import sys
from typing import Any

from textual.app import App

_SECONDS_TO_WAIT = 4

# pyperclip runs tools that can hang or print over the screen, so it gets a process of its own.
# It ignores their failures, so only reading the text back proves anything.
_COPY_AND_READ_BACK = """
import sys, time, pyperclip
text = sys.stdin.buffer.read().decode()
pyperclip.copy(text)
for pause in (0, 0.1, 0.3):  # xclip returns before it owns the clipboard
    time.sleep(pause)
    if pyperclip.paste().splitlines() == text.splitlines():
        sys.exit(0)
sys.exit(1)
"""


async def copy(app: App[Any], text: str) -> bool:
    """Whether the text is known to be on the user's clipboard. Await this in a worker."""
    app.copy_to_clipboard(text)  # OSC 52, to which a terminal gives no answer
    if app.is_headless:  # nobody is there, and the clipboard is not ours to change
        return False
    return await asyncio.to_thread(_copy_outside, text.encode(errors="replace"))


def what_was_tried() -> str:
    """What to say when `copy` can't tell."""
    through = "tmux and the terminal" if _in_tmux() else "the terminal"
    return f"Offered to {through}. It will paste if your terminal allows that."


def _copy_outside(text: bytes) -> bool:
    # By default tmux ignores OSC 52. With -w, from tmux 3.2, it sends its own to the terminal.
    if _in_tmux() and _run("tmux", "load-buffer", "-w", "-", text=text) is None:
        _run("tmux", "load-buffer", "-", text=text)
    if _over_ssh():  # this computer's clipboard is not the user's
        return False
    return _run(sys.executable, "-P", "-c", _COPY_AND_READ_BACK, text=text) is not None


def _in_tmux() -> bool:
    return bool(os.environ.get("TMUX"))


def _over_ssh() -> bool:
    if any(os.environ.get(name) for name in ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")):
        return True
    if not _in_tmux():
        return False
    # A session that began at the desk may since have been attached from afar.
    answer = _run("tmux", "show-environment", "SSH_CONNECTION") or b""
    return answer.startswith(b"SSH_CONNECTION=")


def _run(*command: str, text: bytes | None = None) -> bytes | None:
    """What the command printed, unless it was given text. None if it failed or took too long."""
    try:
        finished = subprocess.run(
            command,
            input=text or b"",
            # xclip stays behind to serve the text, and would hold a pipe open.
            stdout=subprocess.PIPE if text is None else subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # pbcopy garbles UTF-8 under any other locale.
            env={**os.environ, "LC_ALL": "en_US.UTF-8"} if sys.platform == "darwin" else None,
            start_new_session=True,  # so that the text outlives the terminal
            timeout=_SECONDS_TO_WAIT,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return finished.stdout or b""
