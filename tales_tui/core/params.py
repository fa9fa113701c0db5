"""What an action asks for. A front end makes each into a field, an option or an input."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

from tales_tui.core.library import Library
from tales_tui.core.names import candidates, matching
from tales_tui.core.text import fold, shortened
from tales_tui.core.typed import Mistyped, calendar_day, one_of, quoted, whole_number

Kind = Literal["text", "prose", "number", "date", "choice", "flag", "ref"]

TODAY = "today"
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


class Param(NamedTuple):
    name: str
    label: str
    kind: Kind = "text"
    help: str = ""
    """A plain line for someone who sees no form."""
    hint: str = ""
    """What an empty field shows."""
    default: Any = None
    """What a field starts with, and what an action gets if the param is left out."""
    blank: int | None = 0
    """What an empty number means."""
    least: int | None = None
    choices: Mapping[Any, str] = {}
    """Each value, and its label."""
    sets: tuple[str, ...] = ()
    """In a form: one choice whose values are tuples, and fill in these params together."""
    part: str = ""
    """In a form: which of several named answers to one text param this field holds."""
    among: Callable[..., Sequence[str]] | None = None
    """The names to pick from, given the subject, the context and the earlier arguments."""
    named: Callable[[Library], Mapping[str, int]] | None = None
    """The numbers that the campaign has names for. A name will do in place of its number."""
    positional: bool = False
    required: bool = False
    lines: int = 3
    path: Literal["", "upload", "local"] = ""
    """It names a place on this computer. A browser sends a file in its stead, or else can't."""

    def but(self, **changes: Any) -> "Param":
        return self._replace(**changes)

    @property
    def key(self) -> str:
        """What tells a form's fields apart."""
        return f"{self.name}:{self.part}" if self.part else self.name

    def main(self) -> "Param":
        """As what the action is about: it must be given, and in the shell needs no flag."""
        return self._replace(positional=True, required=True)

    def as_json(self) -> dict[str, Any]:
        keys = ("name", "label", "kind", "help", "default", "positional", "required")
        choices = [*self.choices] if self.kind == "choice" else []
        return {**{key: getattr(self, key) for key in keys}, "choices": choices}


def text(name: str, label: str, help: str = "", **more: Any) -> Param:
    return Param(name, label, "text", help, **more)


def prose(name: str, label: str, help: str = "", **more: Any) -> Param:
    return Param(name, label, "prose", help, **more)


def number(name: str, label: str, help: str = "", **more: Any) -> Param:
    return Param(name, label, "number", help, **more)


def choice(name: str, label: str, choices: Mapping[Any, str], help: str = "", **more: Any) -> Param:
    return Param(name, label, "choice", help, choices=choices, **more)


def flag(name: str, label: str, help: str = "", no: str = "No", yes: str = "Yes") -> Param:
    return Param(name, label, "flag", help, choices={False: no, True: yes})


def ref(name: str, label: str, among: Callable[..., Sequence[str]], help: str = "") -> Param:
    """The action gets a position in `among`, which has been checked."""
    return Param(name, label, "ref", help, among=among, positional=True, required=True)


def together(label: str, names: tuple[str, ...], choices: Mapping[Any, str], start: Any) -> Param:
    return Param(names[0], label, "choice", choices=choices, sets=names, default=start)


def titled(values: Sequence[str]) -> dict[str, str]:
    return {value: value.capitalize() for value in values}


DATE = Param("date", "Date", "date", "The day, such as 2026-12-20.", default=TODAY)


def gathered(fields: Mapping[str, Any]) -> dict[str, Any]:
    """A form's values by key, as arguments. A param's parts become 'One: this; Two: that'."""
    args: dict[str, Any] = {}
    for key, value in fields.items():
        name, is_part, part = key.partition(":")
        earlier = f"{args[name]}; " if name in args else ""
        args[name] = f"{earlier}{part}: {value}" if is_part else value
    return args


def read(param: Param, value: object, today: date) -> Any:
    """The value, from what was typed or what a program passed. Raises `Mistyped`."""
    if param.kind == "number":
        return _number(param, value)
    if param.kind == "date":
        return _date(value, today)
    if param.kind == "flag":
        answer = _ANSWERS.get(fold(value)) if isinstance(value, str) else value
        return _expect(answer, bool, "yes or no", value)
    if (
        type(value) in (list, tuple)
        and isinstance(value, Sequence)
        and value
        and {*map(type, value)} <= {int, str}
    ):
        value = "; ".join(map(str, value))  # such as dice, or banned themes
    if isinstance(value, dict) and {*map(type, (*value, *value.values()))} == {str}:
        value = "; ".join(f"{part}: {text}" for part, text in value.items())
    typed = (
        str(value)
        if type(value) is int or isinstance(value, PurePath)
        else _expect(value, str, "text", value)
    )
    if param.kind != "choice":
        return typed
    found = matching(typed, param.choices, lambda key: (key, param.choices[key]), inside=False)
    return found[0] if len(found) == 1 else one_of(typed, param.choices)


def by_name(param: Param, value: object, library: Callable[[], Library]) -> object:
    """The number that a name stands for, or else the value as it is. Raises `Mistyped`."""
    if not (param.named and isinstance(value, str) and any(map(str.isalpha, value))):
        return value
    if not (known := param.named(library())):
        return value
    found = matching(value, known, lambda name: (name, f"{name} {known[name]}"), inside=False)
    if len(found) == 1:
        return known[found[0]]
    if found:
        raise Mistyped(f"{quoted(value)} could be {candidates(found)}. Say which.")
    raise Mistyped(f"{quoted(value)} is not a number, nor {candidates(known, 30)}.")


def _expect(value: object, kind: type, wanted: str, given: object) -> Any:
    if type(value) is not kind and not (kind is str and isinstance(value, str)):
        raise Mistyped(f"{shortened(repr(given))} is not {wanted}.")
    return value


def _number(param: Param, value: object) -> int | None:
    if value is None or (isinstance(value, str) and not value.strip()):
        found = param.blank
    elif isinstance(value, str):
        found = whole_number(value)
    elif type(value) is int and abs(value) >= 10**15:
        raise Mistyped("That is too big a number.")
    else:
        found = _expect(value, int, "a whole number", value)
    if found is not None and param.least is not None and found < param.least:
        raise Mistyped(f"Give {param.least} or more.")
    return found


def _date(value: object, today: date) -> date | None:
    if isinstance(value, str):
        if not value.strip():
            return None
        return today if fold(value) == TODAY else calendar_day(value)
    if isinstance(value, datetime):
        return value.date()
    found: date | None = None if value is None else _expect(value, date, "a date", value)
    return found
