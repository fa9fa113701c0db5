"""Long text that scrolls: the sheet as it prints, and previews."""

from collections.abc import Callable, Iterable

from rich.segment import Segment
from textual.binding import Binding
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tales_tui.formats.text import Line

_RULES = {"=": "═", "-": "─"}


class Pages(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    COMPONENT_CLASSES = {f"pages--{r}" for r in ("title", "heading", "label", "text", "plain")}
    BINDINGS = [Binding("j", "scroll_down", show=False), Binding("k", "scroll_up", show=False)]

    _source: Callable[[int], Iterable[Line]] | None = None
    lines: tuple[Line, ...] = ()

    def show(self, source: Callable[[int], Iterable[Line]]) -> None:
        """`source` lays the text out for a width."""
        self._source = source
        self.on_resize()

    def on_resize(self) -> None:
        if self._source and self.size.width:
            self.lines = tuple(self._source(max(self.size.width - 2, 20)))
            self.virtual_size = Size(0, len(self.lines))
            self.refresh()

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        text, role = self.lines[index] if index < len(self.lines) else Line("")
        if role == "heading" and text[:1] in _RULES and not text.strip(text[0]):
            text = _RULES[text[0]] * len(text)
        style = self.get_component_rich_style(f"pages--{role}")
        return Strip([Segment(text, style)]).adjust_cell_length(self.size.width, self.rich_style)
