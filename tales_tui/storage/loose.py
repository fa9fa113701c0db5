"""The one place where TOML as people type it is tidied into what the models expect.

The model's own field types say how each value is read, so a new field needs no code here.
"""

from collections.abc import Callable
from datetime import date, datetime
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from tales_tui.core.model import Frozen, StoredBlank, field_path
from tales_tui.core.text import closest, fold, invisible, one_line, shortened
from tales_tui.core.typed import Mistyped, calendar_day, one_of, quoted, spelled_as, whole_number

Where = tuple[int | str, ...]
Reader = Callable[[Any, Where], Any]

_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


class Misread(Mistyped):
    """A mistake whose message already says where it is."""

    def __init__(self, where: Where, cause: str) -> None:
        super().__init__(f"{field_path(where)}: {cause}")


def tidy(model: type[Frozen], data: dict[str, Any]) -> dict[str, Any]:
    """Raises `Mistyped`, naming the field, for whatever is unknown or ambiguous."""
    tidied: dict[str, Any] = _reader(model)(data, ())
    return tidied


def _described(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return quoted(value) if isinstance(value, str) else shortened(_digits(value))


def _digits(value: object) -> str:
    return "a huge number" if isinstance(value, int) and abs(value) > 10**30 else str(value)


def _number(value: object) -> int:
    if isinstance(value, str):
        return whole_number(value)
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        return int(value)
    raise Mistyped(f"expected a whole number, not {_described(value)}.")


def _text(value: object) -> str:
    if isinstance(value, str):
        return StoredBlank(value) if invisible(value) else value
    if type(value) is int and abs(value) <= 10**30:
        return str(value)
    raise Mistyped(f"expected text in quotes, not {_described(value)}.")


def _flag(value: object) -> bool:
    flag = _FLAGS.get(fold(value)) if isinstance(value, str) else value
    if isinstance(flag, bool):
        return flag
    raise Mistyped(f"expected true or false, not {_described(value)}.")


def _day(value: object) -> date:
    if isinstance(value, str):
        return calendar_day(value)
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    raise Mistyped(f"expected a date like 2026-12-20, not {_described(value)}.")


def _located(read: Callable[[Any], Any]) -> Reader:
    def read_at(value: Any, where: Where) -> Any:
        try:
            return read(value)
        except Mistyped as error:
            raise Misread(where, str(error)) from None

    return read_at


@cache
def _reader(annotation: Any) -> Reader:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _reader(parts[0])
    if origin is Literal:
        return _located(lambda value: one_of(_text(value), parts))
    if origin in (Union, UnionType):
        return _first_of([_reader(part) for part in parts if part is not type(None)])
    if origin is tuple:
        return _list_of(_reader(parts[0]))
    if issubclass(annotation, Frozen):
        return _table(annotation)
    scalars: dict[type, Callable[[Any], Any]] = {int: _number, str: _text, bool: _flag, date: _day}
    return _located(scalars[annotation])


def _first_of(readers: list[Reader]) -> Reader:
    def read(value: Any, where: Where) -> Any:
        failures = []
        for reader in readers:
            try:
                return reader(value, where)
            except Misread as error:
                failures.append(error)
        raise failures[0]

    return read


def _is_blank(value: object) -> bool:
    return value == {} or (isinstance(value, str) and not value.strip())


def _list_of(reader: Reader) -> Reader:
    def read(value: Any, where: Where) -> list[Any]:
        # One thing on its own, or a [table] where [[tables]] were meant, is a list of one.
        values = value if isinstance(value, list) else [] if _is_blank(value) else [value]
        return [reader(v, (*where, index)) for index, v in enumerate(values) if v != {}]

    return read


def _table(model: type[Frozen]) -> Reader:
    types: dict[str, Any] = {name: field.annotation for name, field in model.model_fields.items()}
    readers = {name: _reader(annotation) for name, annotation in types.items()}

    def read(value: Any, where: Where) -> dict[str, Any]:
        if isinstance(value, str) and "name" in readers:
            return {"name": _text(value)}
        if not isinstance(value, dict):
            raise Misread(where, f"expected a table, not {_described(value)}.")
        tidied = {}
        spellings: dict[str, str] = {}
        for key, typed in value.items():
            name = key if key in readers else spelled_as(key, readers)
            if name is None:
                raise Misread((*where, shortened(one_line(key))), _unknown(key, list(readers)))
            if name in spellings:
                twice = f"given twice, as {quoted(spellings[name])} and {quoted(key)}. Keep one."
                raise Misread((*where, name), twice)
            spellings[name] = key
            if types[name] is str or not _is_blank(typed):
                tidied[name] = readers[name](typed, (*where, name))
        return tidied

    return read


def _unknown(key: str, known: list[str]) -> str:
    if match := closest(key, known):
        return f"unknown key. Did you mean {match}?"
    return f"unknown key. The keys here are {', '.join(known)}."
