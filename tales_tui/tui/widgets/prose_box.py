"""Several lines to type or paste in."""

from textual import events
from textual.widgets import TextArea

from tales_tui.core.text import printable
from tales_tui.tui.styles import styled


class ProseBox(TextArea):
    def __init__(self, value: str = "", hint: str = "") -> None:
        super().__init__(value, compact=True, highlight_cursor_line=False, placeholder=styled(hint))
        self.cursor_blink = False
        self.move_cursor(self.document.end)

    async def _on_paste(self, event: events.Paste) -> None:
        # Textual calls the base class's handler next, with the cleaned text.
        event.text = printable(event.text)
