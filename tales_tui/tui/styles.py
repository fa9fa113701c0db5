"""Styled text. Users' words go through `styled`, which never reads them as markup."""

import re
from collections.abc import Mapping
from typing import Any

from textual.content import Content

from tales_tui.core import cells
from tales_tui.core.cells import Button, Cell, Hint, Span
from tales_tui.core.dice import percent
from tales_tui.core.edits import Done, Outcome
from tales_tui.core.text import printable

MUTED = "$text-muted"
ACCENT = "$primary"
STRONG = "bold $accent"
GOOD = "$success"
BAD = "$error"
CAUTION = "$warning"
FAINT = "$border-blurred"

TONES: dict[cells.Tone, str] = {
    "": "",
    "muted": MUTED,
    "accent": ACCENT,
    "strong": STRONG,
    "bold": "bold",
    "good": GOOD,
    "bad": BAD,
    "caution": CAUTION,
    "cheer": f"bold {GOOD}",
    "alarm": f"bold {BAD}",
    "turn": f"bold reverse {CAUTION}",
}
_MARKS: dict[cells.Mark, str] = {
    "": "",
    "yes": "✓ ",
    "no": "✗ ",
    "unknown": "? ",
    "warning": "! ",
    "waiting": "○ ",
    "differs": "≠ ",
    "result": "→ ",
    "box": "■ ",
    "add": "+ ",
    "less": "‹",
    "more": "›",
}

Part = Cell | tuple[str, str] | Content
KeyNames = Mapping[str, str]
"""The key for each role that has one."""
USUAL_KEYS = {"choose": "enter", "search": "/", "browse": "→", "undo": "u", "problems": "!"}


def styled(*parts: Part, keys: KeyNames = USUAL_KEYS) -> Content:
    """Join text, (text, style) pairs, a view's cells and Content."""
    return Content.assemble(*(drawn(part, keys) for part in parts))


def with_keys(text: str, keys: KeyNames) -> str:
    return re.sub(r"\{(\w+)\}", lambda role: keys.get(role[1], role[1]), text)


def drawn(part: Part, keys: KeyNames = USUAL_KEYS) -> str | tuple[str, str] | Content:
    """As plainly as it can be put, since plain text is the quickest to paint."""
    match part:
        case str():
            return printable(part).expandtabs(4)
        case Content():
            return part
        case Span(text, tone, mark):
            return drawn((_MARKS[mark] + text, TONES[tone]) if tone else _MARKS[mark] + text)
        case Hint(text, tone):
            return drawn(Span(with_keys(text, keys), tone))
        case Button(label, role, adds):
            key = f" ({keys[role]})" if role in keys else ""
            return drawn(f"{'+' if adds else '»'} {label}{key}")
        case list():
            return drawn(part[0], keys) if len(part) == 1 else styled(*part, keys=keys)
        case (str(text), str(style)):
            return printable(text).expandtabs(4), style
    return _picture(part)


def _picture(part: Any) -> Content:
    match part:
        case cells.Marked(marked, total, tone):
            return boxes(marked, total, TONES[tone])
        case cells.Filled(slots):
            return boxes(slots, slots) if slots <= 4 else styled((f"■×{slots}", ACCENT))
        case cells.Magic(identified):
            return styled((" ✦" if identified else " ✦?", ACCENT))
        case cells.Switch(on, state):
            return styled(Span(state, "strong", "yes") if on else Span(state, "muted"))
        case cells.Meter(amount, whole, size, tone):
            return bar(amount, whole, size, TONES[tone])
        case cells.Chance(chance, size, tone):
            # A thin bar, so that a column of them stays apart.
            whole, half = divmod(round(chance * size * 2), 2)
            rest = ("─" * (size - whole - half), FAINT)
            return styled(("━" * whole + "╸" * half, TONES[tone]), rest, f"{percent(chance):>4}")
        case cells.Pips(value, least, most) if most - least <= 6:
            lit, dot = range(min(value, 0), max(value, 0) + 1), ("●", BAD if value < 0 else ACCENT)
            return styled(*(dot if n in lit else ("○", MUTED) for n in range(least, most + 1)))
        case cells.Rule(size):
            return Content("─" * size)
    return Content("")


def lines(*rows: Part, keys: KeyNames = USUAL_KEYS) -> Content:
    """One part under another, skipping the empty ones."""
    return Content("\n").join(filter(None, (styled(row, keys=keys) for row in rows)))


def fitted(content: Content, width: int, right: bool = False) -> Content:
    """Cut or padded to exactly `width` cells."""
    if content.cell_length > width:
        content = content.truncate(width, ellipsis=True) if width > 1 else Content("")
    room = width - content.cell_length
    return content.pad_left(room) if right else content.pad_right(room)


def spread(left: Content, right: Content, width: int) -> Content:
    """One at each end of a line. The left gives way."""
    return styled(fitted(left, max(width - right.cell_length - 1, 0)), " ", right)


def bar(part: float, whole: float, width: int, style: str = ACCENT) -> Content:
    filled = min(max(round(width * part / whole), 0), width) if whole > 0 else 0
    return styled(("█" * filled, style), ("░" * (width - filled), FAINT))


def boxes(marked: int, total: int, style: str = ACCENT, most: int = 7) -> Content:
    """■■□, or a fraction when there are too many boxes to draw."""
    if max(marked, total) > most:
        return styled((f"{marked}/{total}", style))
    return styled(("■" * marked, style), ("□" * (total - marked), MUTED))


def outcome_text(outcome: Outcome[object], mark: str = "✓") -> Content:
    """An edit's label or the reason that it was refused. The mark says which without colour."""
    if not isinstance(outcome, Done):
        return styled((f"✗ {outcome.reason}", BAD))
    warning = f"  !\xa0{outcome.warning}" if outcome.warning else ""
    return styled((f"{mark} ", GOOD), outcome.report or outcome.label, (warning, CAUTION))
