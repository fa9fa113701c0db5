"""What a new character still lacks, and where to go for each."""

from collections.abc import Sequence
from typing import NamedTuple

from tales_tui.core.cells import Cell, Span, muted
from tales_tui.core.model import Character
from tales_tui.core.offers import Offer, Step
from tales_tui.core.views import Detail, ListRow, RowList


class ToDo(NamedTuple):
    what: str
    step: Step
    why: str
    aside: str = ""
    needed: bool = True
    """False for a line that is done, or that a hero is ready without."""
    done: bool = False

    def __str__(self) -> str:
        return f"{self.what} ({self.aside})" if self.aside else self.what


def concept_line(character: Character) -> ToDo:
    why = "Say who they are in a line, and the builder suggests what fits."
    if character.concept:
        return ToDo(
            f"A concept: “{character.concept}”", Offer("concept"), why, needed=False, done=True
        )
    return ToDo("A concept: who are they, in a line?", Offer("concept"), why, needed=False)


def needed(lines: Sequence[ToDo]) -> list[ToDo]:
    return [line for line in lines if line.needed]


def to_do_list(lines: Sequence[ToDo], title: str = "") -> RowList:
    def name(line: ToDo) -> Cell:
        return Span(line.what, "muted", "yes") if line.done else line.what

    return RowList(
        title or ("Still to do" if needed(lines) else "Ready to play"),
        [ListRow(n, (name(line), muted(line.aside))) for n, line in enumerate(lines)],
        lambda n: (
            Detail() if n is None else Detail("What next", [lines[n].what, muted(lines[n].why)])
        ),
        lambda n: {} if n is None else {"choose": lines[n].step},
        latest=next((n for n, line in enumerate(lines) if not line.done), -1),
    )
