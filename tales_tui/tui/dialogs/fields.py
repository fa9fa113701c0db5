"""A param as a field of a form."""

from collections.abc import Mapping
from typing import Any

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from tales_tui.core.params import Param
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


class Answer:
    """The widget for a param, and what has been put in it."""

    def __init__(self, param: Param, drafted: Mapping[str, Any]) -> None:
        self.param, self._drafted = param, param.key in drafted
        value = drafted.get(param.key, param.default)
        if self._drafted and param.sets:
            value = tuple(drafted.get(name) for name in param.sets)
        start = "" if value is None else str(value)
        self.widget: TextBox | ProseBox | Options
        if param.choices:
            self.widget = Options(param.choices, value)
        elif param.kind == "prose":
            self.widget = ProseBox(start, param.hint)
            self.widget.styles.height = param.lines
        else:
            self.widget = TextBox(start, param.hint)
        self._at_first = self.typed()

    @property
    def changed(self) -> bool:
        return self._drafted or self.typed() != self._at_first

    def typed(self) -> str:
        if isinstance(self.widget, Options):
            return self.widget.labels[self.widget.position]
        return self.widget.text if isinstance(self.widget, ProseBox) else self.widget.value

    def args(self) -> dict[str, Any]:
        if not isinstance(self.widget, Options):
            return {self.param.key: self.typed()}
        value = self.widget.values[self.widget.position]
        if self.param.sets:
            return dict(zip(self.param.sets, value, strict=True))
        return {self.param.key: value}
