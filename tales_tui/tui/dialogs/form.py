"""A dialog that previews its action on every key, so that the price or refusal shows beforehand."""

from collections.abc import Callable
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, TextArea

from tales_tui.app.actor import Actor
from tales_tui.core.actions import Action, Form
from tales_tui.core.cells import Hint
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.offers import Offer, planning
from tales_tui.core.params import gathered
from tales_tui.tui.dialogs.dialog import DRAFT_AFTER, Dialog
from tales_tui.tui.dialogs.fields import Answer, Options
from tales_tui.tui.host import host_of
from tales_tui.tui.styles import CAUTION, MUTED, outcome_text
from tales_tui.tui.widgets.text import Note


def _help(form: Form, action: Action) -> str:
    helps = {param.name: param.help for param in action.params}
    fields = [
        f"- {f.label}: {helps[f.name]}"
        for f in form.fields
        if helps.get(f.name) and not (f.sets or f.part)
    ]
    preview = "The line under the fields says what will happen, before it does."
    return "\n".join((f"{action.title}. {action.help}", "", *fields, "", preview))


class FormDialog(Dialog):
    AUTO_FOCUS = "Input, TextArea, Options"
    BINDINGS = [
        Binding("enter", "enter", "OK", tooltip="Do it. In a paragraph, start a new line"),
        Binding("ctrl+s", "submit", "OK", tooltip="Do it, from any field"),
        Binding("ctrl+l", "plan", "plan for later", tooltip="Put it on a plan, and buy nothing"),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding(
            "tab",
            "app.focus_next",
            "next field",
            tooltip="Go to the next field. ← and → change a choice",
        ),
        Binding("escape", "back", "cancel", tooltip="Close this, and change nothing"),
    ]

    def __init__(
        self,
        form: Form,
        actor_for: Callable[[Offer], Actor],
        offer: Offer,
        then: Callable[[Offer, Outcome[Any]], None],
    ) -> None:
        self._action, _ = actor_for(offer).find(offer.action)
        title = f"For your plan: {form.title}" if offer.planned else form.title
        super().__init__(title, help=_help(form, self._action))
        self._form, self._actor_for, self._offer, self._then = form, actor_for, offer, then
        self._answers: list[Answer] = []
        self._verdict = Note(id="verdict")
        self._warned = self._performed = False
        self._drafts = actor_for(offer._replace(planned=False)).drafts()
        self._drafted, self._drafting = bool(offer.typed), False

    def contents(self) -> ComposeResult:
        self._answers = [Answer(field, self._offer.typed) for field in self._form.fields]
        label_width = max(len(field.label) for field in self._form.fields) + 2
        with VerticalScroll(id="fields", can_focus=False):
            if text := f"{self._offer.intro} {self._form.intro}".strip():
                yield (intro := Note(id="intro"))
                intro.show((text, MUTED))
            for answer in self._answers:
                with Horizontal(classes=f"field {answer.param.kind}"):
                    yield (label := Note(classes="label"))
                    label.show(answer.param.label)
                    label.styles.width = label_width
                    yield answer.widget
        yield self._verdict

    def on_mount(self) -> None:
        self._check()

    def on_descendant_focus(self) -> None:
        for row in self.query(".field"):
            row.set_class(self.focused in row.children, "current")

    @property
    def _changed(self) -> list[Answer]:
        return [answer for answer in self._answers if answer.changed]

    def _args(self) -> dict[str, Any]:
        typed = {key: value for answer in self._answers for key, value in answer.args().items()}
        return {**self._offer.args, **gathered(typed)}

    @on(Input.Changed)
    @on(TextArea.Changed)
    @on(Options.Changed)
    def _check(self) -> None:
        if self._performed:
            return
        outcome = self._actor_for(self._offer).preview(self._offer.action, self._args())
        self._warned = False
        if self._changed and self._form.on_quit != "forget" and not self._drafting:
            self._drafting = True  # soon, so that even a kill or a power cut loses little
            self.set_timer(DRAFT_AFTER, self._keep_draft)
        if not isinstance(outcome, Refusal):
            chance = Hint(self._form.by_chance)
            self._verdict.show(chance if outcome.by_chance else outcome_text(outcome, "→"))
        elif self._changed:
            self._verdict.show(outcome_text(outcome))
        else:  # an empty form is not yet a mistake
            self._verdict.show((outcome.reason, MUTED))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "plan":
            return self._action.plannable and not self._offer.planned
        # In a paragraph, enter starts a new line and ctrl+s is the way to finish.
        return action != "enter" or not isinstance(self.focused, TextArea)

    def action_enter(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        if self.app.screen is self:
            self._perform(self._offer)

    def action_plan(self) -> None:
        if self.app.screen is self:
            self._perform(planning(self._offer))

    def _perform(self, offer: Offer) -> bool:
        """A refusal, or a file that can't be written, leaves the form as it is."""
        if self._performed:
            return True
        outcome = self._actor_for(offer).perform(offer.action, self._args())
        if isinstance(outcome, Refusal) and not outcome.then:
            self._verdict.show(outcome_text(outcome))
            return False
        self._performed = True
        self.close()
        self._then(offer, outcome)
        return True

    def action_back(self) -> None:
        if self._warned or not any(answer.param.kind == "prose" for answer in self._changed):
            self.close()
        else:
            self._warned = True
            warning = "! Press ctrl+s to keep what you wrote, or esc again to throw it away."
            self._verdict.show((warning, CAUTION))

    def _as_draft(self) -> tuple[Offer, str, str]:
        typed = {name: value for answer in self._changed for name, value in answer.args().items()}
        return self._offer._replace(typed=typed), self.heading, self.draft()

    def _keep_draft(self) -> None:
        self._drafting = False
        if self._changed and not self._performed and self in self.app.screen_stack:
            self._drafted = self._drafts.keep(*self._as_draft()) or self._drafted

    def close(self) -> bool:
        closed = super().close()
        if self._drafted and (closed or self._performed):
            self._drafts.forget()
        return closed

    def wrap_up(self) -> None:
        if self._performed or not self._changed or self._form.on_quit == "forget":
            return
        if not (self._form.on_quit == "do" and self._perform(self._offer)):
            host_of(self).farewells.append(self._drafts.keep_on_leaving(*self._as_draft()))

    def draft(self) -> str:
        return "".join(f"{answer.param.label}: {answer.typed()}\n" for answer in self._changed)
