"""A dialog of text to read: help, a report, a list of problems."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.core.text import printable
from tales_tui.formats.text import TextLine, wrap
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.widgets.keys import key_name
from tales_tui.tui.widgets.pages import Pages


def flowed(text: str, width: int) -> Iterator[TextLine]:
    """Each line of the text as a paragraph, or as a bullet if it starts like one."""
    for paragraph in printable(text).split("\n"):
        yield from map(
            TextLine, wrap(paragraph, width, "", "  " if paragraph.startswith("- ") else "")
        )


class Reading(Dialog):
    AUTO_FOCUS = "Pages"
    BINDINGS = [
        Binding("enter,q,question_mark,f1", "back", show=False),
        Binding("space", "page", "scroll", key_display="↑↓ space"),
    ]

    def __init__(
        self,
        title: str,
        text: str,
        keys: Sequence[Binding] = (),
        last: tuple[str, str] | None = None,
    ) -> None:
        super().__init__(title, classes="tall")
        self._text, self._keys, self._last = text, keys, last
        self.pages = Pages()

    def contents(self) -> ComposeResult:
        yield self.pages

    def on_mount(self) -> None:
        self.pages.show(self._lines)

    def action_page(self) -> None:
        self.pages.scroll_page_down(animate=False)

    def _lines(self, width: int) -> Iterator[TextLine]:
        yield from flowed(self._text, width)
        if self._keys:
            yield from (TextLine(""), TextLine("Keys", "heading"))
        for binding in self._keys:
            yield from map(
                TextLine, wrap(binding.tooltip, width, f"{key_name(binding):<8}", " " * 8)
            )
        if self._last:
            yield from (TextLine(""), TextLine(self._last[0], "heading"))
            yield from flowed(self._last[1], width)
