"""Text that redraws without a new layout, and a line of things to click."""

from collections.abc import Callable, Sequence

from textual import events
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tales_tui.tui.late_clicks import if_on_top
from tales_tui.tui.styles import Part, styled


class Note(Widget):
    """Shows content, or a function of its own width. Its size comes from the stylesheet."""

    ALLOW_SELECT = False
    auto_links = reactive(False)  # there are none, and looking for them is slow
    _draw: Content | Callable[[int], Content] = Content("")
    _drawn = Content("")

    def show(self, draw: Part | Callable[[int], Content], title: str | None = None) -> None:
        self._draw = draw if callable(draw) else styled(draw)
        if not self._content().is_same(self._drawn):
            self.refresh(layout=self.styles.is_auto_height)
        if title is not None:
            entitle(self, title)

    def _content(self) -> Content:
        return self._draw if isinstance(self._draw, Content) else self._draw(self.size.width)

    def render(self) -> Content:
        self._drawn = self._content()
        return self._drawn


def entitle(widget: Widget, title: str) -> None:
    content = styled(title)
    if widget.border_title != content.markup:
        widget.border_title = content


Pressable = tuple[Content, Callable[[], object]]


class Buttons(Note):
    """Labels in one or more rows, each of which does something when clicked."""

    _rows: Sequence[Sequence[Pressable]] = ()

    def offer(self, *rows: Sequence[Pressable]) -> None:
        self._rows = rows
        self.show(Content("\n").join(styled(*(label for label, _ in row)) for row in rows))

    def on_click(self, event: events.Click) -> None:
        x = event.x - self.styles.gutter.left
        for label, pressed in self._rows[event.y] if 0 <= event.y < len(self._rows) else ():
            if 0 <= x < label.cell_length:
                self.app.call_later(if_on_top, self.screen, pressed)
            x -= label.cell_length
