"""A pane with boxes to mark and the last roll at the left, and what can be rolled at the right."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from tales_tui.tui.panes.pane import LESS, MORE, Pane, key


class PlayPane(Pane):
    BINDINGS = [
        key(MORE, "more", "mark", "Mark a box, or clear one", "+/-"),
        key(LESS, "less"),
        key("enter", "choose", help="Roll or do what is selected"),
        key("r", "roll", "roll", "Roll, or type dice rolled elsewhere"),
    ]

    def compose(self) -> ComposeResult:
        boxes, *others = self.lists
        yield Horizontal(Vertical(boxes, self.detail, id="left"), *others, classes="split")
