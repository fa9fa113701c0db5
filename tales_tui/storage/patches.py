"""What differs between two versions of a sheet, as steps that can be taken in either direction."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from tales_tui.core.model import Frozen
from tales_tui.storage.encoding import saved_fields

Data = dict[str, Any]
Place = tuple[Any, ...]


class Patch(NamedTuple):
    """None stands for what is not there: a field at its default, or an entry added or removed."""

    at: Place
    """Field names and list positions, from the top of the sheet."""
    was: Any
    now: Any


class Misfit(ValueError):
    """The data does not hold what a patch expects."""


def as_data(value: object) -> Any:
    """What a save would write, in the types that JSON has."""
    if isinstance(value, Frozen):
        return {name: as_data(each) for name, each in saved_fields(value)}
    if isinstance(value, tuple):
        return [*map(as_data, value)]
    return value.isoformat() if isinstance(value, date) else value


def inverted(patches: Sequence[Patch]) -> list[Patch]:
    return [Patch(at, now, was) for at, was, now in reversed(patches)]


def between(old: Frozen, new: Frozen, at: Place = ()) -> Iterator[Patch]:
    """It looks only inside what differs, so a long ledger costs next to nothing."""
    saved_before, saved_after = dict(saved_fields(old)), dict(saved_fields(new))
    for name in type(new).model_fields:
        was, now = getattr(old, name), getattr(new, name)
        if was is now or was == now:
            continue
        # An empty list or table is left out of the data, so only such a one may be missing.
        usual = (name in saved_before, name in saved_after) == (_filled(was), _filled(now))
        if usual and isinstance(was, tuple) and isinstance(now, tuple):
            yield from _in_list(was, now, (*at, name))
        elif usual and _same_thing(was, now):
            yield from between(was, now, (*at, name))
        else:
            yield Patch((*at, name), *(as_data(s.get(name)) for s in (saved_before, saved_after)))


def _filled(value: object) -> bool:
    return bool(saved_fields(value) if isinstance(value, Frozen) else value)


def _name(thing: object) -> str | None:
    return getattr(thing, "name", None)


def _same_thing(was: object, now: object) -> bool:
    """Changed or only renamed, as against replaced by another."""
    if not (isinstance(was, Frozen) and type(was) is type(now)):
        return False
    return _name(was) == _name(now) or was.model_copy(update={"name": _name(now)}) == now


def _in_list(old: tuple[Any, ...], new: tuple[Any, ...], at: Place) -> Iterator[Patch]:
    start, old_end, new_end = 0, len(old), len(new)
    if new[:old_end] == old:  # the usual case, and the quickest test
        start = old_end
    while start < min(old_end, new_end) and _equal(old[start], new[start]):
        start += 1
    while start < min(old_end, new_end) and _equal(old[old_end - 1], new[new_end - 1]):
        old_end, new_end = old_end - 1, new_end - 1
    place = start
    for was, now in _paired(old[start:old_end], new[start:new_end]):
        if _name(was) and _same_thing(was, now):
            yield from between(was, now, (*at, place))
        elif was != now:
            yield Patch((*at, place), as_data(was), as_data(now))
        if now is not None:
            place += 1


def _equal(one: object, other: object) -> bool:
    return one is other or one == other


def _paired(old: tuple[Any, ...], new: tuple[Any, ...]) -> Iterator[tuple[Any, Any]]:
    """Each entry with what became of it, in order. None where it has no partner."""
    if len(old) <= 1 and len(new) <= 1:
        if old or new:
            yield (old or (None,))[0], (new or (None,))[0]
        return
    from difflib import SequenceMatcher  # few edits touch several entries

    old_keys, new_keys = ([_name(entry) or entry for entry in side] for side in (old, new))
    for kind, a, b, c, d in SequenceMatcher(None, old_keys, new_keys).get_opcodes():
        if kind == "equal":
            yield from zip(old[a:b], new[c:d], strict=True)
        else:
            yield from ((entry, None) for entry in old[a:b])
            yield from ((None, entry) for entry in new[c:d])


def copied(data: Any, without: str = "") -> Any:
    if isinstance(data, dict):
        return {key: copied(each, without) for key, each in data.items() if key != without}
    return [copied(each, without) for each in data] if isinstance(data, list) else data


def found_at(data: Any, at: Place) -> Any:
    for key in at:
        if isinstance(data, dict):
            data = data.get(key)
        elif isinstance(data, list) and isinstance(key, int) and 0 <= key < len(data):
            data = data[key]
        else:
            return None
    return data


def adds(patch: Patch) -> bool:
    return patch.was is None and isinstance(patch.at[-1], int)


def apply(data: Data, patches: Sequence[Patch]) -> None:
    """Change the data in place. Raises `Misfit`."""
    for patch in patches:
        if not adds(patch) and found_at(data, patch.at) != patch.was:
            raise Misfit
        put(data, patch._replace(now=copied(patch.now)))


def put(data: Any, patch: Patch) -> None:
    """Without a look at what it replaces. Raises `Misfit`."""
    key, rest = patch.at[0], patch.at[1:]
    if isinstance(data, dict) and rest:
        inner = data.setdefault(key, [] if isinstance(rest[0], int) else {})
        put(inner, patch._replace(at=rest))
        if not inner:
            del data[key]
    elif isinstance(data, dict) and patch.now is None:
        data.pop(key, None)
    elif isinstance(data, dict):
        data[key] = patch.now
    elif not (isinstance(data, list) and isinstance(key, int)):
        raise Misfit
    elif rest:
        put(found_at(data, (key,)), patch._replace(at=rest))
    elif patch.was is None:
        data.insert(key, patch.now)
    else:
        data[key : key + 1] = [] if patch.now is None else [patch.now]
