"""The Play and Sheet tabs."""

from tales_tui.tui.panes.pane import key
from tales_tui.tui.panes.play import PlayPane
from tales_tui.tui.panes.sheet import SheetPane
from tales_tui.tui.widgets.prose_rows import ProseRows
from tales_tui.tui.widgets.rows import Column, Rows


class HeroPlayPane(PlayPane):
    BINDINGS = [
        *PlayPane.BINDINGS,
        key(
            "d,delete", "remove", "remove", "Shed a Condition, cross off a name or remove a tracker"
        ),
        key("C", "condition", "Condition", "Take a Condition"),
        key("E", "end", "end challenge", "End the challenge"),
        key("R", "time", "rest", "Rest, or begin a new session or quest"),
        key("F", "refill", "refill", "Refill the selected tracker"),
        key("v", "edge", help="Switch between normal, increased and decreased rolls"),
        key("a", "add", help="Add a tracker from the story"),
        key("M", "open", help="Open the selected minion"),
        key("b", "phase", help="Begin play, or go back to building"),
    ]
    COLUMNS = [
        [Column(), Column(12, right=True, marks=True)],
        [Column(), Column(10, right=True), Column(4, right=True), Column(4, right=True)],
        [],
    ]

    def list_type(self, number: int) -> type[Rows]:
        return ProseRows if number == len(self.view.lists) - 1 else Rows


class HeroSheetPane(SheetPane):
    BINDINGS = [
        *SheetPane.BINDINGS,
        key("h", "rules", "house rules", "Edit this sheet's house rules"),
    ]
