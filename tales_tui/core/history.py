"""Undo and redo over immutable values."""

from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    def __init__(self, present: T) -> None:
        self.present = present
        self._past: list[tuple[T, str]] = []
        self._future: list[tuple[T, str]] = []

    @property
    def last_done(self) -> str | None:
        return self._past[-1][1] if self._past else None

    @property
    def last_undone(self) -> str | None:
        return self._future[-1][1] if self._future else None

    def record(self, value: T, label: str) -> None:
        self._past.append((self.present, label))
        self._future.clear()
        self.present = value

    def undo(self) -> str | None:
        """Step back, and return the label of the edit undone, if there was one."""
        return self._step(self._past, self._future)

    def redo(self) -> str | None:
        return self._step(self._future, self._past)

    def _step(self, source: list[tuple[T, str]], target: list[tuple[T, str]]) -> str | None:
        if not source:
            return None
        value, label = source.pop()
        target.append((self.present, label))
        self.present = value
        return label
