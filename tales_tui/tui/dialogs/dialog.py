"""What every dialog has: a titled box over the screen, which esc closes and F1 explains."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen

from tales_tui.tui.widgets.keys import KeyBar
from tales_tui.tui.widgets.text import entitle

DRAFT_AFTER = 2.0
"""Seconds from typing to its draft."""


class Dialog(ModalScreen[None]):
    BINDINGS = [
        Binding("escape", "back", "close", tooltip="Close this, and change nothing"),
        Binding("f1", "app.dialog_help", show=False),
    ]

    def __init__(self, title: str, *, classes: str = "", help: str = "") -> None:
        super().__init__(classes=classes)
        self.heading, self.help_text = title, help

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            entitle(box, self.heading)
            yield from self.contents()
            yield KeyBar()

    def contents(self) -> ComposeResult:
        yield from ()

    def close(self) -> bool:
        """False if a quick second key or click has closed it already."""
        if self.app.screen is not self:
            return False
        self.dismiss()
        return True

    def action_back(self) -> None:
        self.close()

    def on_click(self, event: events.Click) -> None:
        """A click outside closes it, unless that would lose something typed."""
        outside = not self.query_one("#dialog").region.contains_point(event.screen_offset)
        # The second click of the two that opened it is not meant for it.
        if outside and event.chain == 1 and not self.draft():
            self.close()

    def wrap_up(self) -> None:
        """The program is ending: keep what was typed."""

    def draft(self) -> str:
        """What was typed, as plain text."""
        return ""
