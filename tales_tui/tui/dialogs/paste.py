"""Pasting in a sheet that was written as a post."""

from collections.abc import Callable
from datetime import date

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.library import Library
from tales_tui.core.model import Character
from tales_tui.posts import Imported, read_post
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.dialogs.reading import flowed
from tales_tui.tui.widgets.pages import Pages
from tales_tui.tui.widgets.prose_box import ProseBox


class Paste(Dialog):
    AUTO_FOCUS = "ProseBox"
    BINDINGS = [
        Binding("ctrl+s,enter", "accept", "import"),
        Binding("tab", "app.focus_next", "read the report"),
        Binding("escape", "back", "cancel"),
    ]

    def __init__(
        self, library: Library, today: date, then: Callable[[Done[Character]], object]
    ) -> None:
        super().__init__("Import a posted sheet", classes="tall")
        self._library, self._today, self._then = library, today, then
        self.post = ProseBox(hint="Paste the post here, as plain text, Markdown or BBCode.")
        self.report = Pages(classes="boxed")
        self.report.border_title = "What was understood"

    def contents(self) -> ComposeResult:
        yield from (self.post, self.report)

    def _read(self) -> Outcome[Imported]:
        return read_post(self.post.text, self._library, self._today)

    def on_text_area_changed(self) -> None:
        outcome = self._read()
        if isinstance(outcome, Refusal):
            said = f"✗ {outcome.reason}" if self.post.text.strip() else ""
        else:
            report = (f"- {line}" for line in outcome.value.report)
            said = "\n".join((f"✓ {outcome.value.character.name}", *report))
        self.report.show(lambda width: flowed(said, width))

    def action_accept(self) -> None:
        outcome = self._read()
        if isinstance(outcome, Refusal):
            self.report.show(lambda width: flowed(f"✗ {outcome.reason}", width))
        elif self.close():
            self._then(Done(outcome.value.character, outcome.label))
