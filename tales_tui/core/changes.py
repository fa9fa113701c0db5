"""Comparing two versions of a sheet: the parts that do not depend on the game."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from tales_tui.core.model import Character

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)


def unmatched(these: Iterable[H], those: Iterable[H]) -> list[H]:
    """What `these` has and `those` lacks, counting copies."""
    return list((Counter(these) - Counter(those)).elements())


def pairs(
    old: Iterable[T], new: Iterable[T], key: Callable[[T], Hashable]
) -> Iterator[tuple[T | None, T | None]]:
    """Each new thing with the old one of the same key, then the old ones that are left."""
    waiting: defaultdict[Hashable, deque[T]] = defaultdict(deque)
    for thing in old:
        waiting[key(thing)].append(thing)
    for thing in new:
        same = waiting[key(thing)]
        yield (same.popleft() if same else None), thing
    for same in waiting.values():
        yield from ((thing, None) for thing in same)


def described(old: Character, new: Character) -> Iterator[str]:
    """Changes of name and story. Private notes go unmentioned, since the result gets posted."""
    if old.name != new.name:
        yield f"Renamed from {old.name} to {new.name}"
    for field in ("player", "concept"):
        if getattr(old, field) != getattr(new, field):
            yield f"{field.title()}: {getattr(new, field) or 'removed'}"
    for field in ("background", "notes"):
        if getattr(old, field) != getattr(new, field):
            yield f"Rewrote the {field}"
