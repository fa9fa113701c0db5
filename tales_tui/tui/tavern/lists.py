"""The Stats, ledger and Minions tabs."""

from tales_tui.tui.panes.lists import LedgerPane, OneList
from tales_tui.tui.panes.pane import LESS, MORE, key
from tales_tui.tui.widgets.rows import Column


class StatsPane(OneList):
    BINDINGS = [
        key(MORE, "more", "raise", "Raise a stat"),
        key(LESS, "less", "lower", "Lower a stat or, in play, retrain it"),
        key("p", "plan", "plan", "Put a purchase on a plan"),
        key("enter", "choose", "what next", "Go to what is still to do"),
    ]
    COLUMNS = [
        [
            Column(8),
            Column(7),
            Column(3, right=True),
            Column(6, right=True),
            Column(11, right=True, role="more"),
            Column(11, right=True, role="less"),
            Column(11, right=True, needs=64),
            Column(9, right=True, needs=72),
        ],
        [Column(), Column(10, right=True)],
    ]


class TreasurePane(LedgerPane):
    BINDINGS = [
        key("a", "add", "gain", "Record an award of XP or Treasure"),
        key("s", "spend", "spend", "Spend Treasure"),
    ]
    COLUMNS = [[Column(10), Column(), Column(6, right=True), Column(8, right=True)]]


class MinionsPane(OneList):
    BINDINGS = [
        key("enter", "choose", "build", "Open a minion's stats and traits"),
        key("a", "add", "add", "Take on a minion"),
        key("e", "edit", "name and contract", "Edit a minion's name, contract or XP"),
        key(MORE, "more", "train", "Train a minion, if a trait lets you", "+"),
        key("d,delete", "remove", "dismiss", "Dismiss a minion"),
    ]
    COLUMNS = [[Column(), Column(20), Column(17), Column(14)]]
