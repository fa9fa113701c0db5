"""A tab with what the character has at the left, and a list to search at the right."""

from textual.binding import Binding

from tales_tui.core.edits import C
from tales_tui.tui.pane import Pane
from tales_tui.tui.widgets.finder import Finder
from tales_tui.tui.widgets.rows import Rows


class BrowsingPane(Pane[C]):
    BINDINGS = [
        Binding("left", "side(False)", show=False),
        Binding("right", "side(True)", show=False),
    ]
    yours: Rows
    finder: Finder

    def announce_faults(self) -> None:
        """A broken pack would otherwise just be missing from the list."""
        for fault in self.library.faults:
            self.editor.announce(fault)

    def action_search(self) -> None:
        self.finder.search()

    def action_side(self, right: bool) -> None:
        self.screen.set_focus(self.finder.rows if right else self.yours)
