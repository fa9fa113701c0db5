"""A search box over a list."""

from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input

from tales_tui.tui.widgets.rows import Rows
from tales_tui.tui.widgets.text_box import TextBox


class Finder(Vertical):
    """Typing filters, while the arrows still move through the list below."""

    BINDINGS = [
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("pagedown", "move(8)", show=False),
        Binding("pageup", "move(-8)", show=False),
        Binding("escape", "leave", "done searching", key_display="esc"),
    ]

    @dataclass
    class Searched(Message):
        finder: "Finder"

    def __init__(self, rows: Rows, placeholder: str) -> None:
        super().__init__(classes="boxed")
        self.box = TextBox(hint=placeholder, most=120)
        self.box.can_focus = False
        self.rows = rows

    def compose(self) -> ComposeResult:
        yield self.box
        yield self.rows

    @property
    def text(self) -> str:
        return self.box.value.strip()

    @property
    def active(self) -> bool:
        return self.screen.focused in (self.box, self.rows)

    @property
    def searching(self) -> bool:
        return self.screen.focused is self.box

    def search(self) -> None:
        """Start typing. Tab skips the box otherwise, so that letters stay commands."""
        self.box.can_focus = True
        self.screen.set_focus(self.box)

    def on_click(self, event: events.Click) -> None:
        if self.box.region.contains_point(event.screen_offset):
            self.search()

    def on_input_blurred(self) -> None:
        self.box.can_focus = self.box.has_focus

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self.post_message(self.Searched(self))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "leave" or self.screen.focused is self.box or bool(self.box.value)

    def action_move(self, step: int) -> None:
        self.rows.action_move(step)

    def action_leave(self) -> None:
        """First leave the box, keeping the results; then clear the search."""
        if self.screen.focused is not self.box:
            self.box.value = ""
        self.screen.set_focus(self.rows)
