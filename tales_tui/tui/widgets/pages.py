"""Long text that scrolls: the sheet as it prints, and previews."""

from collections.abc import Callable, Iterable
from typing import get_args

from rich.cells import set_cell_size
from rich.segment import Segment
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tales_tui.formats.text import Role, TextLine

_RULES = {"=": "═", "-": "─"}


class Pages(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    COMPONENT_CLASSES = {f"pages--{r}" for r in get_args(Role)}
    BINDINGS = [Binding("j", "scroll_down", show=False), Binding("k", "scroll_up", show=False)]

    _source: Callable[[int], Iterable[TextLine]] | None = None
    lines: tuple[TextLine, ...] = ()

    def show(self, source: Callable[[int], Iterable[TextLine]]) -> None:
        """`source` lays the text out for a width."""
        self._source = source
        self.on_resize()

    def on_resize(self) -> None:
        if self._source and self.size.width:
            lines = tuple(self._source(max(self.size.width - 2, 20)))
            if lines != self.lines:
                self.lines, self.virtual_size = lines, Size(0, len(lines))
                self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        # Working a style out is slow, so it is done once for a paint and not for each line.
        self._role_styles = {
            r: self.get_component_rich_style(f"pages--{r}") for r in get_args(Role)
        }
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        text, role = self.lines[index] if index < len(self.lines) else TextLine("")
        if role == "heading" and text[:1] in _RULES and not text.strip(text[0]):
            text = _RULES[text[0]] * len(text)
        return Strip([Segment(set_cell_size(text, self.size.width), self._role_styles[role])])
