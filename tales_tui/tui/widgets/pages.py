"""Long text that scrolls: the sheet as it prints, and previews."""

from collections.abc import Callable, Iterable
from typing import Literal, get_args

from rich.segment import Segment
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tales_tui.formats.text import Role, TextLine
from tales_tui.tui.widgets.blank import blank_lines

Look = Role | Literal["rule", "bad"]
Runs = tuple[tuple[str, Look], ...]
"""A line in several looks."""
_LOOKS = (*get_args(Role), "rule", "bad")


class Pages(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    COMPONENT_CLASSES = {f"pages--{r}" for r in _LOOKS}
    BINDINGS = [Binding("j", "scroll_down", show=False), Binding("k", "scroll_up", show=False)]

    _source: Callable[[int], Iterable[TextLine | Runs]] | None = None
    lines: tuple[TextLine | Runs, ...] = ()

    def show(self, source: Callable[[int], Iterable[TextLine | Runs]]) -> None:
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
        self._role_styles = {r: self.get_component_rich_style(f"pages--{r}") for r in _LOOKS}
        paint = super().render_lines
        return paint(crop) if self.lines else blank_lines(self, crop, paint)

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        line = self.lines[index] if index < len(self.lines) else ()
        runs = [line] if isinstance(line, TextLine) else line
        strip = Strip([Segment(text, self._role_styles[look]) for text, look in runs])
        return strip.adjust_cell_length(self.size.width, self._role_styles["plain"])
