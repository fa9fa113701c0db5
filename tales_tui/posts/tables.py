"""However a table is drawn, each of its cells gets its column's label."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from tales_tui.core.text import fold
from tales_tui.posts.labels import COLUMN, NOTHING, Labels
from tales_tui.posts.markup import BREAK, plain

_RULE = re.compile(r"[-=:+|\s─-╿]*[-=─-╿][-=:+|\s─-╿]*")
_BETWEEN = (r"\||\^|\t", "  +", "[,;]")
Rows = list[tuple[int, str]]


def labelled(rows: Rows, labels: Labels) -> Iterator[tuple[int, str]]:
    head, between, waiting = list[str](), "", Rows()
    for number, row in [*rows, (0, "")]:
        if (_RULE.fullmatch(row) and (head or re.search("[|+]", row))) or row.isspace():
            continue
        way = next((way for way in _BETWEEN if _is_head(_cells(row, way), labels)), "")
        cells = _cells(row, between) if head and not way else []
        fits = len(cells) > 1 or (cells and plain(row) and between == "  +" and ":" not in row)
        if any(map(labels.stat, head[1:])) and len(re.findall(r"\d+", row)) < 2:
            fits = False  # a stat's column has numbers
        if fits:
            said = [(label, plain(cell)) for label, cell in zip_longest(head, cells, fillvalue="")]
            said = [(label, cell) for label, cell in said if not NOTHING.fullmatch(cell)]
            # Where columns are lists of their own, a row is not one thing.
            apart = any(BREAK in cell for _, cell in said)
            texts = (f"{label}: {cell}" if label else cell for label, cell in said)
            waiting = []
            yield number, (BREAK if apart else " | ").join(texts)
            continue
        yield from waiting  # no rows followed, so it was no head
        head = [plain(cell).strip(":") for cell in _cells(row, way)] if way else []
        between, waiting = way, [(number, row)] * bool(way)
        if not way and re.search(r"^\s*[|^]|(?:\S\S|[^\so§•-])(?<!\d[.)])\t", row):
            cells = [cell for cell in _cells(row, _BETWEEN[0]) if plain(cell)]
            yield number, (BREAK if BREAK in "".join(cells[::2]) else " | ").join(cells)
        elif not way:
            yield number, row


def _is_head(cells: list[str], labels: Labels) -> bool:
    words = [re.sub(r"(?i)(?<=trait|.item) \d$", "", f" {plain(cell)}")[1:] for cell in cells]
    words = [*filter(None, words)]
    if len(words) < 2 or any(re.search(r"\d|:.", word) or len(word) > 30 for word in words):
        return False
    known = sum(bool(COLUMN.fullmatch(fold(w)) or labels.key(w) or labels.stat(w)) for w in words)
    return known * 2 > len(words) and not any(map(labels.game.traits.get, words))


def _cells(row: str, between: str) -> list[str]:
    row = row[:5000].strip(f" {BREAK}")
    if "|" not in row.replace("||", ""):  # bars doubled throughout part cells, and none is empty
        row = re.sub(r"\|\|[~!]?", "|", row)
    row = re.sub(r"^[> ]*[|^]|[|^]+ *$", "", row)
    return [cell.strip(' "') for cell in re.split(f'(?:{between})(?![^"]*[^",;]"(?:[,;]|$))', row)]
