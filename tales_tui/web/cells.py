"""A view's cells as HTML. Users' text is escaped here, and nowhere marked safe."""

import re
from typing import Any

from markupsafe import Markup, escape

from tales_tui.core import cells
from tales_tui.core.cells import Button, Cell, Hint, Span
from tales_tui.core.dice import percent
from tales_tui.web.layouts import LABELS

_MARKS: dict[str, str] = {
    "yes": "✓",
    "no": "✗",
    "unknown": "?",
    "warning": "!",
    "waiting": "○",
    "differs": "≠",
    "result": "→",
    "box": "■",
    "add": "+",
    "turn": "★",
}
_MOST_DRAWN = 10
_SENTENCE = re.compile(r"[^.]*(?:\.|$)")


def without_keys(text: str) -> str:
    """A sentence about which key to press has no place on a page, where the button stands by."""
    return "".join(s for s in _SENTENCE.findall(text) if "{" not in s).strip()


def naming_buttons(text: str) -> str:
    """For help, which is read away from the buttons. What names no button is left out."""

    def named(found: re.Match[str]) -> str:
        verb = {"Press ": "Tap ", "press ": "tap "}.get(found[1], "")
        known = found[2] in LABELS and found[2] != "search"
        return f"{verb}“{LABELS[found[2]]}”" if known else found[0]

    return without_keys(re.sub(r"([Pp]ress )?\{(\w+)\}", named, text))


def with_buttons(cell: Cell) -> Cell:
    return Span(naming_buttons(cell.text), cell.tone) if isinstance(cell, Hint) else cell


def _toned(tone: str, inside: str) -> str:
    return f'<span class="{tone}">{inside}</span>' if tone and inside else inside


def _drawn(label: str, kind: str, dots: list[str]) -> str:
    inside = "".join(f'<i class="{dot}"></i>' for dot in dots)
    return f'<span class="{kind}" role="img" aria-label="{label}">{inside}</span>'


def _html(cell: Any) -> str:
    match cell:
        case str():
            return str(escape(cell))
        case Span(text, tone, mark):
            sign = (
                f'<b class="sign" aria-hidden="true">{_MARKS[mark]}</b>' if mark in _MARKS else ""
            )
            return _toned(tone, sign + str(escape(text)))
        case Hint(text, tone):
            return _toned(tone, str(escape(without_keys(text))))
        case Button():
            return str(escape(cell.label))
        case list():
            return "".join(map(_html, cell))
    return _picture(cell)


def _picture(cell: Any) -> str:
    match cell:
        case cells.Marked(marked, total, tone) if max(marked, total) <= _MOST_DRAWN:
            dots = ["on" if n < marked else "" for n in range(max(marked, total))]
            return _drawn(f"{marked} of {total} marked", f"boxes {tone}", dots)
        case cells.Marked(marked, total):
            return f"{marked} of {total}"
        case cells.Filled(slots):
            return f"{slots} slot{'' if slots == 1 else 's'}" if slots else ""
        case cells.Magic(identified):
            return f' <span class="tag">{"magic" if identified else "unidentified"}</span>'
        case cells.Switch(_, state):
            return str(escape(state))
        case cells.Meter(part, whole, _, tone):
            share = min(max(round(10 * part / whole), 0), 10) if whole > 0 else 0
            return f'<span class="meter {tone} of-{share}" aria-hidden="true"></span>'
        case cells.Chance(chance, _, tone):
            return _toned(tone, percent(chance))
        case cells.Pips(value, least, most) if most - least <= 6:
            lit = range(min(value, 0), max(value, 0) + 1)
            dot = "low" if value < 0 else "on"
            pips = "".join(f'<i class="{dot * (n in lit)}"></i>' for n in range(least, most + 1))
            return f'<span class="pips" aria-hidden="true">{pips}</span>'
    return ""


def html(cell: Cell) -> Markup:
    return Markup(_html(cell))


def words(cell: Any) -> str:
    """For a label that is read aloud."""
    if isinstance(cell, list):
        return "".join(map(words, cell))
    return cell if isinstance(cell, str) else getattr(cell, "text", "")


def find(cell: Any, kind: type) -> Any:
    """The first part of a cell that is of that kind."""
    if isinstance(cell, list):
        return next(filter(None, (find(part, kind) for part in cell)), None)
    return cell if isinstance(cell, kind) else None
