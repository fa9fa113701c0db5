"""A sheet's latest rolls, as a Play tab shows them. They are kept beside the sheet, not in it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from tales_tui.core.cells import Cell, Hint, muted, strong
from tales_tui.core.offers import Link, Step, refused
from tales_tui.core.views import Detail, Query

KEPT = 20


class Roll(NamedTuple):
    when: datetime
    text: str
    brief: str

    def as_json(self) -> dict[str, Any]:
        return {**self._asdict(), "when": self.when.isoformat(timespec="seconds")}

    def __str__(self) -> str:
        return f"{self.when:%Y-%m-%d %H:%M}  {self.text}"


def _rolls(query: Query) -> Sequence[Roll]:
    """Newest first."""
    rolls: Sequence[Roll] = query.get("rolls", ())
    return rolls


def log_line(query: Query) -> Detail:
    """For the `summary` of a Play tab's view."""
    if not (rolls := _rolls(query)):
        return Detail(lines=[Hint("No rolls yet.", "muted")])
    line: list[Cell] = [muted("Last roll: "), strong(rolls[0].brief)]
    if earlier := rolls[1:]:
        line.append(muted("   earlier: " + ", ".join(roll.brief for roll in earlier)))
    return Detail(lines=[line])


def whole_log(query: Query) -> Step:
    """For the view's "log" role."""
    if not (rolls := _rolls(query)):
        return refused("Nothing has been rolled yet.")
    return Link("text", ("The latest rolls, newest first", "\n".join(f"- {r}" for r in rolls)))
