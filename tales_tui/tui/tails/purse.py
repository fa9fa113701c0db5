"""The Purse tab: the coins in hand, and the ledger of how they came and went."""

from datetime import date
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.text import counted, signed
from tales_tui.core.tuples import memo
from tales_tui.tails.coins import COINS, Coins
from tales_tui.tails.edits import purse
from tales_tui.tails.model import Entry, Hero
from tales_tui.tails.numbers import opening_purse
from tales_tui.tui.dialogs.fields import Day, Field, Number, Text
from tales_tui.tui.pane import Pane
from tales_tui.tui.styles import MUTED, STRONG, Part, outcome_text, styled
from tales_tui.tui.widgets.rows import Column, ListRow, Rows
from tales_tui.tui.widgets.text import Note

START = "start"


def _amounts(coins: Coins) -> list[str]:
    return [signed(amount) if amount else "" for amount in coins.amounts().values()]


def _coin_fields(coins: Coins) -> list[Field]:
    return [Number(coin, coin.title(), n or None, "0") for coin, n in coins.amounts().items()]


@memo
def _ledger_lines(ledger: tuple[Entry, ...]) -> list[ListRow]:
    return [
        ListRow(index, (str(entry.date or ""), entry.reason, *_amounts(entry)))
        for index, entry in enumerate(ledger)
    ]


def _leaves(done: Done[Hero]) -> Part:
    return outcome_text(Done(None, f"The purse will hold {done.value.purse.in_words()}."), "→")


class PursePane(Pane[Hero]):
    HELP = """
        10 Drops make a Shard, and 10 Shards make a Gem.

        When you pay, change is made for you: pay 3 Drops from 1 Gem, and you have 9 Shards and 7
        Drops. You can't pay more than you have.

        Each gain and payment gets a line in the ledger. Correct a line or strike it out, and the
        purse follows.
    """
    BINDINGS = [
        Binding("a,plus", "record(1)", "gain", tooltip="Gain coins"),
        Binding("s,p,minus", "record(-1)", "pay", tooltip="Pay coins"),
        Binding("c", "count", "count", tooltip="Type in what the purse holds"),
        Binding("t", "trade", "trade up", tooltip="Trade small coins for bigger ones"),
        Binding("enter", "choose", "correct", tooltip="Correct a line of the ledger"),
        Binding("d,delete", "strike", show=False, tooltip="Strike out a line of the ledger"),
    ]

    def compose(self) -> ComposeResult:
        coins = (Column(coin.title(), 7, right=True) for coin in COINS)
        self.held = Note(id="purse", classes="detail")
        self.rows = Rows(Column("", 10), Column(" "), *coins)
        self._entries = 0
        yield from (self.held, self.rows)

    def redraw(self) -> None:
        hero = self.character
        coins = (
            styled((str(amount), STRONG), f" {COINS[coin]}{'s' * (amount != 1)}    ")
            for coin, amount in hero.purse.amounts().items()
        )
        worth = (f"worth {counted(hero.purse.value, 'Drop')} in all", MUTED)
        self.held.show(styled(*coins, worth), "In your purse")
        start = ListRow(START, ("", "To begin with", *_amounts(Coins.worth(opening_purse(hero)))))
        hint = ListRow(
            None, ("Press a to gain coins, s to pay, or c to type in what you have.",), MUTED
        )
        self.rows.show([start, *(_ledger_lines(hero.ledger) or [hint])])
        if len(hero.ledger) > self._entries:
            self.rows.select(len(hero.ledger) - 1)
        self._entries = len(hero.ledger)

    def action_record(self, sign: int) -> None:
        def attempt(reason: str, on: date | None, **coins: int) -> Outcome[Hero]:
            if min(coins.values()) < 0:
                return Refusal("Count the coins from 0 up, with no minus sign.")
            signed_coins = {coin: sign * amount for coin, amount in coins.items()}
            return purse.record(self.character, reason=reason, on=on, **signed_coins)

        title, hint = (
            ("Gain coins", "Such as: Found the lost lamb")
            if sign > 0
            else ("Pay", "Such as: Honey cakes")
        )
        fields = [Text("reason", "What for", hint=hint), Day("on", "Date", self.today)]
        self.ask(title, _coin_fields(Coins()) + fields, attempt, preview=_leaves)

    def action_count(self) -> None:
        attempt = partial(purse.count_purse, self.character, on=self.today)
        self.ask("What is in your purse?", _coin_fields(self.character.purse), attempt)

    def action_trade(self) -> None:
        self.apply(purse.trade_up(self.character))

    def action_choose(self) -> None:
        if (index := self.rows.selected) == START:
            self.action_count()
            return
        entry = self.character.ledger[index]
        fields = [Text("reason", "What for", entry.reason), Day("date", "Date", entry.date)]
        attempt = partial(purse.correct_entry, self.character, index)
        self.ask("Correct the ledger", _coin_fields(entry) + fields, attempt, preview=_leaves)

    def action_strike(self) -> None:
        if (index := self.rows.selected) == START:
            self.refuse("Select a line of the ledger first.")
        else:
            self.apply(purse.strike_entry(self.character, index))
