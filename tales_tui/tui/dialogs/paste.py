"""Pasting in a sheet that was written as a post."""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.app.workspace import Workspace
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.dialogs.reading import flowed
from tales_tui.tui.host import host_of
from tales_tui.tui.widgets.pages import Pages
from tales_tui.tui.widgets.prose_box import ProseBox

_HELP = (
    "Paste a character that was written as a post. The lower box says what was understood, and "
    "whether it is legal. Nothing is saved until you import it."
)


class Paste(Dialog):
    AUTO_FOCUS = "ProseBox"
    BINDINGS = [
        Binding("ctrl+s,enter", "accept", "import", tooltip="Import it"),
        Binding("tab", "app.focus_next", "read the report"),
        Binding("escape", "back", "cancel"),
    ]

    def __init__(self, workspace: Workspace, then: Callable[[Outcome[Any]], None]) -> None:
        super().__init__("Import a posted sheet", classes="tall", help=_HELP)
        self._workspace, self._then = workspace, then
        self.post = ProseBox(hint="Paste the post here, as plain text, Markdown or BBCode.")
        self.report = Pages(classes="boxed")
        self.report.border_title = "What was understood"
        self._warned, self._kept = False, ""

    def contents(self) -> ComposeResult:
        yield from (self.post, self.report)

    def _show(self, text: str) -> None:
        self.report.show(lambda width: flowed(text, width))

    def on_text_area_changed(self) -> None:
        outcome, self._warned = self._workspace.preview("import", {"post": self.post.text}), False
        if isinstance(outcome, Refusal):
            self._show(f"✗ {outcome.reason}" if self.post.text.strip() else "")
        else:
            self._show(f"✓ {outcome.label}")

    def action_accept(self) -> None:
        outcome = self._workspace.perform("import", {"post": self.post.text})
        if isinstance(outcome, Refusal):
            self._show(f"✗ {outcome.reason}")
        elif self.close():
            self._then(outcome)

    def action_back(self) -> None:
        if self._warned or not self.post.text.strip():
            self.close()
        else:
            self._warned = True
            self._show("! Press ctrl+s to import this, or esc again to throw it away.")

    def draft(self) -> str:
        return self.post.text.strip()

    def wrap_up(self) -> bool:
        """Nobody has said to import it, so it is kept as it was pasted."""
        if self.post.text.strip() and self.post.text != self._kept:
            self._kept = self.post.text
            host_of(self).farewells.append(self._workspace.keep_typing(self._kept))
        return True
