"""Two characters of one game side by side, from their sheets and their odds."""

from typing import NamedTuple

from tales_tui.core.cells import Cell, Span, muted, strong
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.game import Odds
from tales_tui.core.sheet import Row, Sheet
from tales_tui.core.text import one_line
from tales_tui.core.views import ListRow

_ABSENT = "-"
Facts = dict[str, dict[str, str]]
"""By heading, each label with its value."""


class Pair(NamedTuple):
    label: str
    first: str
    second: str


def _value(row: Row) -> str:
    if row.boxes and not row.value.strip():
        return f"{row.boxes.marked} of {row.boxes.total} marked"
    return row.value or ", ".join(row.tags) or "yes"


def facts(sheet: Sheet, odds: Outcome[Odds]) -> Facts:
    found = {"": {row.label: row.value for row in sheet.details}}
    title = ""
    for section in sheet.sections:
        title = section.title or title
        for row in section.rows if section.layout not in ("sums", "prose") else ():
            known = found.setdefault(title, {})
            known[row.label] = (
                f"{known[row.label]}; {_value(row)}" if row.label in known else _value(row)
            )
        if section.layout == "prose" and section.rows:
            found[title] = {title: one_line(" ".join(row.text for row in section.rows))}
        if section.layout == "figures" and section.title:
            found |= _odds(odds)
    for minion in sheet.minions:
        found.setdefault("Minions", {})[minion.name] = "yes"
        parts = facts(minion, Refusal("")).items()
        found |= {f"{minion.name}: {title}": known for title, known in parts if title}
    return found


def _odds(odds: Outcome[Odds]) -> Facts:
    """Those of a normal roll, which is the middle column."""
    if not isinstance(odds, Done):
        return {}
    (title, *kinds), *rows = odds.value.table
    return {f"Odds: {title}": {row[0].rpartition(" ")[0]: row[1 + len(kinds) // 2] for row in rows}}


def side_by_side(left: Facts, right: Facts) -> dict[str, list[Pair]]:
    """By heading, everything that either has."""
    found = {}
    for title in left | right:
        ours, theirs = left.get(title, {}), right.get(title, {})
        found[title] = [
            Pair(k, ours.get(k, _ABSENT), theirs.get(k, _ABSENT)) for k in ours | theirs
        ]
    return found


def pair_rows(pairs: dict[str, list[Pair]], only_changes: bool = False) -> list[ListRow]:
    rows = []
    for title, found in pairs.items():
        shown = [pair for pair in found if pair.first != pair.second or not only_changes]
        if title and shown:
            rows.append(ListRow(None, [title], "accent"))
        for label, first, second in shown:
            if only_changes:
                cells: list[Cell] = [label, first, strong(second)]
                if _ABSENT in (first, second):  # a name needs the whole width
                    cells = [
                        Span(label, "strong", "add") if first == _ABSENT else Span(label, "", "no")
                    ]
                rows.append(ListRow((title, label), cells))
                continue
            same = first == second
            cells = [label, first, muted(second) if same else Span(second, "strong", "differs")]
            rows.append(ListRow((title, label), cells, "muted" if same else ""))
    return rows
