"""The Traits and Items tabs."""

from textual.binding import Binding

from tales_tui.tui.panes.catalogue import TwoLists
from tales_tui.tui.panes.pane import MORE, key
from tales_tui.tui.widgets.rows import Column

_CHOOSE = key("enter", "choose", "choose", "Buy a trait, or act on what you own")
_REMOVE = key("d,delete", "remove", "remove", "Remove what is selected")
_PLAN = key("p", "plan", "plan", "Put a purchase on a plan")
_BROWSING = [
    key("c", "category", "category", "Show one category"),
    key("f", "affordable", "affordable", "Show only what you can afford"),
    key("w", "write", "write own", "Write a trait of your own"),
    key("g", "free", help="Gain a trait free, for a while or as a gift"),
]


class TraitsPane(TwoLists):
    BINDINGS = [
        _CHOOSE,
        Binding("slash", "search", "search", tooltip="Search the catalogue"),
        key("escape", "all", "all traits"),
        _REMOVE,
        key("X", "total", "XP total", "Set a monster's XP total"),
        key("t", "theme", "themes", "Browse by theme"),
        key("l", "like", "like this", "Show traits like the selected one"),
        _PLAN,
        key(MORE, "more", "upgrade", "Upgrade a trait"),
        key("a", "add"),
        *_BROWSING,
    ]
    COLUMNS = [
        [Column(), Column(6, right=True)],
        [Column(), Column(10, needs=46, grows=4), Column(11), Column(7, right=True)],
    ]


class ItemsPane(TwoLists):
    BINDINGS = [
        key("o", "gear", "common gear", "Pick common gear"),
        key("a", "add", "add item", "Add an item"),
        Binding("slash", "search", "add trait", tooltip="Search for a trait for the selected item"),
        key("e", "edit", help="Edit an item"),
        _CHOOSE,
        _REMOVE,
        _PLAN,
        *_BROWSING,
    ]
    COLUMNS = [
        [Column(), Column(4), Column(5, right=True)],
        [Column(), Column(1, needs=999), Column(11), Column(6, right=True)],
    ]
