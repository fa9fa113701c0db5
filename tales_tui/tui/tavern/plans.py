"""The Plans tab."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from tales_tui.tui.panes.pane import Pane, key
from tales_tui.tui.widgets.rows import Column


class PlansPane(Pane):
    BINDINGS = [
        key("enter", "choose", "choose", "Take a step, or act on a plan"),
        key("d,delete", "remove", "remove", "Take a step off its plan, or throw a plan away"),
        key("K,left_square_bracket", "earlier", "order", "Move a step earlier or later", "K/J"),
        key("J,right_square_bracket", "later"),
        key("V", "versus", "versus", "Set the selected plan against another"),
        key("a", "add", "new plan", "Start another plan"),
        key("p", "plan", help="Put a purchase on a plan"),
        key("e", "edit", help="Rename a plan"),
    ]
    COLUMNS = [
        [Column(), Column(6, right=True), Column(6, right=True)],
        [Column(), Column(12), Column(12)],
    ]

    def compose(self) -> ComposeResult:
        yield from (Horizontal(*self.lists, classes="split"), self.detail)
