"""The kinds of field that a form can ask for."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from tales_tui.core.typed import calendar_day, whole_number
from tales_tui.tui.styles import MUTED, STRONG, styled
from tales_tui.tui.widgets.prose_box import ProseBox
from tales_tui.tui.widgets.text_box import TextBox


class Options(Widget, can_focus=True):
    """One of a few values: side by side where they fit, and one at a time where they don't."""

    ALLOW_SELECT = False
    BINDINGS = [
        Binding("right,space,plus,l", "step(1)", show=False),
        Binding("left,minus,h", "step(-1)", show=False),
    ]

    class Changed(Message):
        pass

    def __init__(self, options: Mapping[Any, str], value: object) -> None:
        super().__init__()
        self.values, self.labels = list(options), list(options.values())
        self.position = self.values.index(value) if value in options else 0

    def _side_by_side(self) -> list[Content] | None:
        labels = [
            styled((f"● {label}  ", STRONG) if n == self.position else (f"○ {label}  ", MUTED))
            for n, label in enumerate(self.labels)
        ]
        return labels if sum(label.cell_length for label in labels) <= self.size.width + 2 else None

    def render(self) -> Content:
        count = f" › {self.position + 1} of {len(self.labels)}"
        one = [styled(("‹ ", MUTED), (self.labels[self.position], STRONG), (count, MUTED))]
        return styled(*self._side_by_side() or one)

    def action_step(self, step: int) -> None:
        self.position = (self.position + step) % len(self.values)
        self.refresh()
        self.post_message(self.Changed())

    def on_click(self, event: events.Click) -> None:
        x, step = event.x, -1 if event.x < 2 else 1
        for n, label in enumerate(self._side_by_side() or ()):
            if x >= 0:
                step = n - self.position
            x -= label.cell_length
        self.action_step(step)


@dataclass
class Field(ABC):
    key: str
    label: str

    @abstractmethod
    def widget(self) -> Widget: ...

    @abstractmethod
    def typed(self) -> str: ...

    def read(self) -> Any:
        """The value as it stands. May raise `Mistyped`."""
        return self.typed()


@dataclass
class Text(Field):
    value: Any = ""
    hint: str = ""

    def widget(self) -> Widget:
        start = "" if self.value is None else str(self.value)
        self._input = TextBox(start, self.hint)
        return self._input

    def typed(self) -> str:
        return self._input.value


@dataclass
class Number(Text):
    value: int | None = 0
    blank: int | None = 0
    """What an empty field means."""

    def read(self) -> int | None:
        return whole_number(self.typed()) if self.typed().strip() else self.blank


@dataclass
class Day(Text):
    value: date | None = None

    def read(self) -> date | None:
        return calendar_day(self.typed()) if self.typed().strip() else None


@dataclass
class Paragraphs(Field):
    value: str = ""
    hint: str = ""
    height: int = 3

    def widget(self) -> Widget:
        self._area = ProseBox(self.value, self.hint)
        self._area.styles.height = self.height
        return self._area

    def typed(self) -> str:
        return self._area.text


@dataclass
class Choice(Field):
    options: Mapping[Any, str]
    value: Any = None

    def widget(self) -> Widget:
        self._options = Options(self.options, self.value)
        return self._options

    def typed(self) -> str:
        return self._options.labels[self._options.position]

    def read(self) -> Any:
        return self._options.values[self._options.position]


def yes_or_no(key: str, label: str, value: bool = False) -> Choice:
    return Choice(key, label, {False: "No", True: "Yes"}, value)
