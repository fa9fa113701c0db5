"""An action's params as the arguments and options of a command."""

from collections.abc import Iterable, Mapping
from typing import Any

import click

from tales_tui.core.params import Param
from tales_tui.core.text import listed

_METAVARS = {"number": "N", "date": "DATE", "ref": "NAME", "choice": "WHICH"}


def flag_name(param: Param) -> str:
    return "--" + param.name.replace("_", "-")


def explained(param: Param) -> str:
    """A plain line that reads well aloud."""
    if param.kind != "choice":
        return param.help
    return f"{param.help} One of {listed(map(str, param.choices), 'or')}.".strip()


def option(param: Param, negated: bool = False, **more: Any) -> click.Option:
    """What is typed goes to the action as it is. The action reads it, the same for every door."""
    name, settings = flag_name(param), {"help": explained(param), "default": None, **more}
    if param.kind == "flag":
        name += f"/--no-{name[2:]}" if negated else ""
        return click.Option([name, param.name], is_flag=True, **settings)
    return click.Option([name, param.name], metavar=_METAVARS.get(param.kind, "TEXT"), **settings)


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def usage(params: Iterable[Param]) -> list[str]:
    """The words that follow an action's id: those that it needs, and those that need no flag."""
    words = []
    for param in params:
        name = param.name.upper()
        if param.positional:
            words.append(name if param.required else f"[{name}]")
        elif param.required:
            words.append(f"{flag_name(param)} {_METAVARS.get(param.kind, 'TEXT')}")
    return words
