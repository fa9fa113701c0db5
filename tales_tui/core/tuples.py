"""Changed copies of tuples, and a cache for work done on them."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from tales_tui.core.typed import NotThere

T = TypeVar("T")
R = TypeVar("R")


def at(items: tuple[T, ...], index: int) -> T:
    """Raises `NotThere`, which an edit turns into a refusal. Nothing counts from the end."""
    if not 0 <= index < len(items):
        raise NotThere("That is no longer on the sheet.")
    return items[index]


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    at(items, index)
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[T, ...], index: int) -> tuple[T, ...]:
    at(items, index)
    return (*items[:index], *items[index + 1 :])


def memo(function: Callable[[T], R]) -> Callable[[T], R]:
    """Remember results for recent immutable arguments, by identity.

    An edit shares most of its character with the one before, and hashing a long ledger to look
    it up in `functools.lru_cache` would cost more than the work saved.
    """
    recent: dict[int, tuple[T, R]] = {}

    @wraps(function)
    def remembering(value: T) -> R:
        # Holding the value keeps its id from being reused.
        kept = recent.pop(id(value), None) or (value, function(value))
        recent[id(value)] = kept
        if len(recent) > 32:
            recent.pop(list(recent)[0], None)  # noqa: RUF015 (a list, as threads may add)
        return kept[1]

    return remembering
