"""The Purse tab: the coins in hand, and the ledger of how they came and went."""

from tales_tui.core.actions import Context
from tales_tui.core.cells import Cell, Hint, muted, strong
from tales_tui.core.ledger import entry_offers
from tales_tui.core.offers import Offer, refused
from tales_tui.core.text import counted, signed
from tales_tui.core.tuples import memo
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.tails.coins import COINS, Coins
from tales_tui.tails.model import Entry, Hero
from tales_tui.tails.numbers import opening_purse

_HELP = """
    10 Drops make a Shard, and 10 Shards make a Gem.

    When you pay, change is made for you: pay 3 Drops from 1 Gem, and you have 9 Shards and 7 Drops.
    You can't pay more than you have.

    Each gain and payment gets a line in the ledger. Correct a line or strike it out, and the purse
    follows.
"""
_OFFERS = {
    "add": Offer("gain"),
    "spend": Offer("pay"),
    "count": Offer("count-purse"),
    "trade": Offer("trade-up"),
    "choose": Offer("count-purse"),
    "remove": refused("Select a line of the ledger first."),
}
_EMPTY = Hint("Press {add} to gain coins, {spend} to pay, or {count} to type in what you have.")


def _amounts(coins: Coins) -> list[str]:
    return [signed(amount) if amount else "" for amount in coins.amounts().values()]


@memo
def _entry_rows(ledger: tuple[Entry, ...]) -> list[ListRow]:
    return [
        ListRow(index, (str(entry.date or ""), entry.reason, *_amounts(entry)))
        for index, entry in enumerate(ledger)
    ]


def view(hero: Hero, context: Context, query: Query) -> View:
    held: list[Cell] = [
        [strong(str(amount)), f" {COINS[coin] if amount == 1 else coin.title()}    "]
        for coin, amount in hero.purse.amounts().items()
    ]
    held.append(muted(f"worth {counted(hero.purse.value, 'Drop')} in all"))
    start = ListRow("start", ("", "To begin with", *_amounts(Coins.worth(opening_purse(hero)))))
    lines = RowList(
        "",
        [start, *(_entry_rows(hero.ledger) or [ListRow(None, [_EMPTY], "muted")])],
        offers=lambda key: entry_offers(key) if isinstance(key, int) else {},
        headings=("", " ", *(coin.title() for coin in COINS)),
        latest=len(hero.ledger) - 1,
    )
    return View(_HELP, [lines], _OFFERS, Detail("In your purse", [held]))
