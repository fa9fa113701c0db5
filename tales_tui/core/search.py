"""Search as you type, forgiving of typos."""

import re
from collections.abc import Iterable, Sequence

from tales_tui.core.text import fold

_WORD = re.compile(r"\w+")


def _words(text: str) -> list[str]:
    return _WORD.findall(fold(text).replace("'", ""))


class Index:
    """Finds entries by name, then by heading, then by a word of their text."""

    def __init__(self, entries: Iterable[tuple[str, str, str]]) -> None:
        # A space before each word lets `in` test for the start of a word.
        self._entries = [[" " + " ".join(_words(part)) for part in entry] for entry in entries]
        self._vocabulary = sorted(set("".join(map("".join, self._entries)).split()))

    def search(self, query: str) -> Sequence[int]:
        """The positions of the entries that match every word, best first."""
        words = _words(query)[:12]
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

        def order(position: int) -> tuple[bool, bool, int, str]:
            name = self._entries[position][0]
            return name != phrase, not name.startswith(phrase), ranks[position], name

        return sorted(ranks, key=order)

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
        known = {*self._vocabulary}
        if len(word) > 4:
            known |= {known_word[: len(word)] for known_word in self._vocabulary}
        near = process.extract(
            word, sorted(known), scorer=OSA.distance, score_cutoff=slips, limit=6
        )
        return {spelling for spelling, _, _ in near if len(spelling) > 3} - {word}
