"""A pane with what the character has at the left, and a list to search at the right."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from tales_tui.tui.panes.pane import key
from tales_tui.tui.panes.searching import SearchPane


class TwoLists(SearchPane):
    def compose(self) -> ComposeResult:
        if self.view.summary.lines:
            yield self.summary
        yield Horizontal(self.lists[0], self.finder, classes="split")
        yield self.detail


class CataloguePane(TwoLists):
    """With the usual keys, for a game that names none."""

    BINDINGS = [
        key("enter", "choose", "choose", "Choose one, or act on one of yours"),
        key("a", "add", "type in", "Type in one of your own"),
        key("e", "edit", "edit", "Edit what is selected"),
        key("d,delete", "remove", "remove", "Remove what is selected"),
        Binding("slash", "search", "search", tooltip="Search what there is to choose from"),
    ]
