"""Search as you type, forgiving of typos."""

import re
from collections.abc import Iterable, Sequence

from tales_tui.core.text import fold

_BETWEEN_WORDS = re.compile(r"\W+")


def _words(text: str) -> str:
    """A space before each word lets `in` test for the start of a word."""
    return " " + _BETWEEN_WORDS.sub(" ", fold(text).replace("'", "")).strip()


class Index:
    """Finds entries by name, then by heading, then by a word of their text."""

    def __init__(self, entries: Iterable[tuple[str, str, str]]) -> None:
        self._entries = [
            (_words(name), _words(heading), _words(text)) for name, heading, text in entries
        ]
        self._vocabulary = sorted(set("".join(map("".join, self._entries)).split()))

    def search(self, query: str) -> Sequence[int]:
        """The positions of the entries that match every word, best first and then in order."""
        words = _words(query).split()[:12]
        if not words:
            return [] if query.strip() else range(len(self._entries))
        ranks = dict.fromkeys(range(len(self._entries)), 0)
        for word in words:
            found = self._ranks(word, ranks)
            if not any(rank < 3 for rank in found.values()):
                for spelling in self._spellings(word):
                    for position, rank in self._ranks(spelling, ranks).items():
                        found[position] = min(rank + 4, found.get(position, 99))
            ranks = {position: ranks[position] + rank for position, rank in found.items()}
        phrase = " " + " ".join(words)
        for position in ranks:
            if (name := self._entries[position][0]).startswith(phrase):
                ranks[position] -= 2000 if name == phrase else 1000
        return sorted(sorted(ranks), key=ranks.__getitem__)

    def _ranks(self, word: str, among: Iterable[int]) -> dict[int, int]:
        start = " " + word
        ranks = {}
        for position in among:
            name, heading, text = self._entries[position]
            if start in name:
                ranks[position] = 0
            elif start in heading:
                ranks[position] = 1
            elif word in name:
                ranks[position] = 2
            elif start in text:
                ranks[position] = 3
        return ranks

    def _spellings(self, word: str) -> set[str]:
        """Known words, or their beginnings, that are a slip of the finger away."""
        if len(word) < 4:
            return set()
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 1 if len(word) < 8 else 2
        starts = {known[: len(word)]: None for known in self._vocabulary if len(word) > 4}
        candidates = [*starts, *(known for known in self._vocabulary if known not in starts)]
        near = process.extract(word, candidates, scorer=OSA.distance, score_cutoff=slips, limit=6)
        return {spelling for spelling, _, _ in near if len(spelling) > 3} - {word}
