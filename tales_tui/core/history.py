"""Undo and redo over immutable values, for as long as a file is open."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


def stepped(label: str, back: bool = True) -> str:
    """The words for undoing or redoing an edit. To undo an undo is to redo."""
    if label.startswith(("Undo: ", "Redo: ")):
        verb, _, label = label.partition(": ")
        back = back == (verb == "Redo")
    return f"{'Undo' if back else 'Redo'}: {label}"


@dataclass
class Edit:
    label: str
    logged_as: int | None = None
    """The change in the lasting history that its next undo or redo reverses."""


class History(Generic[T]):
    def __init__(self, present: T) -> None:
        self.present = present
        self._past: list[tuple[T, Edit]] = []
        self._future: list[tuple[T, Edit]] = []

    @property
    def last_done(self) -> str | None:
        return self._past[-1][1].label if self._past else None

    @property
    def last_undone(self) -> str | None:
        return self._future[-1][1].label if self._future else None

    def record(self, value: T, edit: Edit) -> None:
        self._past.append((self.present, edit))
        self._future.clear()
        self.present = value

    def extend_back(self, value: T, edit: Edit) -> None:
        """Learn of an edit from before the first, and of the value without it."""
        self._past.insert(0, (value, edit))

    def forget_ids(self) -> None:
        """For when the lasting history is no longer the one that these edits went into."""
        for _, edit in (*self._past, *self._future):
            edit.logged_as = None

    def step(self, back: bool) -> Edit:
        """Undo or redo an edit. There must be one."""
        source, target = (self._past, self._future) if back else (self._future, self._past)
        value, edit = source.pop()
        target.append((self.present, edit))
        self.present = value
        return edit
