"""A dialog that tries its edit on every key, so that the price or refusal shows beforehand."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, TextArea

from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.typed import Mistyped
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.dialogs.fields import Field, Options, Paragraphs
from tales_tui.tui.styles import CAUTION, MUTED, Part, outcome_text, styled
from tales_tui.tui.widgets.text import Note

T = TypeVar("T")


class Form(Dialog, Generic[T]):
    AUTO_FOCUS = "Input, TextArea, Options"
    BINDINGS = [
        Binding("enter", "enter", "OK"),
        Binding("ctrl+s", "submit", "OK"),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding("tab", "app.focus_next", "next field"),
        Binding("escape", "back", "cancel"),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        attempt: Callable[..., Outcome[T]],
        then: Callable[[Done[T]], object],
        *,
        intro: str = "",
        preview: Callable[[Done[T]], Part] | None = None,
        kept_on_quit: bool = True,
    ) -> None:
        """`attempt` gets each field's value by its key, and must change nothing.

        `preview` replaces the edit's label, for one that hasn't happened until dice are rolled.
        """
        super().__init__(title)
        self.fields, self._attempt, self._then = fields, edit(attempt), then
        self._intro, self._preview, self._kept_on_quit = intro, preview, kept_on_quit
        self._verdict = Note(id="verdict")
        self._at_first: list[str] = []
        self._warned = False

    def contents(self) -> ComposeResult:
        label_width = max((len(field.label) for field in self.fields), default=0) + 2
        with VerticalScroll(id="fields", can_focus=False):
            if self._intro:
                yield (intro := Note(id="intro"))
                intro.show((self._intro, MUTED))
            for field in self.fields:
                with Horizontal(classes="field" + " prose" * isinstance(field, Paragraphs)):
                    yield (label := Note(classes="label"))
                    label.show(field.label)
                    label.styles.width = label_width if field.label else 0
                    yield field.widget()
        self._at_first = [field.typed() for field in self.fields]
        yield self._verdict

    def on_mount(self) -> None:
        self._check()

    def on_descendant_focus(self) -> None:
        for row in self.query(".field"):
            row.set_class(self.focused in row.children, "current")

    @property
    def changed_fields(self) -> list[Field]:
        return [f for f, was in zip(self.fields, self._at_first, strict=False) if f.typed() != was]

    def outcome(self) -> Outcome[T]:
        values: dict[str, Any] = {}
        for field in self.fields:
            try:
                values[field.key] = field.read()
            except Mistyped as error:
                return Refusal(f"{field.label}: {error}")
        return self._attempt(**values)

    @on(Input.Changed)
    @on(TextArea.Changed)
    @on(Options.Changed)
    def _check(self) -> None:
        outcome = self.outcome()
        self._warned = False
        if isinstance(outcome, Done):
            self._verdict.show(
                self._preview(outcome) if self._preview else outcome_text(outcome, "→")
            )
        else:
            # An empty form is not yet a mistake.
            self._verdict.show(
                outcome_text(outcome) if self.changed_fields else (outcome.reason, MUTED)
            )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # In a paragraph, enter starts a new line and ctrl+s is the way to finish.
        return action != "enter" or not isinstance(self.focused, TextArea)

    def action_enter(self) -> None:
        self.action_submit()

    def action_submit(self) -> bool:
        outcome = self.outcome()
        if isinstance(outcome, Refusal):
            self._verdict.show(outcome_text(outcome))
            return False
        if self.close():
            self._then(outcome)
        return True

    def action_back(self) -> None:
        if self._warned or not any(isinstance(f, Paragraphs) for f in self.changed_fields):
            self.close()
        else:
            self._warned = True
            warning = "! Press ctrl+s to keep what you wrote, or esc again to throw it away."
            self._verdict.show(styled((warning, CAUTION)))

    def wrap_up(self) -> bool:
        return not (self._kept_on_quit and self.changed_fields) or self.action_submit()

    def draft(self) -> str:
        return "".join(f"{field.label}: {field.typed()}\n" for field in self.changed_fields)
