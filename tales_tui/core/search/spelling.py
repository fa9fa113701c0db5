"""Guesses at a word that is unfinished or mistyped."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path

_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SOUND_ALIKE = ("aeiouy", "ck", "cs", "sz", "gj", "mn")
_MISTAKEN = {
    *(frozenset(pair) for row in _KEY_ROWS for pair in pairwise(row)),
    *(frozenset((one, other)) for group in _SOUND_ALIKE for one in group for other in group),
}
REAL_WORDS = Path(__file__).with_name("real_words.txt")


@cache
def real_words() -> frozenset[str]:
    """English words that look like typos of ours: "parson" is not a slip for "pardon"."""
    lines = REAL_WORDS.read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def _likely_slip(typed: str, meant: str) -> bool:
    """Whether one edit is a slip, and not just what tells two words apart: "goat" and "goal".

    The shorter the word, the more real words are one edit away, so the less is forgiven.
    """
    if sorted(typed) == sorted(meant):
        return True
    pairs = enumerate(zip(typed, meant, strict=False))
    at = next((n for n, (a, b) in pairs if a != b), min(len(typed), len(meant)))
    longer = max(typed, meant, key=len)
    if len(typed) != len(meant) and longer[at] == longer[at - 1]:  # a letter doubled, or not
        return True
    if len(typed) < 5 or at == 0:
        return False
    if len(typed) < len(meant) or len(typed) >= 8:
        return True
    if len(typed) > len(meant):
        return len(typed) >= 6
    return frozenset((typed[at], meant[at])) in _MISTAKEN


class Vocabulary:
    def __init__(self, words: Iterable[str], name_words: Iterable[str]) -> None:
        self._words = sorted(words)
        self._name_words = frozenset(name_words)

    def _starting(self, start: str) -> list[str]:
        after = bisect_left(self._words, start + "\U0010ffff")
        return self._words[bisect_left(self._words, start) : after]

    def completions(self, start: str, most: int) -> list[str]:
        """The shortest words that begin this way."""
        return sorted((word for word in self._starting(start) if word != start), key=len)[:most]

    def corrections(self, typed: str) -> list[str]:
        """Words a slip of the finger away. Names are forgiven more, even when unfinished."""
        if not 4 <= len(typed) <= 30 or not typed.isalpha() or typed in real_words():
            return []
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        def within(slips: int, known: list[str]) -> list[str]:
            found = process.extract(typed, known, scorer=OSA.distance, score_cutoff=slips, limit=20)
            return [word for word, _, _ in found]

        if near := [word for word in within(1, self._words) if _likely_slip(typed, word)]:
            return sorted(near, key=lambda word: word not in self._name_words)[:3]
        if len(typed) < 6:
            return []
        alike = self._starting(typed[0])
        names = [word for word in alike if word in self._name_words]
        starts = {word[: len(typed)]: word for word in names}
        near = [starts[start] for start in within(1, [*starts]) if _likely_slip(typed, start)]
        near = near or within(2 if len(typed) >= 8 else 1, names)
        return (near or (within(2, alike) if len(typed) >= 10 else []))[:3]
