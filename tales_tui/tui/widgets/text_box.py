"""A line to type in."""

from textual import events
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input

from tales_tui.core.text import printable


class TextBox(Input):
    # The box's size never depends on its text, so a key need not lay the whole screen out again.
    virtual_size = Reactive(Size(0, 0))

    def __init__(self, value: str = "", hint: str = "", most: int = 0) -> None:
        super().__init__(printable(value), placeholder=hint, compact=True, max_length=most)
        self.cursor_blink = False  # a blink would wake the program twice a second

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # `enter` goes on to the form or pane, which shows it in the key bar.
        return action != "submit"

    def on_paste(self, event: events.Paste) -> None:
        event.text = " ".join(printable(event.text).replace("\t", " ").splitlines())
