"""The Stats and Purse tabs."""

from tales_tui.tui.panes.lists import LedgerPane, OneList
from tales_tui.tui.panes.pane import LESS, MORE, key
from tales_tui.tui.widgets.rows import Column


class BonusesPane(OneList):
    BINDINGS = [
        key(MORE, "more", "raise", "Raise a stat"),
        key(LESS, "less", "lower", "Lower a stat"),
        key("enter", "choose", "what next", "Go to what is still to do"),
        key("b", "rules", help="Use the campaign's budget for own bonuses"),
    ]
    COLUMNS = [
        [
            Column(6),
            Column(3, right=True),
            Column(1, role="less"),
            Column(3, right=True),
            Column(1, role="more"),
            Column(7, right=True),
            Column(7, right=True),
            Column(6, right=True, needs=82),
            Column(),
            Column(11, needs=72),
        ],
        [Column(), Column(1)],
    ]


class PursePane(LedgerPane):
    BINDINGS = [
        key("a", "add", "gain", "Gain coins"),
        key("s", "spend", "pay", "Pay coins"),
        key("c", "count", "count", "Type in what the purse holds"),
        key("t", "trade", "trade up", "Trade small coins for bigger ones"),
        key("d,delete", "remove", help="Strike out a line of the ledger"),
    ]
    COLUMNS = [[Column(10), Column(), *[Column(7, right=True)] * 3]]
