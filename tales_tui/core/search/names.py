"""Matching a query against names letter by letter, filler and all."""

from collections import defaultdict
from collections.abc import Sequence

from tales_tui.core.search.entry import Entry
from tales_tui.core.search.words import words
from tales_tui.core.text import fold


def _spaced(found: list[str]) -> str:
    """A space before each word lets `in` test for the start of a word."""
    return " " + " ".join(found)


class Names:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._names = [_spaced(words(entry.name)) for entry in entries]
        self.words = set("".join(self._names).split())
        self._by_key: defaultdict[str, list[int]] = defaultdict(list)
        for position, entry in enumerate(entries):
            for key in {fold(entry.name), self._names[position], *map(fold, entry.aliases)}:
                self._by_key[key].append(position)
        self._by_key.pop(" ", None)  # a name of symbols alone has no words to match

    def exactly(self, query: str, typed: list[str]) -> list[int]:
        return [*self._by_key.get(fold(query), ()), *self._by_key.get(_spaced(typed), ())]

    def loosely(
        self, typed: list[str], meant: list[str], known: bool
    ) -> tuple[list[int], list[int]]:
        """Names that are probably being typed, and names that only might be.

        A `known` word is more likely meant whole than as the start of a longer one.
        """
        if not typed:
            return [], []
        phrase, names = _spaced(meant), self._names
        holding = self._holding([f" {word}" for word in dict.fromkeys(meant)])
        starting = [position for position in holding if names[position].startswith(phrase)]
        likely = [*self._by_key.get(phrase, ())]
        if len(typed) > 1:
            unfinished = [] if known else holding
            return [*likely, *starting, *unfinished], holding
        if len(typed[0]) < 3 or not (known or typed != meant):
            likely += starting + holding
        inside = self._holding(typed) if len(typed[0]) >= 3 or not typed[0].isascii() else []
        return likely, [*starting, *holding, *inside]

    def _holding(self, pieces: list[str]) -> list[int]:
        found = [position for position, name in enumerate(self._names) if pieces[0] in name]
        for piece in pieces[1:]:
            found = [position for position in found if piece in self._names[position]]
        return found

    def is_among(self, position: int, typed: list[str]) -> bool:
        name = self._names[position]
        return name != " " and f"{name} " in f"{_spaced(typed)} "

    def shows(self, position: int, typed: list[str]) -> bool:
        return all(f" {word}" in self._names[position] for word in typed)
