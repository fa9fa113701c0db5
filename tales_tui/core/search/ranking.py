"""The order of the hits, so that every part of a sentence is answered near the top."""

from functools import reduce
from heapq import nlargest

Scores = dict[int, float]

_SPREAD_OVER = 8
_CANDIDATES = 30
_SATISFIED = 0.6  # how much of a part's weight its best hit uses up
_TOO_LOOSE = 0.15  # as a share of the best score


def added(one: Scores, other: Scores) -> Scores:
    return one | other | {p: one[p] + other[p] for p in one.keys() & other.keys()}


def ranked(parts: list[Scores]) -> list[int]:
    """Positions, best first, from their scores for each part of a query."""
    parts = [part for part in parts if part]
    totals: Scores = reduce(added, parts, {})
    order = sorted(sorted(totals), key=totals.__getitem__, reverse=True)
    if len(parts) < 2:
        return order
    floor = totals[order[0]] * _TOO_LOOSE
    first = _spread(parts, order[:_CANDIDATES])
    return list(dict.fromkeys([*first, *(p for p in order if totals[p] >= floor)]))


def _spread(parts: list[Scores], best: list[int]) -> list[int]:
    """Each pick makes the parts that it answers count for less in the next."""
    leaders = [nlargest(3, part, key=part.__getitem__) for part in parts]
    tops = [part[leading[0]] for part, leading in zip(parts, leaders, strict=True)]
    candidates = [*best, *(position for leading in leaders for position in leading)]
    rows = {position: [part.get(position, 0) for part in parts] for position in candidates}
    needs = [1.0] * len(parts)
    picks: list[int] = []
    while rows and len(picks) < _SPREAD_OVER:
        picks.append(max(rows, key=lambda p: sum(map(float.__mul__, needs, rows[p]))))
        for n, score in enumerate(rows.pop(picks[-1])):
            needs[n] *= 1 - _SATISFIED * score / tops[n]
    return picks
