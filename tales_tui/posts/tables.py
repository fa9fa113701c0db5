"""Tables, either way round, rewritten as the `Label: value` lines that they stand for."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby, zip_longest

from tales_tui.core.text import fold
from tales_tui.posts.markup import MOST_CELLS, PostLine

_RESULTS = ("total", "value", "score", "modifier", "bonus")
_ANY_GAP = r"[\s|/,]+"
_NUMBER = re.compile(r"[+-]?[0-9]+")
_COLUMN_WORD = re.compile(
    "|(stat|trait|item|item trait|slot|note|effect|weapon|gift|trickle|field)s?|value|score|bonus|"
    "modifier|name|category|type|theme|cost|xp|treasure|description|amount|for|gear|attribute|"
    "base|own|species|calling|total"
)


def flatten_tables(lines: list[PostLine], across: Collection[str]) -> Iterator[PostLine]:
    """`across` has the labels that can head a column of their own values, such as the stats."""
    for is_table, group in groupby(_aligned(lines, across), lambda line: bool(line.cells)):
        rows = list(group)
        if not is_table:
            yield from rows
        elif _runs_across(rows[0].cells, across):
            for label, *cells in zip_longest(*(row.cells for row in rows), fillvalue=""):
                if fold(label) in across or not _COLUMN_WORD.fullmatch(fold(label)):
                    yield PostLine(f"{label}: {', '.join(filter(None, cells))}", rows[0].depth)
        else:
            yield from _by_row(rows, across)


def _runs_across(cells: tuple[str, ...], across: Collection[str]) -> bool:
    words = [fold(cell) for cell in cells]
    return sum(word in across for word in words) > 1 and not any(map(_NUMBER.fullmatch, words))


def _aligned(lines: list[PostLine], across: Collection[str]) -> Iterator[PostLine]:
    """A line of labels and the lines under it are a table too, though only spaces draw it."""
    between = ""
    for line, below in zip(lines, [*lines[1:], PostLine("")], strict=False):
        if not line.text or ":" in line.text or line.bullet:
            between = ""
        labels = tuple(re.split(_ANY_GAP, line.text[:200]))
        if not line.cells and _runs_across(labels, across) and set(map(fold, labels)) <= {*across}:
            under = re.split(_ANY_GAP, fold(below.text[:200]))
            between = _ANY_GAP if all(map(_NUMBER.fullmatch, under)) else "  +"
            yield replace(line, cells=labels)
        elif between:
            yield replace(line, cells=tuple(re.split(between, line.text, maxsplit=MOST_CELLS)))
            between *= between != _ANY_GAP  # stats have one row
        else:
            yield line


def _by_row(rows: list[PostLine], across: Collection[str]) -> Iterator[PostLine]:
    heads = [fold(cell) for cell in rows[0].cells]
    if all(map(_COLUMN_WORD.fullmatch, heads)):
        if heads[0] in ("trait", "traits", "item", "items", "gear", "weapon", "weapons"):
            yield PostLine(rows[0].cells[0], rows[0].depth)
        rows = rows[1:]
    else:
        heads = []
    result = next((heads.index(word) for word in _RESULTS if word in heads), None)
    for row in rows:
        if result and fold(row.cells[0]) in across and result < len(row.cells):
            yield PostLine(f"{row.cells[0]}: {row.cells[result]}", row.depth)  # the rest is working
            continue
        values, described = [], []
        for head, cell in zip_longest(heads[1:], row.cells[1:], fillvalue=""):
            if head in ("description", "effect", "notes"):
                described.append(cell)
            elif head.startswith(("slot", "xp", "treasure", "cost")) and cell.isdecimal():
                values.append(f"{cell} {head}")
            else:
                values.append(cell)
        value = ", ".join(cell for cell in values if cell.strip("-–— "))
        yield PostLine(
            f"{row.cells[0]}: {value}" if value else row.cells[0], row.depth, bullet="- "
        )
        yield from (PostLine(cell, row.depth + 4) for cell in described if cell)
