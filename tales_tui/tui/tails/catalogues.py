"""The two tabs of cards, and the Play tab."""

from textual.binding import Binding

from tales_tui.tui.panes.catalogue import CataloguePane, TwoLists
from tales_tui.tui.panes.pane import LESS, MORE, key
from tales_tui.tui.widgets.rows import Column


class CardsPane(CataloguePane):
    COLUMNS = [[Column(), Column(9, right=True)], [Column(), Column(20)]]


class PackPane(CardsPane):
    BINDINGS = [
        key(MORE, "more", "count", "Get more of some gear, or use some up", "+/-"),
        key(LESS, "less"),
    ]


class VerbsPane(TwoLists):
    BINDINGS = [
        key("enter", "choose", "go", "Roll or do what is selected"),
        Binding("slash", "search", "verb", tooltip="Type a verb to roll"),
        key("r", "roll", "own dice", "Roll with dice that you type in"),
        key("h", "hit", "hit", "Take a hit, in its two steps"),
        key("H", "heal", "heal", "Heal"),
        key(MORE, "more", "change", "Change HP, Specks or the DC", "+/-"),
        key(LESS, "less"),
        key("v", "edge", "advantage", "Switch advantage and disadvantage"),
        key("f", "friend", help="A friend helps, when you are Overwhelmed"),
    ]
    PLACEHOLDER = "/ to type a verb"
    COLUMNS = [
        [Column(), Column(16, right=True, marks=True)],
        [Column(), Column(7, needs=42), Column(9), Column(12)],
    ]
