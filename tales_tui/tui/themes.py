"""The tavern by firelight and by day, at each depth of colour, and which one the user chose."""

import os
from dataclasses import replace
from typing import Any

from rich.color import Color
from textual.app import App
from textual.theme import Theme

from tales_tui.app import preferences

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

# Left to round the colours above, Rich makes brown blood red and green grey. So each role has a
# numbered colour of its own:  dark and light of 256, then dark and light of 16.
_NUMBERED = {
    "primary": (179, 94, 3, 4),
    "secondary": (137, 95, 3, 4),
    "accent": (222, 52, 11, 4),
    "success": (107, 22, 10, 2),
    "warning": (221, 130, 11, 5),
    "error": (209, 124, 9, 1),
    "foreground": (253, 235, 15, 0),
    "background": (233, 231, 0, 15),
    "surface": (235, 230, 0, 15),
    "panel": (237, 187, 4, 7),
    "text-muted": (247, 241, 7, 8),
    "border-blurred": (240, 144, 8, 7),
    "scrollbar": (240, 144, 8, 7),
    # Textual would blend these from the others, and a blend rounds to anything.
    "text-disabled": (243, 245, 7, 8),
    "input-selection-background": (179, 94, 7, 4),
    "input-selection-foreground": (233, 231, 0, 15),
    "block-cursor-blurred-background": (238, 187, 0, 7),
}
# The VGA colours, which are what Rich rounds towards. The terminal shows its own for each.
_SIXTEEN = (
    *("#000000", "#aa0000", "#00aa00", "#aa5500", "#0000aa", "#aa00aa", "#00aaaa", "#aaaaaa"),
    *("#555555", "#ff5555", "#55ff55", "#ffff55", "#5555ff", "#ff55ff", "#55ffff", "#ffffff"),
)


def _numbered(theme: Theme, column: int) -> Theme:
    """The theme in colours that Rich rounds back to exactly those numbers."""
    colours: dict[str, Any] = {role: _hex(numbers[column]) for role, numbers in _NUMBERED.items()}
    variables = {role: colours.pop(role) for role in _NUMBERED if not hasattr(theme, role)}
    return replace(theme, variables=variables, **colours)


def _hex(number: int) -> str:
    if number < 16:
        return _SIXTEEN[number]
    if number > 231:  # Rich takes the greys for 25 even steps
        return "#" + f"{round((number - 231) * 255 / 25):02x}" * 3
    return Color.from_ansi(number).get_truecolor().hex


def install(app: App[Any]) -> None:
    """Give the app both themes in full colour, and wear the one that the user chose."""
    app.register_theme(DARK)
    app.register_theme(LIGHT)
    chosen = _chosen_theme()
    # Textual starts with the name in TEXTUAL_THEME but its own colours, and would see no change.
    app.set_reactive(App.theme, "textual-dark")
    app.theme = chosen if chosen in app.available_themes else DARK.name


def fit_to_terminal(app: App[Any]) -> None:
    """Swap in the themes for a terminal with fewer colours. Call this before the app runs."""
    column = {"256": 0, "standard": 2, "windows": 2}.get(app.console.color_system or "")
    if column is not None:
        app.register_theme(_numbered(DARK, column))
        app.register_theme(_numbered(LIGHT, column + 1))


def _chosen_theme() -> str:
    return os.environ.get("TEXTUAL_THEME") or preferences.recall("theme") or DARK.name


def remember_theme(name: str) -> None:
    preferences.remember("theme", name)
