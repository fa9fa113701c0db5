"""Taking one old change out of a sheet's data, and leaving the later ones in.

A patch names a list's entry by its position, which later changes shift. So the changes are
made again on data in which each entry that they touch carries a tag, and places go by tags.
"""

from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from tales_tui.storage.patches import Data, Misfit, Patch, Place, adds, copied, found_at, put
from tales_tui.storage.timeline import Change, undone

_TAG = "#"


class DependedOn(Exception):
    def __init__(self, later: list[Change]) -> None:
        self.later = later


def _key(entry: Any) -> tuple[Any]:
    """An entry that is only a word goes by that word."""
    return (entry.get(_TAG) if isinstance(entry, dict) else entry,)


class _Tagged:
    def __init__(self, data: Data) -> None:
        self.data, self._tags = data, count()
        self._removed: dict[Place, list[Any]] = {}

    def _place(self, at: Place) -> Place:
        place = []
        for depth, key in enumerate(at, 1):
            entry = found_at(self.data, at[:depth])
            if isinstance(key, int) and isinstance(entry, dict):
                entry.setdefault(_TAG, next(self._tags))
            place.append(_key(entry) if isinstance(key, int) else key)
        return tuple(place)

    def make(self, patch: Patch, undoing: bool) -> Place:
        """Apply the patch, and return the place that it touched."""
        removed = self._removed.setdefault(self._place(patch.at[:-1]), [])
        now = copied(patch.now)
        if undoing:  # what comes back is the very thing that went
            same = (n for n, old in enumerate(removed) if copied(old, _TAG) == now)
            if (last := max(same, default=None)) is not None:
                now = removed.pop(last)
        if adds(patch):
            put(self.data, patch._replace(now=now))
            return self._place(patch.at)
        place, was = self._place(patch.at), found_at(self.data, patch.at)
        if isinstance(was, dict):
            removed.append(was)
            if isinstance(now, dict) and _TAG in was:
                now[_TAG] = was[_TAG]
        put(self.data, patch._replace(now=now))
        return place if isinstance(was, dict) or now is None else self._place(patch.at)

    def unmake(self, patch: Patch, place: Place) -> None:
        """Raises `Misfit` unless the place still holds what the patch left there."""
        back = Patch(patch.at, patch.now, copied(patch.was))
        at: Place = ()
        for depth, key in enumerate(place, 1):
            if not isinstance(key, tuple):
                at = (*at, key)
            elif depth == len(place) and adds(back):
                at = (*at, patch.at[-1])
            else:
                entries = [*enumerate(found_at(self.data, at) or ())]
                found = [n for n, entry in entries if _key(entry) == key]
                if not found and depth == len(place):  # of two equal entries, either will do
                    found = [n for n, entry in entries if copied(entry, _TAG) == patch.now]
                if not found:
                    raise Misfit
                at = (*at, found[-1])
        if not adds(back) and copied(found_at(self.data, at), _TAG) != patch.now:
            raise Misfit
        put(self.data, back._replace(at=at))


def _overlap(one: Place, other: Place) -> bool:
    return one[: len(other)] == other[: len(one)]


def without_first(data: Data, changes: Sequence[Change], left_alone: Collection[str]) -> Data:
    """From the data before the changes, the data after all of them but the first.

    The fields `left_alone` stay as the last change has them. Raises `DependedOn` or `Misfit`.
    """
    tagged, gone = _Tagged(data), undone(changes)
    made = [
        [(patch, tagged.make(patch, change.undoes is not None)) for patch in change.patches or ()]
        for change in changes
    ]
    ours = [(patch, place) for patch, place in made[0] if place[0] not in left_alone]
    in_the_way = [
        change
        for change, theirs in zip(changes[1:], made[1:], strict=True)
        if change.undoes is None
        and change.id not in gone
        and any(_overlap(one, other) for _, one in ours for _, other in theirs)
    ]
    if in_the_way:
        raise DependedOn(in_the_way)
    for patch, place in reversed(ours):
        tagged.unmake(patch, place)
    plain: Data = copied(tagged.data, _TAG)
    return plain
