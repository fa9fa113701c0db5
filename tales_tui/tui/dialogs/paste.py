"""Pasting in a sheet that was written as a post."""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.app.sent import names_a_pdf
from tales_tui.app.workspace import Workspace
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.offers import Offer
from tales_tui.core.text import counted
from tales_tui.tui.dialogs.dialog import DRAFT_AFTER, Dialog
from tales_tui.tui.dialogs.reading import flowed
from tales_tui.tui.host import host_of
from tales_tui.tui.widgets.pages import Pages
from tales_tui.tui.widgets.prose_box import ProseBox

_HELP = (
    "Paste a character that was written as a post. The lower box says what was understood, and "
    "whether it is legal. Where a word is only a guess, press tab, and answer with y or n. "
    "Nothing is saved until you import it."
)


class Paste(Dialog):
    AUTO_FOCUS = "ProseBox"
    BINDINGS = [
        Binding("ctrl+s,enter", "accept", "import", tooltip="Import it"),
        Binding("tab", "app.focus_next", "read the report"),
        Binding("y", "answer('yes')", "yes", tooltip="Answer the first question with yes"),
        Binding("n", "answer('no')", "no", tooltip="Answer it with no"),
        Binding("escape", "back", "cancel"),
    ]

    def __init__(
        self, workspace: Workspace, then: Callable[[Outcome[Any]], None], post: str = ""
    ) -> None:
        super().__init__("Import a posted sheet", classes="tall", help=_HELP)
        self._workspace, self._then = workspace, then
        self.post = ProseBox(
            post, hint="Paste a post here, as text, Markdown or BBCode, or the path of a PDF."
        )
        self.report = Pages(classes="boxed")
        self.report.border_title = "What was understood"
        self._warned = self._drafting = False
        self._answers, self._questions = "", list[str]()

    def contents(self) -> ComposeResult:
        yield from (self.post, self.report)

    def _show(self, text: str) -> None:
        self.report.show(lambda width: flowed(text, width))

    def on_mount(self) -> None:
        self.on_text_area_changed()

    def on_text_area_changed(self) -> None:
        if self.draft() and not self._drafting:
            self._drafting = True
            self.set_timer(DRAFT_AFTER, self._keep_draft)
        self._answers = ""
        self._read()

    def _call(self) -> tuple[str, dict[str, str]]:
        if names_a_pdf(self.post.text):
            return "import-pdf", {"file": self.post.text}
        return "import", {"post": self.post.text, "answers": self._answers}

    def _read(self) -> None:
        outcome, self._warned = self._workspace.preview(*self._call()), False
        self._questions = self._workspace.questions(self.post.text, self._answers)
        self.refresh_bindings()
        if isinstance(outcome, Refusal):
            self._show(f"✗ {outcome.reason}" if self.post.text.strip() else "")
        elif self._questions:
            how = f"{counted(len(self._questions), 'question')}: press tab, then y or n."
            self._show(f"? {self._questions[0]}\n{how}\n\n{outcome.label}")
        else:
            self._show(outcome.label)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "answer" or bool(self._questions)

    def action_answer(self, answer: str) -> None:
        self._answers += f" {answer}"
        self._read()

    def action_accept(self) -> None:
        outcome = self._workspace.perform(*self._call())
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

    def _as_draft(self) -> tuple[Offer, str, str]:
        return Offer("import", typed={"post": self.post.text}), self.heading, self.post.text

    def _keep_draft(self) -> None:
        self._drafting = False
        if self.draft() and self in self.app.screen_stack:
            self._workspace.drafts().keep(*self._as_draft())

    def close(self) -> bool:
        if (closed := super().close()) and self.draft():
            self._workspace.drafts().forget()
        return closed

    def wrap_up(self) -> None:
        if self.draft():
            farewell = self._workspace.drafts().keep_on_leaving(*self._as_draft())
            host_of(self).farewells.append(farewell)
