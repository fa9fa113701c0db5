"""Finding the check for what a player says they do: "climb", "hide", "cheer her up"."""

from collections.abc import Sequence
from functools import lru_cache

from tales_tui.core.search import Entry, Index
from tales_tui.tails.keywords import keywords
from tales_tui.tails.rolls import Check


def find_checks(checks: Sequence[Check], query: str) -> list[Check]:
    """The checks that match, best first. Our keywords only suggest: the narrator decides."""
    if not query.strip():
        return list(checks)
    return [checks[position] for position in _index(tuple(checks)).search(query)]


def _entry(check: Check) -> Entry:
    means, notes = keywords("checks", check.name), ""
    if check.weapon:
        means = keywords("checks", "attack") + keywords("weapons", check.name)
        notes = check.weapon.notes
    return Entry(check.name, check.kind, notes, means=means, evokes=(check.stat,))


@lru_cache(maxsize=4)
def _index(checks: tuple[Check, ...]) -> Index:
    return Index(map(_entry, checks))
