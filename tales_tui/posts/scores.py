"""Every way in which a number might be a stat's score. The weighing says which way is meant."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tales_tui.posts.phrases import Word

WAYS = (
    *("after it", "after its group", "after, in turn"),
    *("before it", "before its group", "before, in turn"),
    *("in the game's order", "for the rest"),
)
_REACH = 12
_LOWERED = "minus|neg|down|dock|deduct|lower|drop|dump|penalt"


class Score(NamedTuple):
    number: Word
    stat: str
    way: str
    value: int

    @property
    def column(self) -> int:
        return 2 * WAYS.index(self.way) + (self.value < 0)


def scores_in(words: list[Word], stats: Sequence[str]) -> list[Score]:
    links = (*_beside(words, WAYS[:3]), *_beside(words[::-1], WAYS[3:6]), *_unnamed(words, stats))
    return [Score(word, stat, way, n) for word, stat, way in links for n in _values(word)]


def _values(word: Word) -> list[int]:
    """A dash may be a minus, or only part the number from its stat. So may "down by"."""
    text = word.line.text
    before, after = text[max(word.start - 25, 0) : word.start], text[word.end : word.end + 15]
    minus = re.search(rf"(?i)[-−–] ?$|\b(?:{_LOWERED})", before)
    minus = minus or re.match(r"-(?:[,;]|$)|(?: points?)? (?:down|off|from)\b", after)
    return [word.number, -word.number] if word.number and minus else [word.number or 0]


def _beside(words: list[Word], ways: Sequence[str]) -> Iterator[tuple[Word, str, str]]:
    """'Brawn 2', 'Brawn and Mind at 2', or 'Brawn/Mind 2/1'."""
    group, numbers, far = list[str](), 0, 0
    for word in words:
        if word.known == "stat":
            group = [] if numbers or far > 4 else group[-5:]
            group, numbers, far = [*dict.fromkeys((*group, word.name))], 0, 0
            continue
        if word.number is not None and group and far < _REACH:
            yield word, group[-1], ways[0]
            yield from ((word, stat, ways[1]) for stat in group[:-1] if not numbers)
            yield from ((word, stat, ways[2]) for stat in group[numbers:][:1] if group[1:])
            numbers += 1
        far += 1


def _unnamed(words: list[Word], stats: Sequence[str]) -> Iterator[tuple[Word, str, str]]:
    """'Stats: 2/0/1/0', or 'and +1 in all the others'."""
    for numeric, run in groupby(words, lambda word: word.number is not None):
        if numeric and len(numbers := [*run]) == len(stats):
            yield from ((word, stat, WAYS[6]) for word, stat in zip(numbers, stats, strict=True))
    for n, word in enumerate(words):
        near = words[max(n - 5, 0) : n + 6] if word.number is not None else []
        if any(other.cue == "rest" and other.line is word.line for other in near):
            yield from ((word, stat, WAYS[7]) for stat in stats)
