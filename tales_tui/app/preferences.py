"""What one user has chosen for themselves, such as a theme."""

from contextlib import suppress
from pathlib import Path

import platformdirs

from tales_tui.storage.writing import write_atomically


def _file(name: str) -> Path:
    return platformdirs.user_config_path("tales-tui", appauthor=False) / name


def recall(name: str) -> str:
    with suppress(OSError, ValueError):
        return _file(name).read_text("utf-8", "surrogateescape").strip()
    return ""


def remember(name: str, value: str) -> None:
    with suppress(OSError):  # the choice still holds for this run
        write_atomically(_file(name), value.encode(errors="surrogateescape"))
