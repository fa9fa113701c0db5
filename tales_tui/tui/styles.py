"""Styled text. Users' words go through `styled`, which never reads them as markup."""

from fractions import Fraction

from textual.content import Content

from tales_tui.core.dice import percent
from tales_tui.core.edits import Done, Outcome
from tales_tui.core.text import printable

MUTED = "$text-muted"
ACCENT = "$primary"
STRONG = "bold $accent"
GOOD = "$success"
BAD = "$error"
CAUTION = "$warning"

Part = str | tuple[str, str] | Content


def styled(*parts: Part) -> Content:
    """Join text, (text, style) pairs and Content."""
    return Content.assemble(*map(_safe, parts))


def _safe(part: Part) -> Part:
    if isinstance(part, tuple):
        return printable(part[0]).expandtabs(4), part[1]
    return printable(part).expandtabs(4) if isinstance(part, str) else part


def lines(*rows: Part) -> Content:
    """One part under another, skipping the empty ones."""
    return Content("\n").join(row for row in map(styled, rows) if row)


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
    return styled(("█" * filled, style), ("░" * (width - filled), "$border-blurred"))


def chance_bar(chance: Fraction, width: int, style: str) -> Content:
    """A thin bar, so that a column of them stays apart, and the chance beside it."""
    whole, half = divmod(round(chance * width * 2), 2)
    rest = ("─" * (width - whole - half), "$border-blurred")
    return styled(("━" * whole + "╸" * half, style), rest, f"{percent(chance):>4}")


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
    return styled((f"{mark} ", GOOD), outcome.label, (warning, CAUTION))
