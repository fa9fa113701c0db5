"""What covers every screen while the window is too small to use."""

from typing import Any

from textual.screen import Screen

from tales_tui.tui.styles import MUTED, lines

SMALLEST = 60, 20


def fits(width: int, height: int) -> bool:
    return width >= SMALLEST[0] and height >= SMALLEST[1]


class TooSmall(Screen[None]):
    DEFAULT_CSS = "TooSmall { content-align: center middle; text-align: center; }"

    def render(self) -> Any:
        needed = f"It needs {SMALLEST[0]} by {SMALLEST[1]}. ctrl+q quits."
        return lines("Make the window larger", (needed, MUTED))
