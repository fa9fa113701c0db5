"""The two tabs of cards, and the Play tab."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from tales_tui.tui.panes.catalogue import CataloguePane
from tales_tui.tui.panes.pane import LESS, MORE, key
from tales_tui.tui.panes.searching import SearchPane
from tales_tui.tui.widgets.rows import Column


class CardsPane(CataloguePane):
    COLUMNS = [[Column(), Column(9, right=True)], [Column(), Column(20)]]


class PackPane(CardsPane):
    BINDINGS = [
        key(MORE, "more", "count", "Get more of some gear, or use some up", "+/-"),
        key(LESS, "less"),
    ]


class VerbsPane(SearchPane):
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
        key("s", "stat", help="Choose the stat for a defensive roll"),
        key("c", "condition", help="Gain or shed a Condition"),
        key("d,delete", "remove", help="Shed the selected Condition"),
        key("L", "log", help="List the latest rolls"),
        key("f", "friend", help="A friend helps, when you are Overwhelmed"),
    ]
    PLACEHOLDER = "/ to type a verb"
    COLUMNS = [
        [Column(), Column(16, right=True, marks=True)],
        [Column()],
        [Column(), Column(7, needs=42), Column(9), Column(12)],
    ]

    def compose(self) -> ComposeResult:
        you, abilities, _ = self.lists
        yield Horizontal(you, Vertical(self.finder, abilities), classes="split")
        yield from (self.detail, self.summary)

    def action_side(self, step: int) -> None:
        """In the order in which they stand. The list to search has to be the view's last."""
        order = [0, 2, 1]
        if 0 <= (place := order.index(self.active) + step) < len(order):
            self.screen.set_focus(self.lists[order[place]])
