"""One screen for a turn: the character at the left, rolls and abilities at the right."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from tales_tui.tui.panes.lists import Stacked
from tales_tui.tui.panes.pane import LESS, MORE, key


class PlayPane(Stacked):
    """Its view has up to three lists, and the roll log as its summary."""

    BINDINGS = [
        key(MORE, "more", "mark", "Mark a box, or clear one", "+/-"),
        key(LESS, "less"),
        key("enter", "choose", help="Roll or do what is selected"),
        key("r", "roll", "roll", "Roll, or type dice rolled elsewhere"),
        key("y", "line", help="Copy the selected roll for Roll20, Foundry or a dice bot"),
        key("L", "log", help="The latest rolls"),
    ]

    def right_side(self) -> list[Widget]:
        """A game whose rolls can be searched puts the search box around them."""
        return [*self.lists[1:]]

    def compose(self) -> ComposeResult:
        self.detail.set_classes("line about")
        right = Vertical(*self.right_side(), id="right")
        yield Horizontal(self.lists[0], right, classes="split")
        yield self.detail
        if self.view.summary.lines:
            yield self.summary

    def action_side(self, step: int) -> None:
        """A list with nothing to select is passed over."""
        ahead = self.lists[self.active + 1 :] if step > 0 else self.lists[: self.active][::-1]
        if found := next((rows for rows in ahead if rows.selected is not None), None):
            self.screen.set_focus(found)
