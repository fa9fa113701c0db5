"""The ledger's tab, which shows how both balances add up."""

from tales_tui.core.actions import Context
from tales_tui.core.cells import Cell, Hint, Rule, muted
from tales_tui.core.ledger import entry_offers
from tales_tui.core.offers import Offer, Offers, refused
from tales_tui.core.text import signed
from tales_tui.core.tuples import memo
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.tavern.model import Entry, Hero
from tales_tui.tavern.prices import tally
from tales_tui.tavern.statement import Charge, charges, entry_label, opening

_HELP = """
    A balance is never stored. It is the starting amount, plus the ledger, less the price of what is
    on the sheet, and this tab shows every line of that sum.

    Record here the XP and Treasure that your GM awards, and Treasure that you spend on things that
    don't go on the sheet: a bribe, a night at the inn. Unspent Treasure fills no slot; add bulky
    loot as an item with a value.

    Once play has begun, every purchase gets a dated line too. A find or a gift brings in what it
    is worth, and a sale the price that was agreed. What you lose, give or sell stays paid for, so
    nothing is refunded by accident. Any line can be corrected.
"""
_EMPTY = "empty"
_LONG = 48


def _amounts(line: Entry | Charge) -> tuple[str, str]:
    return signed(line.xp) if line.xp else "", signed(line.treasure) if line.treasure else ""


@memo
def _entry_rows(ledger: tuple[Entry, ...]) -> list[ListRow]:
    return [
        ListRow(index, (str(entry.date or ""), entry_label(entry), *_amounts(entry)))
        for index, entry in enumerate(ledger)
    ]


def view(hero: Hero, context: Context, query: Query) -> View:
    sums, start = tally(hero), opening(hero)
    empty = Hint("Empty. Press {add} to record an award, or {spend} to spend.")
    rows = [
        ListRow("start", ("", start.label, *_amounts(start))),
        ListRow(None, ["Ledger"], "accent"),
        *(_entry_rows(hero.ledger) or [ListRow(_EMPTY, ("", empty, "", ""), "muted")]),
    ]
    if bought := charges(hero):
        rows.append(ListRow(None, ["On the sheet"], "accent"))
        rows += [ListRow(("charge", n), ("", c.label, *_amounts(c))) for n, c in enumerate(bought)]
    rows.append(ListRow(None, ("", "", Rule(6), Rule(8)), "muted"))
    rows.append(ListRow("left", ("Left", "", str(sums.xp_left), str(sums.treasure_left)), "strong"))
    lines = RowList(
        "",
        rows,
        lambda key: _detail(hero.ledger[key]) if isinstance(key, int) else Detail(),
        _offers,
        ("", " ", "XP", "Treasure"),
        latest=len(hero.ledger) - 1,
    )
    no_line = refused(
        "Select a line of the ledger. The others follow from the sheet and its rules."
    )
    offers = {"add": Offer("gain"), "spend": Offer("spend"), "choose": no_line, "remove": no_line}
    return View(_HELP, [lines], offers)


def _detail(entry: Entry) -> Detail:
    label = entry_label(entry)
    lines: list[Cell] = [label] if len(label) > _LONG else []  # its row may be cut short
    if entry.kind == "found" and entry.treasure:
        lines.append(muted("It cost nothing. Its worth comes in here, and is kept “On the sheet”."))
    elif entry.kind not in ("award", "sold") and (entry.xp or entry.treasure):
        why = "Prices are counted under “On the sheet”. This line makes up the difference."
        lines.append(muted(why))
    return Detail(lines=lines)


def _offers(key: object) -> Offers:
    if isinstance(key, int):
        return entry_offers(key)
    return {"choose": Offer("gain")} if key == _EMPTY else {}
