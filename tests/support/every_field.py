"""A change to each field of a model, at every depth, found from the fields' own types."""

from contextlib import suppress
from datetime import date
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import ValidationError

from tales_tui.core.model import Frozen
from tales_tui.tavern.effects import Kind, Tracked

_SAMPLES = {
    bool: [False, True],
    int: [1, 2, 9, -1, -2],
    str: ["Alpha", "Beta", "1d6", "2d4"],
    date: [date(2026, 1, 2), date(2026, 3, 4)],
    NoneType: [None],
}


class FieldChange(NamedTuple):
    path: str
    fields: tuple
    """Each (model, field) on the way down."""
    role: object
    old: Frozen
    new: Frozen


def _is_model(annotation):
    return isinstance(annotation, type) and issubclass(annotation, Frozen)


def fields_of(annotation):
    """Each (model, field) that the type can hold."""
    if not _is_model(annotation):
        return {field for part in get_args(annotation) for field in fields_of(part)}
    fields = annotation.model_fields
    inner = {each for field in fields.values() for each in fields_of(field.annotation)}
    return inner | {(annotation, name) for name in fields}


def _values(annotation):
    """A few values of the type, the fullest first. A type that this does not know is an error."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _values(parts[0])
    if origin is Literal:
        return [*parts]
    if origin in (Union, UnionType):
        return [value for part in parts for value in _values(part)]
    if origin is tuple:
        values = _values(parts[0])
        return [*((value,) for value in values), (), (values[0], values[0])]
    return [_filled(annotation)] if _is_model(annotation) else _SAMPLES[annotation]


@cache
def _filled(model):
    """With one of everything that holds a model."""
    fields = model.model_fields
    given = {
        name: _values(field.annotation)[0]
        for name, field in fields.items()
        if field.is_required() or fields_of(field.annotation)
    }
    for _ in range(20):
        try:
            return model(**given)
        except ValidationError as error:  # such as words where dice belong
            if not error.errors()[0]["loc"]:  # such as two trackers of one name
                given = dict(map(_renamed, given.items(), _SAMPLES[str]))
                continue
            name = error.errors()[0]["loc"][0]
            values = _values(fields[name].annotation)
            given[name] = values[values.index(given[name]) + 1]
    raise AssertionError(f"No {model.__name__} could be made")


def _renamed(field, name):
    key, held = field
    return key, (held[0].but(name=name),) if isinstance(held, tuple) else held.but(name=name)


def _of_each_kind(value):
    """A tracker has some keys only when it is of the right kind."""
    kinds = _values(Kind) if isinstance(value, Tracked) else ()
    return [value, *(value.but(kind=kind) for kind in kinds if kind in ("list", "switch"))]


def _plainest(value):
    fields = type(value).model_fields
    return type(value)(**{name: part for name, part in value if fields[name].is_required()})


def _changes(value):
    model = type(value)
    for name, field in model.model_fields.items():
        held, role = getattr(value, name), model.role_of(name)
        options = [(name, (), None, held, other) for other in _values(field.annotation)]
        first = held[0] if isinstance(held, tuple) and held else held
        if isinstance(first, Frozen):
            for path, inner, inner_role, *both in (
                c for each in _of_each_kind(first) for c in _changes(each)
            ):
                both = [(each,) if isinstance(held, tuple) else each for each in both]
                options.append((f"{name}.{path}", inner, inner_role, *both))
        for path, inner, inner_role, was, now in options:
            for start in (value, _plainest(value)):  # some values rule out others
                with suppress(ValidationError):
                    old, new = start.but(**{name: was}), start.but(**{name: now})
                    if old != new:
                        yield FieldChange(
                            path, ((model, name), *inner), role or inner_role, old, new
                        )
                    break


@cache
def every_change(model):
    """One for each field that can be reached, and for some more than one."""
    return [*_changes(_filled(model))]
