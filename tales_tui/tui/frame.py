"""What every full screen has: a heading, a pane, a status line, the keys, help and commands."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from inspect import cleandoc
from typing import TYPE_CHECKING, Any, cast

from textual import events, on
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from tales_tui.app.actor import Actor
from tales_tui.core.edits import Done, Outcome
from tales_tui.core.offers import Link, Offer, Step
from tales_tui.tui.flow import Flow
from tales_tui.tui.host import host_of
from tales_tui.tui.panes.pane import Pane
from tales_tui.tui.styles import MUTED, Part, lines, outcome_text, styled, with_keys
from tales_tui.tui.widgets.blank import blank_lines
from tales_tui.tui.widgets.keys import KeyBar, documented, key_name
from tales_tui.tui.widgets.text import Note

if TYPE_CHECKING:
    from textual.worker import WorkType

_GENERAL_KEYS = (
    Binding("↑↓ j k", "", tooltip="Move through a list; ←, → or tab goes to the next list"),
    Binding("ctrl+p", "", tooltip="The command palette (also :)"),
    Binding("ctrl+t", "", tooltip="Switch between dark and light (also T)"),
    Binding("ctrl+q", "", tooltip="Quit from anywhere"),
)


def paragraphs(text: str) -> str:
    """A wrapped and indented string with each paragraph on one line."""
    return "\n\n".join(" ".join(part.split()) for part in cleandoc(text).split("\n\n"))


class Frame(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("question_mark,f1", "help", "help", key_display="?", tooltip="Help (also F1)"),
        Binding("q", "back", "back", tooltip="Go back, or quit from the first screen"),
        Binding("q", "leave", "quit"),
        Binding("m", "read", show=False, tooltip="Read all of the box under the list"),
        Binding("colon", "app.command_palette", show=False),
        Binding("T", "app.switch_theme", show=False),
    ]
    pane: Pane

    def __init__(self, actor: Actor) -> None:
        super().__init__()
        self.actor = actor
        self.heading, self.status = Note(id="heading"), Note(id="status")
        self.message = Content("")

    def compose(self) -> ComposeResult:
        yield self.heading
        yield from self.contents()
        yield self.status
        yield KeyBar()

    @on(events.ScreenResume)
    def _keep_first_styles(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:
            event.refresh_styles = False  # each widget was styled just now, as it was mounted

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank_lines(self, crop, super().render_lines)

    def contents(self) -> ComposeResult:
        yield self.pane

    def redraw(self) -> None:
        """Show things as they now are."""
        self.pane.redraw()
        self.show_message(self.message)

    @property
    def flow(self) -> Flow:
        return Flow(host_of(self), self.actor, self.go, self.report, self.follow)

    def follow(self, step: Step) -> None:
        self.flow.follow(step)

    def go(self, link: Link) -> None:
        if link.to == "export":
            from tales_tui.tui.export import Export

            host_of(self).open(Export(link.target))
        elif link.to == "comparison":
            from tales_tui.tui.dialogs.comparison import Comparison

            host_of(self).open(Comparison(link.target()))
        elif link.to == "copy":
            self.run_worker(self._copy(link.target), group="copy")
        elif link.to == "forget":
            self.actor.drafts().forget()
        elif link.to == "invitation":
            title, *paragraphs = link.target
            self.go(Link("text", (title, "\n\n".join(paragraphs))))
        elif link.to == "text":
            from tales_tui.tui.dialogs.reading import Reading

            host_of(self).open(Reading(*link.target))
        else:
            self.pane.go(link)

    async def _copy(self, text: str) -> None:
        from tales_tui.tui import clipboard

        known = await clipboard.copy(self.app, text)
        said = "Copied." if known else clipboard.what_was_tried()
        self.show_message(styled(text, (f"   {said}", MUTED)))

    def report(self, outcome: Outcome[Any]) -> None:
        later = not isinstance(outcome, Done) and outcome.too_dear and "plan" in self.pane.offers()
        self.show_message(
            styled(outcome_text(outcome), (" Or press p to plan it." if later else "", MUTED))
        )
        if later:  # out of any search box, where p would be a letter
            self.pane.go(Link("list", self.pane.active))
        if isinstance(outcome, Done):
            for notice in outcome.notices:
                self.announce(notice)
            if outcome.report:
                self.pane.filters["last"] = outcome.report
            self.redraw()

    def offer_draft(self) -> None:
        if menu := self.actor.drafts().waiting():
            self.follow(menu)

    def in_background(self, work: Callable[[], Awaitable[object]]) -> None:
        """Start `work` in place of any earlier work. It is not called if it is replaced first."""
        self.run_worker(cast("WorkType[object]", work), exclusive=True)

    def standing(self) -> Part:
        """What the status line says when there is no news."""
        return self.pane.view.hint

    def show_message(self, message: Part = "") -> None:
        self.message = styled(message)
        self.status.show(partial(self._status, styled(self.standing())))

    def announce(self, notice: str) -> None:
        host_of(self).announce(notice)

    def _status(self, standing: Content, width: int) -> Content:
        return self.message if self.message.cell_length > width else lines(self.message, standing)

    def help(self) -> tuple[str, list[Binding]]:
        """The title and the keys of the help for what is on screen."""
        return "Help", [*documented(type(self.pane)), *documented(type(self))]

    def guide(self) -> tuple[str, str] | None:
        """A title and a page, for the end of the help."""
        return None

    def action_help(self) -> None:
        from tales_tui.tui.dialogs.reading import Reading

        title, keys = self.help()
        text = with_keys(paragraphs(self.pane.view.help), self.pane.key_names)
        host_of(self).open(Reading(title, text, [*keys, *_GENERAL_KEYS], self.guide()))

    def action_read(self) -> None:
        if detail := self.pane.detail.whole.plain:
            self.go(Link("text", (self.pane.detail.heading, detail)))

    def key_commands(self) -> Iterator[SystemCommand]:
        for node in (self.pane, self):
            for binding in documented(type(node)):
                run = partial(self.app.run_action, binding.action, node)
                yield SystemCommand(binding.tooltip, f"Key: {key_name(binding)}", run)

    def commands(self) -> list[SystemCommand]:
        """What has a key, and then every other action that applies."""
        found = {command.title: command for command in reversed([*self.key_commands()])}
        commands = [*reversed(found.values())]
        for action in self.actor.actions():
            if action.title not in found:
                start = partial(self.follow, Offer(action.id))
                commands.append(SystemCommand(action.title, action.help, start))
        return commands

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # One key with two names: it quits from the first screen, and goes back from the others.
        first = self in self.app.screen_stack[:2]  # Textual keeps a blank screen at the bottom
        return {"back": not first, "leave": first}.get(action, True)

    def action_leave(self) -> None:
        self.action_back()

    def action_back(self) -> None:
        if self in self.app.screen_stack[:2]:
            self.app.exit()
        elif self.app.screen is self:
            self.dismiss()
