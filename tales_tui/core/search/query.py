"""A query as the phrases to look for: its words, their runs, and what else they may mean."""

from collections.abc import Iterator
from dataclasses import dataclass

from tales_tui.core.search.english import FILLER, VAGUE, near, roots
from tales_tui.core.search.spelling import Vocabulary
from tales_tui.core.search.table import Table
from tales_tui.core.search.words import telling, words

MAX_LETTERS = 600
_MAX_WORDS = 24
_LONGEST_RUN = 4
# What each kind of match is worth, beside 1 for the word as it was typed.
_GUESS = 0.8  # for a word that no entry has
_RUN = 0.7  # on top of what its words are worth alone
_ROOT = 0.5
_NEAR = 0.45
_VAGUE = 0.25
_LONGER = 0.15  # a word that goes on from one that is probably finished


@dataclass(frozen=True)
class Term:
    over: range
    """Which of the query's telling words it stands for."""
    phrases: dict[str, float]
    """Each way to match it, and what that way is worth."""


@dataclass(frozen=True)
class Query:
    typed: list[str]
    meant: list[str]
    """The typed words, with typos mended."""
    terms: list[Term]
    parts: int
    """How many telling words it has."""


class Reader:
    def __init__(self, table: Table, vocabulary: Vocabulary) -> None:
        self._table, self._vocabulary = table, vocabulary

    def read(self, text: str) -> Query:
        typed = words(text[:MAX_LETTERS])
        meant, told, terms = list(typed), list[str](), list[Term]()
        for place, word in enumerate(typed):
            last = place == len(typed) - 1
            if word in FILLER or len(told) == _MAX_WORDS:
                continue
            phrases = self._meanings(word)
            if len(word) >= 3:
                meant[place], guesses = self._guesses(word, phrases, last)
                phrases = guesses | phrases
            terms.append(Term(range(len(told), len(told) + 1), phrases))
            told += telling([meant[place]])
        return Query(typed, meant, [*terms, *self._runs(told)], len(told))

    def _known(self, phrases: dict[str, float]) -> dict[str, float]:
        return {phrase: n for phrase, n in phrases.items() if self._table.strengths(phrase)}

    def _meanings(self, typed: str) -> dict[str, float]:
        (word,) = telling([typed])
        if len(word) == 1 and word.isascii():
            return {}
        if word in VAGUE:
            return self._known({word: _VAGUE})
        others = dict.fromkeys(telling(near(word)), _NEAR)
        return self._known(others | dict.fromkeys(telling(roots(word)), _ROOT) | {word: 1.0})

    def _guesses(
        self, word: str, meanings: dict[str, float], last: bool
    ) -> tuple[str, dict[str, float]]:
        """The word that was probably meant, and more ways to match it."""
        if telling([word])[0] in meanings:
            longer = self._vocabulary.completions(word, 4) if last else []
            return word, dict.fromkeys(telling(longer), _LONGER)
        if longer := self._vocabulary.completions(word, 8):
            return word, dict.fromkeys(telling(longer), _GUESS if last else _LONGER)
        if joined := self._known(dict.fromkeys(map(" ".join, _halves(word)), 1.0)):
            return word, joined
        if mended := [w for w in self._vocabulary.corrections(word) if w not in FILLER]:
            guesses = dict.fromkeys(telling(mended), _ROOT if meanings else _GUESS)
            return (word if meanings else mended[0]), guesses
        halves = (pair for pair in _halves(word) if min(map(len, pair)) >= 4)
        compound = next((pair for pair in halves if self._table.words.issuperset(pair)), ())
        return word, dict.fromkeys(telling(list(compound)), _ROOT)

    def _runs(self, told: list[str]) -> Iterator[Term]:
        """Neighboring words as one phrase, and two as one word: "fire ball"."""
        for over in runs(len(told), shortest=2):
            run = told[over.start : over.stop]
            vague = VAGUE.issuperset(run) and len(run) < len(told)
            phrases = [" ".join(run)]
            if len(run) == 2 and "".join(run) in self._table.words:
                phrases.append("".join(run))
            if known := self._known(dict.fromkeys(phrases, _VAGUE if vague else _RUN)):
                yield Term(over, known)


def runs(count: int, shortest: int) -> Iterator[range]:
    """Each stretch of `count` words that may be a phrase."""
    for size in range(shortest, _LONGEST_RUN + 1):
        for start in range(count - size + 1):
            yield range(start, start + size)


def _halves(word: str) -> list[tuple[str, str]]:
    return [(word[:n], word[n:]) for n in range(3, len(word) - 2)] if len(word) <= 20 else []
