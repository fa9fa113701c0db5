"""A list with columns that draws only the lines in view, so that its length costs nothing."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple

from textual import events
from textual.actions import SkipAction
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual

from tales_tui.core.views import LazyRows, ListRow
from tales_tui.tui.late_clicks import if_on_top
from tales_tui.tui.styles import (
    STRONG,
    TONES,
    USUAL_KEYS,
    KeyNames,
    Part,
    drawn,
    fitted,
    styled,
)


class Column(NamedTuple):
    width: int = 0
    """0 shares whatever the others leave."""
    right: bool = False
    needs: int = 0
    """The column is left out of a list narrower than this."""
    grows: int = 0
    """Cells that it gains in a list that is 10 wider than it needs."""
    role: str = ""
    """The offer that a click on one of its cells takes up."""
    marks: bool = False
    """A click marks the boxes up to an empty one, or clears them from a marked one on."""


_BLANK = ListRow(None, ("",))


class Rows(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    COMPONENT_CLASSES = {"rows--cursor"}
    BINDINGS = [
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
    ]

    auto_links = reactive(False)  # there are none, and looking for them is slow
    spills = False
    """Whether a move past either end is left to the owner."""
    keeps_cursor = True
    """Whether its cursor shows while another list has the keys."""

    class Moved(Message):
        pass

    def __init__(
        self, *columns: Column, headings: Sequence[Part] = (), keys: KeyNames = USUAL_KEYS
    ) -> None:
        """A second click on the row under the cursor runs the owner's `choose` action."""
        super().__init__()
        self.columns, self._headings, self._key_names = columns, headings, keys
        self.keys: Sequence[Any] = ()
        self._line_at: Callable[[int], ListRow] = [_BLANK].__getitem__
        self.cursor = 0
        self._header = int(bool(headings))
        self._drawn: dict[Hashable, Strip] = {}

    @property
    def active(self) -> bool:
        """Whether the keys go to this list, or to a search box over it."""
        return self.screen.focused is self or bool(getattr(self.parent, "searching", False))

    @property
    def selected(self) -> Any:
        """The key of the line under the cursor, or None."""
        return self.keys[self.cursor] if self.cursor < len(self.keys) else None

    def show(self, lines: Sequence[ListRow] | LazyRows, *, top: bool = False) -> None:
        """Replace the lines. The cursor stays on its key, or else at its place."""
        key = self.selected
        if isinstance(lines, LazyRows):
            self.keys, self._line_at = lines
        else:
            self.keys, self._line_at = [line.key for line in lines], lines.__getitem__
        self._set_length(len(self.keys) + self._header)
        if top or key is None:
            self._place(0)
        elif self.selected != key and not self.select(key):
            self._place(self.cursor)
        self.refresh()

    def _set_length(self, length: int) -> None:
        if self.show_vertical_scrollbar and length > self.size.height > 0:
            # The bar stays and only its thumb changes, so the screen needs no new layout.
            self.set_reactive(Rows.virtual_size, Size(0, length))
            self.vertical_scrollbar.window_virtual_size = length
            self.scroll_y = min(self.scroll_y, self.max_scroll_y)
        else:
            self.virtual_size = Size(0, length)

    def select(self, key: object) -> bool:
        found = next((n for n, each in enumerate(self.keys) if each == key), None)
        if found is not None:
            self._place(found)
        return found is not None

    def _place(self, index: int, direction: int = 1, reveal: bool = True) -> None:
        index = min(max(index, 0), len(self.keys) - 1)
        onward, back = range(index, len(self.keys)), range(index, -1, -1)
        for candidates in (onward, back) if direction > 0 else (back, onward):
            found = next((n for n in candidates if n >= 0 and self.keys[n] is not None), None)
            if found is not None:
                break
        self.cursor = found or 0
        if reveal:
            self._reveal()
        self.refresh()
        self.post_message(self.Moved())

    def _reveal(self) -> None:
        if self.size.height:
            # One line of context on each side brings a heading into view with its first entry.
            around = Region(0, max(self.cursor - 1, 0), 1, 3 + self._header)
            self.scroll_to_region(around, animate=False, force=True, immediate=True)

    def on_resize(self) -> None:
        self._reveal()

    def watch_show_vertical_scrollbar(self, shown: bool) -> None:
        if shown:  # a hidden bar is not told of scrolling
            self.vertical_scrollbar.position = self.scroll_y

    def action_move(self, step: int) -> None:
        before = self.cursor
        self._place(self.cursor + step, step)
        if self.spills and abs(step) == 1 and self.cursor == before:
            raise SkipAction

    def action_page(self, pages: int) -> None:
        self._place(self.cursor + pages * max(self.size.height - self._header - 1, 1), pages)

    async def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is None or at.y < self._header:
            return
        index = at.y - self._header + self.scroll_offset.y
        if index >= len(self.keys) or self.keys[index] is None:
            return
        action = self._clicked(self._line_at(index), at.x - 2)
        if not action and index == self.cursor and event.chain > 1:
            action = "choose"
        # No scrolling, or the second click of two would land on another line.
        self._place(index, reveal=False)
        self.screen.set_focus(self if not self.active else self.screen.focused)
        owner = next((node for node in self.ancestors if hasattr(node, "action_choose")), None)
        if action and owner:
            self.app.call_later(if_on_top, self.screen, partial(self.app.run_action, action, owner))

    def _clicked(self, row: ListRow, x: int) -> str:
        for n, column, width in self._layout(len(row.cells)) if len(row.cells) > 1 else ():
            if 0 <= x < width and column.role:
                return f"offer('{column.role}')"
            if 0 <= x < width and column.marks:
                text = fitted(styled(row.cells[n]), width, column.right).plain
                if text[x : x + 1] == "□":
                    return f"repeat('more', {text[: x + 1].count('□')})"
                return f"repeat('less', {text[x:].count('■')})" if text[x : x + 1] == "■" else ""
            x -= width + 1
        return ""

    def _layout(self, cells: int) -> list[tuple[int, Column, int]]:
        """Each column that fits: its position among the cells, itself and its width."""
        room = self.scrollable_content_region.width - 2
        shown = [
            (n, column)
            for n, column in enumerate(self.columns or [Column()] * cells)
            if column.needs <= room
        ]
        widths = [c.width + c.grows * (room >= c.needs + 10) for _, c in shown]
        spare = room - sum(widths) - len(widths)
        share = spare // max(sum(not column.width for _, column in shown), 1)
        return [(n, c, width or max(share, 4)) for (n, c), width in zip(shown, widths, strict=True)]

    def notify_style_update(self) -> None:
        self._drawn.clear()
        super().notify_style_update()

    def render_line(self, y: int) -> Strip:
        index = y - self._header + self.scroll_offset.y
        if y < self._header:
            line = ListRow(None, self._headings, "muted")
        else:
            line = self._line_at(index) if index < len(self.keys) else _BLANK
        current = (
            index == self.cursor and line.key is not None and (self.keeps_cursor or self.active)
        )
        width = self.scrollable_content_region.width
        style = self.get_visual_style("rows--cursor") if current else self.visual_style
        # Without colour, only the mark tells which of two lists has the keys.
        mark = ("▸ " if self.active else "▹ ") if current else "  "
        tone = TONES[line.tone]
        first, *rest = line.cells
        cells = [[" " * line.indent, first] if line.indent else first, *rest]
        space = self._cell("", 1, False, tone, style)
        strips = [self._cell((mark, STRONG), 2, False, "", style)]
        if not rest:
            strips.append(self._cell(cells[0], width - 2, False, tone, style))
        for n, column, cell_width in self._layout(len(cells)) if rest else ():
            strips += [self._cell(cells[n], cell_width, column.right, tone, style), space]
        return Strip.join(strips).adjust_cell_length(width, style.rich_style)

    def _cell(self, cell: Part, width: int, right: bool, line_style: str, style: Style) -> Strip:
        """Most cells repeat, down a column and from key to key, and styling one is slow."""
        if not isinstance(cell, str):
            cell = drawn(cell, self._key_names)
        if (
            isinstance(cell, str)
            and cell.isascii()
            and cell.isprintable()
            and 0 < len(cell) <= width
        ):
            # A plain word needs no styling of its own: a blank in the same style has it.
            blank = next(iter(self._cell("", 1, False, line_style, style)))
            return Strip([blank._replace(text=cell.rjust(width) if right else cell.ljust(width))])
        look = (cell.plain, *cell.spans) if isinstance(cell, Content) else cell
        state = look, width, right, line_style, style
        if (strip := self._drawn.get(state)) is None:
            if len(self._drawn) > 2000:
                self._drawn.clear()
            text = fitted(styled(cell), max(width, 1), right)
            text = text.stylize_before(line_style) if line_style else text
            strips = Visual.to_strips(self, text, max(width, 1), 1, style, apply_selection=False)
            strip = self._drawn[state] = strips[0] if strips else Strip.blank(width)
        return strip
