"""The Treasure tab: the ledger, and how both balances add up."""

from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.text import signed
from tales_tui.core.tuples import memo
from tales_tui.tavern.edits.ledger import correct_entry, record, strike_entry
from tales_tui.tavern.model import Entry, Hero
from tales_tui.tavern.prices import tally
from tales_tui.tavern.statement import Charge, charges, entry_label, opening
from tales_tui.tui.dialogs.fields import Day, Field, Number, Text
from tales_tui.tui.pane import Pane
from tales_tui.tui.styles import ACCENT, MUTED, STRONG, lines
from tales_tui.tui.widgets.rows import Column, ListRow, Rows
from tales_tui.tui.widgets.text import Note


def _amounts(line: Entry | Charge) -> tuple[str, str]:
    return signed(line.xp) if line.xp else "", signed(line.treasure) if line.treasure else ""


@memo
def _ledger_lines(ledger: tuple[Entry, ...]) -> list[ListRow]:
    return [
        ListRow(index, (str(entry.date or ""), entry_label(entry), *_amounts(entry)))
        for index, entry in enumerate(ledger)
    ]


class TreasurePane(Pane[Hero]):
    HELP = """
        A balance is never stored. It is the starting amount, plus the ledger, less the price of
        what is on the sheet, and this tab shows every line of that sum.

        Record here the XP and Treasure that your GM awards, and Treasure that you spend on things
        that don't go on the sheet: a bribe, a night at the inn. Unspent Treasure fills no slot;
        add bulky loot as an item with a value.

        Once play has begun, every purchase gets a dated line too. A line for something found, lost,
        sold or retrained offsets that thing's price, so that nothing is charged or refunded by
        accident. Any line can be corrected.
    """
    BINDINGS = [
        Binding("a,plus", "gain", "gain", tooltip="Record an award of XP or Treasure"),
        Binding("s,minus", "spend", "spend", tooltip="Spend Treasure"),
        Binding("enter", "choose", "correct", tooltip="Correct a line of the ledger"),
        Binding("d,delete", "strike", "strike out", tooltip="Strike out an award or an expense"),
    ]

    def compose(self) -> ComposeResult:
        amounts = Column("XP", 6, right=True), Column("Treasure", 8, right=True)
        self.rows = Rows(Column("", 10), Column(" "), *amounts)
        self.detail = Note(classes="line", id="entry")
        self._entries = 0
        yield from (self.rows, self.detail)

    def redraw(self) -> None:
        hero = self.character
        sums, start = tally(hero), opening(hero)
        hint = ListRow(
            "hint", ("", "Empty. Press a to record an award, or s to spend.", "", ""), MUTED
        )
        bought = [
            ListRow(("charge", n), ("", line.label, *_amounts(line)))
            for n, line in enumerate(charges(hero))
        ]
        self.rows.show(
            [
                ListRow("start", ("", start.label, *_amounts(start))),
                ListRow(None, ("Ledger",), ACCENT),
                *(_ledger_lines(hero.ledger) or [hint]),
                *[ListRow(None, ("On the sheet",), ACCENT)] * bool(bought),
                *bought,
                ListRow(None, ("", "", "─" * 6, "─" * 8), MUTED),
                ListRow("left", ("Left", "", str(sums.xp_left), str(sums.treasure_left)), STRONG),
            ]
        )
        if len(hero.ledger) > self._entries:
            self.rows.select(len(hero.ledger) - 1)
        self._entries = len(hero.ledger)
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        index = self.rows.selected
        entry = self.character.ledger[index] if isinstance(index, int) else Entry()
        label, offsets = entry_label(entry), entry.kind != "award" and any(_amounts(entry))
        why = "Prices are counted under “On the sheet”. This line makes up the difference."
        # The label only if the list may have had to cut it short.
        self.detail.show(lines(label * (len(label) > self.size.width - 32), (why * offsets, MUTED)))

    def _entry_fields(self, *amounts: Field, hint: str) -> list[Field]:
        return [*amounts, Text("reason", "Reason", hint=hint), Day("on", "Date", self.today)]

    def action_gain(self) -> None:
        amounts = Number("xp", "XP", None), Number("treasure", "Treasure", None)
        fields = self._entry_fields(*amounts, hint="Such as: Sank the Gull")
        self.ask("Gain XP or Treasure", fields, partial(record, self.character))

    def action_spend(self) -> None:
        def attempt(treasure: int, **entry: Any) -> Outcome[Hero]:
            if treasure <= 0:
                return Refusal("Give the Treasure spent, as 1 or more.")
            return record(self.character, treasure=-treasure, **entry)

        fields = self._entry_fields(
            Number("treasure", "Treasure", None), hint="Such as: Bribed the guard"
        )
        self.ask("Spend Treasure", fields, attempt)

    def _selected_entry(self) -> int | None:
        if isinstance(index := self.rows.selected, int):
            return index
        self.refuse("Select a line of the ledger. The others follow from the sheet and its rules.")
        return None

    def action_choose(self) -> None:
        if self.rows.selected == "hint":
            self.action_gain()
        elif (index := self._selected_entry()) is not None:
            entry = self.character.ledger[index]
            fields = [
                Number("xp", "XP", entry.xp),
                Number("treasure", "Treasure", entry.treasure),
                Text("reason", "Reason", entry.reason),
                Day("date", "Date", entry.date),
            ]
            self.ask("Correct the ledger", fields, partial(correct_entry, self.character, index))

    def action_strike(self) -> None:
        if (index := self._selected_entry()) is not None:
            self.apply(strike_entry(self.character, index))
