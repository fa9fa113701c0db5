"""The tavern by firelight and by day, and remembering which one the user chose."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs
from textual.theme import Theme

from tales_tui.storage.writing import write_atomically

DARK = Theme(
    name="tavern-dark",
    primary="#e0a458",
    secondary="#b9825a",
    accent="#f2c879",
    success="#9cc177",
    warning="#e8c05a",
    error="#ee8370",
    foreground="#eadfcb",
    background="#1e1713",
    surface="#2a201a",
    panel="#3a2c22",
    variables={"text-muted": "#a8977f", "border-blurred": "#5c4a3a", "scrollbar": "#5c4a3a"},
)
LIGHT = Theme(
    name="tavern-light",
    primary="#8f4a12",
    secondary="#8a6238",
    accent="#7a2e12",
    success="#3d6b21",
    warning="#80590a",
    error="#ad2a1c",
    foreground="#33261b",
    background="#f8f0df",
    surface="#f0e4cb",
    panel="#e3d2b0",
    dark=False,
    variables={"text-muted": "#74624c", "border-blurred": "#c2ac86", "scrollbar": "#c2ac86"},
)


def _choice_file() -> Path:
    return platformdirs.user_config_path("tales-tui", appauthor=False) / "theme"


def chosen_theme() -> str:
    with suppress(OSError, ValueError):
        return os.environ.get("TEXTUAL_THEME") or _choice_file().read_text("utf-8").strip()
    return DARK.name


def remember_theme(name: str) -> None:
    with suppress(OSError):  # the theme still changes for this run
        write_atomically(_choice_file(), name.encode())
