"""The process in which a template runs. It takes a job as JSON, and prints the result as JSON."""

import faulthandler
import json
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import markupsafe

from tales_tui.core.text import unturned
from tales_tui.formats import escapes

_FILE = "<template>"
_MOST_DIGITS = 1000
_CURLY = "Curly quotes don't work inside a tag. Type straight ones."


class _Stop(Exception):
    """The message says why."""


def _by_line(escape: Callable[[str], str], joint: str) -> Callable[[str], str]:
    def spaced(line: str) -> str:
        return line.replace(line.strip(), escape(line), 1)

    return lambda text: joint.join(map(spaced, text.split("\n")))


_as_html = markupsafe.escape
ESCAPES: dict[str, Callable[[str], str]] = {
    "text": escapes.plain,
    "bbcode": escapes.bbcode,
    "markdown": _by_line(escapes.markdown, "  \n"),
    "discord": _by_line(escapes.discord, "\n"),
    "html": lambda text: str(_as_html(unturned(text))),
    "json": lambda text: json.dumps(text)[1:-1],
}


def _escape_with(escape: Callable[[str], str]) -> None:
    """Jinja knows one escape, for HTML. Replaced before it is imported, it serves for every tag,
    macro, filter and join alike."""

    def escaped(value: Any) -> markupsafe.Markup:
        if hasattr(type(value), "__html__"):
            return markupsafe.Markup(value)
        return markupsafe.Markup("" if value is None else escape(str(value)))

    markupsafe.escape = escaped


def _too_big(operator: str, left: Any, right: Any, most: int) -> bool:
    if isinstance(left, int) and isinstance(right, int):
        bits = left.bit_length() + right.bit_length()
        if operator == "**":
            bits = left.bit_length() * right if abs(left) > 1 else 0
        return bits > _MOST_DIGITS * 10 // 3
    things, times = (left, right) if isinstance(right, int) else (right, left)
    repeats = isinstance(things, str | list | tuple) and isinstance(times, int)
    return repeats and len(things) * times > most


def _no_key(key: object, table: dict[str, Any], each: list[dict[str, Any]]) -> str:
    from difflib import get_close_matches

    whose = next((names["character"] for names in each if names["character"] is table), None)
    guard = f"{{% if character.{key} is defined %}}"
    if whose and key in ("private_notes", "plans") and "private_notes" not in whose:
        return f"There is no {key!r} while private notes are left out. Put it inside {guard}"
    if near := get_close_matches(str(key), [*map(str, table)], 1, 0.75):
        return f"There is no {key!r}. Did you mean {near[0]!r}?"
    if whose:
        return f"There is no {key!r} on this sheet. If only one game has it, put it inside {guard}"
    return f"There is no {key!r}"


def _fill(source: str, each: list[dict[str, Any]], most: int) -> list[str]:
    from jinja2 import FunctionLoader, StrictUndefined
    from jinja2.sandbox import SandboxedEnvironment

    class Sandbox(SandboxedEnvironment):
        intercepted_binops = frozenset(("*", "**"))

        def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
            if _too_big(operator, left, right, most):
                raise _Stop(f"The result of {operator} would be too big")
            return super().call_binop(context, operator, left, right)

        def getattr(self, obj: Any, attribute: str) -> Any:
            # Or character.items would be the method of every dict, in a game with items or none.
            if isinstance(obj, dict) and attribute in obj:
                return obj[attribute]
            if attribute == "items" and any(obj is names["character"] for names in each):
                return self.undefined(obj=obj, name=attribute)
            return super().getattr(obj, attribute)

        def getitem(self, obj: Any, argument: Any) -> Any:
            if isinstance(obj, dict) and argument == "items":
                return self.getattr(obj, argument)
            return super().getitem(obj, argument)

    class Missing(StrictUndefined):
        @property
        def _undefined_message(self) -> str:
            if self._undefined_hint or not isinstance(self._undefined_obj, dict):
                return super()._undefined_message
            return _no_key(self._undefined_name, self._undefined_obj, each)

    def no_file(name: str) -> None:
        raise _Stop("A template can't include, import or extend another file")

    jinja = Sandbox(
        loader=FunctionLoader(no_file),
        autoescape=True,
        undefined=Missing,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.filters["signed"] = lambda number: f"{number:+d}" if number else "0"
    # A space that nobody can see, after a tag, would keep its line from vanishing.
    source = re.sub(r"([%#]\})[ \t]+(?=[\r\n])", r"\1", source)
    template, filled = jinja.from_string(source), []
    for variables in each:
        parts, length = [], 0
        for part in template.generate(variables):
            if (length := length + len(part)) > most:
                raise _Stop(f"It was stopped for writing more than {most:,} characters")
            parts.append(part)
        filled.append("".join(parts))
    return filled


def _explained(error: Exception) -> dict[str, Any]:
    frames = traceback.extract_tb(error.__traceback__)
    line = next((frame.lineno for frame in reversed(frames) if frame.filename == _FILE), None)
    if hasattr(error, "message"):  # Jinja's own, which alone number the template's lines
        line = getattr(error, "lineno", line)
    cause = str(getattr(error, "message", None) or error)[:300]
    if isinstance(error, RecursionError):
        cause = "It calls itself without end, or is nested too deeply"
    elif re.match("unexpected char '[‘’“”]", cause):
        cause = _CURLY
    cause = re.sub(r"^'\w+ object' has no (?:attribute|element) ", "There is no ", cause)
    return {"line": line, "cause": cause}


def main() -> None:
    job = json.loads(sys.stdin.buffer.read())
    # The parent keeps the time. This is for when the parent has been killed.
    faulthandler.dump_traceback_later(job["seconds"] + 2, exit=True)
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):  # as on macOS, where the parent watches
            resource.setrlimit(resource.RLIMIT_AS, (job["memory"], job["memory"]))
    _escape_with(ESCAPES[job["escaping"]])
    try:
        result: dict[str, Any] = {"filled": _fill(job["source"], job["each"], job["characters"])}
    except MemoryError:
        result = {"memory": True}
    except Exception as error:  # a template can raise anything that Python can
        result = _explained(error)
    sys.stdout.write(json.dumps(result))


if __name__ == "__main__":
    main()
