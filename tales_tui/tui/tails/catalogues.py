"""The two tabs of cards, and the Play tab."""

from textual.binding import Binding
from textual.widget import Widget

from tales_tui.tui.panes.catalogue import CataloguePane
from tales_tui.tui.panes.pane import LESS, MORE, key
from tales_tui.tui.panes.play import PlayPane
from tales_tui.tui.panes.searching import SearchPane
from tales_tui.tui.widgets.rows import Column


class CardsPane(CataloguePane):
    COLUMNS = [[Column(), Column(9, right=True)], [Column(), Column(20)]]


class PackPane(CardsPane):
    BINDINGS = [
        key(MORE, "more", "count", "Get more of some gear, or use some up", "+/-"),
        key(LESS, "less"),
    ]


class VerbsPane(PlayPane, SearchPane):
    BINDINGS = [
        key("enter", "choose", "go", "Roll or do what is selected"),
        Binding("slash", "search", "verb", tooltip="Type a verb to roll"),
        key("r", "roll", "own dice", "Roll with dice that you type in"),
        key("h", "hit", "hit", "Take a hit, in its two steps"),
        key("H", "heal", "heal", "Heal"),
        key(MORE, "more", "change", "Change HP, Specks or the DC", "+/-"),
        key(LESS, "less"),
        key("v", "edge", "advantage", "Switch advantage and disadvantage"),
        key("w", "reason", help="Say why you have advantage or disadvantage"),
        key("o", "stat", help="Choose the stat for a defensive roll"),
        key("C", "condition", help="Gain or shed a Condition"),
        key("d,delete", "remove", help="Shed the selected Condition"),
        key("f", "friend", help="A friend helps, when you are Overwhelmed"),
    ]
    FILTERED = 1
    PLACEHOLDER = "/ to type a verb"
    COLUMNS = [
        [Column(), Column(16, right=True, marks=True)],
        [Column(), Column(7, needs=42), Column(9), Column(12)],
        [Column()],
    ]

    def right_side(self) -> list[Widget]:
        return [self.finder, self.lists[2]]
