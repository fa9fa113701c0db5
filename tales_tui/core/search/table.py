"""Entries in an SQLite FTS5 table, which stems their words and scores them by BM25."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from math import log
from threading import Lock

from tales_tui.core.search.english import FILLER
from tales_tui.core.search.entry import Entry
from tales_tui.core.search.words import telling, words

EDGE = "|"
"""Stands around each name and keyword, so that a phrase can ask for a whole one."""

_WEIGHTS = {"names": 2.0, "chief": 1.3, "means": 0.8, "evokes": 0.8, "text": 0.25}
_CHIEF = 3  # the first few keywords of a list say the most
_MARK = "*"


def rarity(matching: int, rows: int) -> float:
    """Unlike FTS5's own measure, this stays useful in a list of four."""
    return log(1 + (rows - matching + 0.5) / (matching + 0.5))


def _keywords(entry: Entry) -> tuple[tuple[str, ...], ...]:
    """What goes in each column but the last."""
    return (
        (entry.name, *entry.aliases),
        entry.means[:_CHIEF] + entry.evokes[:_CHIEF],
        entry.means[_CHIEF:],
        entry.evokes[_CHIEF:],
    )


class Table:
    """Rows are numbered from 0. A phrase is words from `telling`, with spaces between."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        import sqlite3  # only a search pays for this import

        self._entries = entries
        self.words: set[str] = set()
        """Every word of the entries, as it was written."""
        self._lock = Lock()
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.execute(
            f"CREATE VIRTUAL TABLE entries USING fts5({', '.join(_WEIGHTS)}, "
            f"tokenize = \"porter unicode61 remove_diacritics 2 tokenchars '{EDGE}'\")"
        )
        rows = [
            (row, *map(self._listed, _keywords(entry)), self._read(entry.text))
            for row, entry in enumerate(entries)
        ]
        with self._db:
            columns = ", ".join(_WEIGHTS)
            self._db.executemany(f"INSERT INTO entries(rowid, {columns}) VALUES(?,?,?,?,?,?)", rows)
        self.strengths = lru_cache(maxsize=512)(self._strengths)

    def __del__(self) -> None:
        if hasattr(self, "_db"):
            self._db.close()

    def _read(self, text: str) -> str:
        found = words(text)
        self.words.update(found)
        return " ".join(telling(found))

    def _listed(self, keywords: tuple[str, ...]) -> str:
        return f" {EDGE} ".join(["", *map(self._read, keywords), ""]) if keywords else ""

    def _strengths(self, phrase: str) -> dict[int, float]:
        """How strongly each row has the phrase, from 0 to about 2, however rare the phrase is."""
        weights = ", ".join(map(str, _WEIGHTS.values()))
        with self._lock:
            found = self._db.execute(
                f"SELECT rowid, bm25(entries, {weights}) FROM entries(?)", (f'"{phrase}"',)
            ).fetchall()
        # FTS5 multiplies by this rarity, which is nothing for a word in half of a short list.
        theirs = log((len(self._entries) - len(found) + 0.5) / (len(found) + 0.5))
        scale = -1 / (theirs if theirs > 0 else 1e-6)
        return {row: score * scale for row, score in found}

    def matched(self, row: int, phrases: Iterable[str]) -> list[str]:
        """The row's keywords that have words of the phrases, closest first, or else its text's."""
        marked = ", ".join(f"highlight(entries, {n}, '{_MARK}', '')" for n in range(len(_WEIGHTS)))
        match = " OR ".join(f'"{word}"' for phrase in phrases for word in phrase.split())
        with self._lock:
            found = self._db.execute(
                f"SELECT {marked} FROM entries(?) WHERE rowid = ?", (match or '""', row)
            ).fetchone()
        if not found:
            return []
        entry = self._entries[row]
        # What is stored lines up, piece for piece, with what was written.
        pieces = [piece for column in found[:-1] for piece in column.split(EDGE)[1:-1]]
        keywords = zip(chain(*_keywords(entry)), pieces, strict=True)
        closest = sorted(keywords, key=lambda pair: (-pair[1].count(_MARK), pair[1].count(" ")))
        text = zip(
            (w for w in words(entry.text) if w not in FILLER), found[-1].split(), strict=True
        )
        hits = [keyword for keyword, piece in closest if _MARK in piece]
        if set(hits) <= {entry.name}:
            hits += [word for word, piece in text if _MARK in piece]
        return list(dict.fromkeys(hits))
