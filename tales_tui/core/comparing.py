"""Comparing any two values of one model, field by field, so that no change goes unseen.

A game gives words to the fields that have them, and passes the rest to `differences`.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar, get_args

from tales_tui.core.model import PLAY_MARK, Frozen, Role
from tales_tui.core.text import fold, one_line, shortened

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
M = TypeVar("M", bound=Frozen)

_LONGEST_QUOTE = 400


def unmatched(these: Iterable[H], those: Iterable[H]) -> list[H]:
    """What `these` has and `those` lacks, counting copies."""
    return list((Counter(these) - Counter(those)).elements())


def itself(thing: H) -> H:
    return thing


def by_name(thing: Any) -> str:
    return fold(getattr(thing, "name", None) or "")


def partners(
    old: Iterable[T], new: Iterable[T], *keys: Callable[[T], Hashable]
) -> tuple[list[T | None], list[T]]:
    """The old partner of each new thing, and the old things left. Earlier keys pair off first."""
    left, wanted = dict(enumerate(old)), list(new)
    found: list[T | None] = [None] * len(wanted)
    for key in keys:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for index, thing in left.items():
            waiting[key(thing)].append(index)
        for index, thing in enumerate(wanted):
            if found[index] is None and (same := waiting.get(key(thing))):
                found[index] = left.pop(same.popleft())
    return found, list(left.values())


def pairs(
    old: Iterable[T], new: Iterable[T], *keys: Callable[[T], Hashable]
) -> Iterator[tuple[T | None, T | None]]:
    """Each new thing with the old one of the same key, then the old ones that are left."""
    wanted = list(new)
    found, left = partners(old, wanted, *keys)
    yield from zip(found, wanted, strict=True)
    yield from ((thing, None) for thing in left)


@cache
def roles(model: type[Frozen]) -> dict[str, Role | None]:
    return {name: model.role_of(name) for name in model.model_fields}


def _holds_roles(annotation: Any) -> bool:
    if parts := get_args(annotation):
        return any(map(_holds_roles, parts))
    is_model = isinstance(annotation, type) and issubclass(annotation, Frozen)
    return is_model and bool(_fields_with_roles(annotation))


@cache
def _fields_with_roles(model: type[Frozen]) -> list[str]:
    """Those that have one, or hold something that has."""
    fields = model.model_fields.items()
    return [name for name, field in fields if roles(model)[name] or _holds_roles(field.annotation)]


def bare(value: M, *, marks: bool = False) -> M:
    """What there is to approve: with each private field and mark of play at its default.

    With `marks`, those of play stay.
    """
    model, changes = type(value), {}
    for name in _fields_with_roles(model):
        held = getattr(value, name)
        if marks and roles(model)[name] is PLAY_MARK:
            continue
        if roles(model)[name]:
            plain = model.model_fields[name].get_default(call_default_factory=True)
        elif isinstance(held, tuple):
            plain = tuple(
                bare(each, marks=marks) if isinstance(each, Frozen) else each for each in held
            )
        else:
            plain = bare(held, marks=marks) if isinstance(held, Frozen) else held
        if plain != held:
            changes[name] = plain
    return value.model_copy(update=changes) if changes else value


def differences(
    old: M, new: M, besides: Collection[str] = (), *, marks: bool = False
) -> Iterator[str]:
    """A plain phrase for each field that differs, at any depth, such as "boxes from 1 to 9".

    It passes over the fields named, those that are private and, unless asked, the marks of play.
    """
    for name, role in roles(type(new)).items():
        was, now = getattr(old, name), getattr(new, name)
        told = role is None or (marks and role is PLAY_MARK)
        if told and name not in besides and was != now:
            yield from _changed(name.replace("_", " "), was, now, marks)


def _changed(label: str, was: Any, now: Any, marks: bool) -> Iterator[str]:
    if isinstance(now, Frozen) and type(was) is type(now):
        yield from (f"{label} {said}" for said in differences(was, now, marks=marks))
    elif isinstance(was, tuple) and isinstance(now, tuple):
        yield from (f"{label}: {said}" for said in _members(was, now, marks))
    elif now in (None, ""):
        yield f"{label} removed (was {shown(was)})"
    elif was in (None, "") or isinstance(now, bool) or len(shown(was)) > 40:
        yield f"{label} set to {shown(now)}"
    else:
        yield f"{label} from {shown(was)} to {shown(now)}"


def _members(old: tuple[Any, ...], new: tuple[Any, ...], marks: bool) -> Iterator[str]:
    """Their order is no change."""
    for was, now in pairs(old, new, itself, lambda each: by_name(each) or each):
        if was is None or now is None:
            yield f"added {shown(now)}" if was is None else f"removed {shown(was)}"
        elif was != now:
            yield from _changed(now.name, was, now, marks)


def shown(value: object) -> str:
    """Any value in a few words. A model gives what differs from its defaults."""
    if isinstance(value, Frozen):
        facts = [
            f"{name.replace('_', ' ')} {shown(getattr(value, name))}"
            for name, field in type(value).model_fields.items()
            if name != "name" and not value.role_of(name) and getattr(value, name) != field.default
        ]
        said = f"({', '.join(facts)})" if facts else ""
        return f"{getattr(value, 'name', None) or ''} {said}".strip() or "none"
    if isinstance(value, tuple):
        return ", ".join(map(shown, value)) or "none"
    if isinstance(value, str):
        return f"“{shortened(one_line(value), _LONGEST_QUOTE)}”"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
