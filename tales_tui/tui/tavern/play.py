"""The Play and Sheet tabs."""

from tales_tui.tui.panes.pane import key
from tales_tui.tui.panes.play import PlayPane
from tales_tui.tui.panes.sheet import SheetPane
from tales_tui.tui.widgets.rows import Column


class HeroPlayPane(PlayPane):
    BINDINGS = [
        *PlayPane.BINDINGS,
        key("C", "condition", "Condition", "Take a Condition"),
        key("E", "end", "end challenge", "End the challenge"),
        key("a", "add", "add", "Add a defense or a counter from the story"),
        key("d,delete", "remove", "remove", "Shed a Condition or what you added"),
        key("b", "phase", help="Begin play, or go back to building"),
    ]
    COLUMNS = [
        [Column(), Column(14, right=True, marks=True)],
        [Column(10), Column(9), Column(9), Column(8)],
    ]


class HeroSheetPane(SheetPane):
    BINDINGS = [
        *SheetPane.BINDINGS,
        key("h", "rules", "house rules", "Edit this sheet's house rules"),
    ]
