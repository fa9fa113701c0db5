"""An action and its arguments as one line, as `tales do` takes them. A plan keeps such lines."""

import shlex
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tales_tui.core.actions import Action, Context, arguments
from tales_tui.core.names import matching
from tales_tui.core.params import Param
from tales_tui.core.refs import spelled_out
from tales_tui.core.typed import Mistyped, quoted, spelled_as


class Command(NamedTuple):
    action: Action
    args: dict[str, Any]
    minion: str = ""


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def write_command(command: Command, subject: object, context: Context) -> str:
    """With each name in full, so that one purchase has one spelling. Raises `Mistyped`."""
    known, in_order = arguments(command.action, subject, context, command.args), True
    words, options = [command.action.id], []
    for param in command.action.params:
        value = known.get(param.name)
        if value is None or value is False or value == "":
            in_order = in_order and not param.positional
        elif value is True:
            options.append(_flag(param.name))
        else:
            text = _in_full(param, value, subject, context, known)
            if param.positional and in_order and not text.startswith("-"):
                words.append(text)
            else:
                in_order = in_order and not param.positional
                options += [_flag(param.name), text]
    return shlex.join([*words, *options, *(["--minion", command.minion] if command.minion else [])])


def _in_full(
    param: Param, value: Any, subject: object, context: Context, known: Mapping[str, Any]
) -> str:
    if param.among is None:
        return str(value)
    names = param.among(subject, context, known)
    if param.kind == "ref":
        spelling: str = spelled_out(names)[value]
        return spelling
    found = [value] if value in names else matching(value, names, lambda n: [n], inside=False)
    return found[0] if len(found) == 1 else str(value)


def read_command(text: str, actions: Iterable[Action]) -> Command:
    """Raises `Mistyped`."""
    try:
        first, *words = shlex.split(text) or [""]
    except ValueError:
        raise Mistyped(f"{quoted(text)} has a quotation mark that is not closed.") from None
    action = next((action for action in actions if spelled_as(first, [action.id])), None)
    if action is None:
        raise Mistyped(f"{quoted(first)} is not something that a plan can hold.")
    flags = {param.name for param in action.params if param.kind == "flag"}
    args: dict[str, Any] = {}
    loose = []
    while words:
        word = words.pop(0)
        name, equals, value = word.removeprefix("--").partition("=")
        name = name.replace("-", "_")
        if not word.startswith("--"):
            loose.append(word)
        elif equals or name in flags or words:
            args[name] = value if equals else True if name in flags else words.pop(0)
        else:
            raise Mistyped(f"{word} needs a value after it.")
    minion = args.pop("minion", "")
    return Command(action, args | placed(loose, action.params, args), minion)


def placed(words: list[str], params: Iterable[Param], named: Mapping[str, Any]) -> dict[str, str]:
    """Words in the order of the params that need no flag. The last takes all that are left."""
    names = [param.name for param in params if param.positional and param.name not in named]
    if words and not names:
        raise Mistyped(f"There is no place for {quoted(' '.join(words))}. It may need a flag.")
    found = dict(zip(names, words, strict=False))
    if len(words) > len(names):
        found[names[-1]] = " ".join(words[len(names) - 1 :])
    return found
