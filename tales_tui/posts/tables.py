"""Tables, either way round and however drawn, become the lines that they stand for."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest

from tales_tui.core.text import fold
from tales_tui.posts.markup import BREAK, plain
from tales_tui.posts.phrases import Phrases
from tales_tui.posts.words import NOTHING, Labels

_NAMES = "(?:trait|item|weapon|gift|trickle|stat|attribute|ability|field)(?: name)?"
_RESULTS = "total|final|value|score|mod(?:ifier)?|bonus|rating|rank"
_NUMBERED = r"(?:xp |treasure )?(?:slots?|cost|price|size|qty|quantity|count)|xp|treasure|attack"
_COLUMN = re.compile(
    f"{_NAMES}|{_RESULTS}|{_NUMBERED}|description|effects?|notes?|category|type|theme|special|"
    "purchase|kind|qualities|rarity|weight|flavou?r|"
    "properties|keywords|tags|source|damage|details?|base|own|what it does|item traits?|#|no"
)
_RULE = re.compile(r"[-=:+|\s─-╿]*[-=─-╿][-=:+|\s─-╿]*")
Rows = list[tuple[int, str]]


def flattened(rows: Rows, labels: Labels, read: Phrases) -> Rows:
    is_stat = read.stat

    def heads(cells: list[str]) -> bool:
        words = [plain(cell) for cell in cells if plain(cell)]
        if len(words) < 2 or any(re.search(r"\d|:.", word) or len(word) > 30 for word in words):
            return False
        known = sum(bool(_COLUMN.fullmatch(fold(w)) or labels.key(w) or is_stat(w)) for w in words)
        return known * 2 > len(words) and not any(map(read.game.traits.get, words))

    def table(head: list[str], body: list[tuple[int, list[str]]]) -> Iterator[tuple[int, str]]:
        words = [fold(plain(cell)).strip(":") for cell in head]
        if "" in words[2:] and heads(head[(cut := words.index("", 2)) :]):  # side by side
            for half in (slice(cut), slice(cut + 1, None)):
                yield from table(head[half], [(n, r[half]) for n, r in body if any(r[half])])
            return
        keys = [labels.key(word) for word in words]
        records = any(_COLUMN.fullmatch(w) and w not in ("xp", "treasure") for w in words)
        records |= sum(map(bool, keys)) < 2 and not any(map(is_stat, words))
        records |= keys[0] in ("name", "items") and (len(body) > 1 or keys[1] == "traits")
        if sum(map(bool, map(is_stat, words))) > 1 or (not records) or "player" in keys:
            totals = [row for row in body if re.match("(?i)total|final", plain(row[1][0]))]
            rows = totals if totals and any(map(is_stat, words)) else body
            for n, label in enumerate(head):
                cells = [(number, row[n]) for number, row in rows if row[n:] and plain(row[n])]
                for number, cell in cells[: 1 if is_stat(words[n]) else None] if label else ():
                    blank = is_stat(words[n]) and plain(cell) in "-–—"
                    yield number, f"{plain(label).strip(':')}: {0 if blank else cell}"
            return
        named = (n for n, w in enumerate(words) if re.fullmatch(f"{_NAMES}|name|gear", w))
        first = next(named, 0)
        if body and keys[first] in labels.lists:
            yield body[0][0], f"{plain(head[first])}:"
        for number, record in body:
            if first and labels.key(record[0]) and record[first:]:  # a column says what each row is
                yield number, f"{record[0]}: {' | '.join(filter(None, record[first:]))}"
                continue
            yield number, _record(words, record, first, is_stat)

    flat: Rows = []
    head: list[str] = []
    body: list[tuple[int, list[str]]] = []
    between = ""
    for number, row in [*rows, (0, "")]:
        ruled = _RULE.fullmatch(row) and (head or re.search("[|+]", row))
        if ruled or (row and not plain(row) and head):
            continue
        ways = (r"\|+~?|\^|\t", "  +", "[,;]", "[ /]+")
        way = next((way for way in ways if len(row) < 300 and heads(_cells(row, way))), "")
        if way == ways[-1] and not all(map(is_stat, _cells(plain(row), way))):
            way = ""
        cells = _cells(row, between) if head else []
        fits = len(cells) > 1 or (cells and row.strip() and between == "  +" and ":" not in row)
        if sum(map(bool, map(is_stat, map(plain, head)))) > 1:  # its rows are numbers
            fits = len(re.findall(r"\d+", row)) > 1 and not (between == ways[-1] and body)
        if fits and not way and not (between == ways[-1] and ":" in row):
            body.append((number, cells))
            continue
        flat += table(head, body) if body else [(number - 1, " | ".join(head))] if head else []
        head, body, between = _cells(row, way) if way else [], [], way
        if not way and re.search(r"^\s*[|^]|(?:\S\S|[^\so§•-])(?<!\d[.)])\t", row):
            cells = [cell for cell in _cells(row, ways[0]) if plain(cell)]
            flat.append((number, (BREAK if BREAK in "".join(cells[::2]) else " | ").join(cells)))
        elif not way:
            flat.append((number, row))
    return flat


def _cells(row: str, between: str) -> list[str]:
    row = re.sub(r"^(?:> )? *[|^]+~?|[|^]+ *$", "", row.strip(" \x01"))
    if "|" in row:  # an empty cell keeps its column
        between = between.replace(
            r"\|+~?",
            r"\|\|~?"
            if "|" not in row.replace("||", "") and "||" in row and not row.startswith("|")
            else r"\|",
        )
    return [cell.strip(' "') for cell in re.split(f'(?:{between})(?![^"]*[^",;]"(?:[,;]|$))', row)]


def _record(
    heads: list[str], cells: list[str], first: int, is_stat: Callable[[str], object]
) -> str:
    name, said = "", []
    for n, (head, cell) in enumerate(zip_longest(heads, map(plain, cells), fillvalue="")):
        if n == first:
            name = cell
        elif is_stat(name) and re.fullmatch(_RESULTS, head):
            said = [cell]  # the other columns are its working
        elif re.fullmatch(r"[+−-]?\d+", cell) and not is_stat(name):
            said += [] if head in ("#", "no") or n < first else [f"{cell} {head}"]
        elif not NOTHING.fullmatch(cell) and not (is_stat(name) and said):
            said.append(cell)
    return f"- {' | '.join((name, *said))}".replace(BREAK, ", ")
