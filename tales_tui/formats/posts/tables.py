"""Tables, either way round, rewritten as the `Label: value` lines that they stand for."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby, zip_longest

from tales_tui.core.text import fold
from tales_tui.formats.posts.markup import Line

_NUMBER = re.compile(r"[+-]?[0-9]+")
_COLUMN_WORD = re.compile(
    "|(stat|trait|item|item trait|slot|note|effect|weapon|gift|trickle|field)s?|value|score|bonus|"
    "modifier|name|category|type|theme|cost|xp|treasure|description|amount|for|gear|attribute"
)


def flatten_tables(lines: list[Line], across: Collection[str]) -> Iterator[Line]:
    """`across` has the labels that can head a column of their own values, such as the stats."""
    for is_table, group in groupby(_aligned(lines, across), lambda line: bool(line.cells)):
        rows = list(group)
        if not is_table:
            yield from rows
        elif _runs_across(rows[0].cells, across):
            for label, *cells in zip_longest(*(row.cells for row in rows), fillvalue=""):
                if fold(label) in across or not _COLUMN_WORD.fullmatch(fold(label)):
                    yield Line(f"{label}: {', '.join(filter(None, cells))}", rows[0].depth)
        else:
            yield from _by_row(rows)


def _runs_across(cells: tuple[str, ...], across: Collection[str]) -> bool:
    words = [fold(cell) for cell in cells]
    return sum(word in across for word in words) > 1 and not any(map(_NUMBER.fullmatch, words))


def _aligned(lines: list[Line], across: Collection[str]) -> Iterator[Line]:
    """A line of labels over a line of numbers is a table too, though only spaces draw it."""
    pending = False
    for line, below in zip(lines, [*lines[1:], Line("")], strict=False):
        words, under = (re.findall(r"[^\s|/]+", each.text[:200]) for each in (line, below))
        starts = (
            len(words) == len(under)
            and _runs_across(tuple(words), across)
            and all(_NUMBER.fullmatch(fold(word)) for word in under)
        )
        yield replace(line, cells=tuple(words)) if starts or pending else line
        pending = starts


def _by_row(rows: list[Line]) -> Iterator[Line]:
    heads = [fold(cell) for cell in rows[0].cells]
    if all(map(_COLUMN_WORD.fullmatch, heads)):
        if heads[0] in ("trait", "traits", "item", "items", "gear", "weapon", "weapons"):
            yield Line(rows[0].cells[0], rows[0].depth)
        rows = rows[1:]
    else:
        heads = []
    for row in rows:
        values, described = [], []
        for head, cell in zip_longest(heads[1:], row.cells[1:], fillvalue=""):
            if head in ("description", "effect", "notes"):
                described.append(cell)
            elif head.startswith(("slot", "xp", "treasure", "cost")) and cell.isdecimal():
                values.append(f"{cell} {head}")
            else:
                values.append(cell)
        value = ", ".join(cell for cell in values if cell.strip("-–— "))
        yield Line(row.cells[0] + f": {value}" * bool(value), row.depth, bullet="- ")
        yield from (Line(cell, row.depth + 4) for cell in described if cell)
