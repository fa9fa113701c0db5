"""What every full screen has: a heading, a status line, the keys, help and palette commands."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from inspect import cleandoc
from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen

from tales_tui.core.edits import Outcome
from tales_tui.core.text import printable
from tales_tui.storage.folder import Folder
from tales_tui.tui.styles import Part, lines, outcome_text, styled
from tales_tui.tui.widgets.keys import KeyBar, documented, key_name
from tales_tui.tui.widgets.text import Note

if TYPE_CHECKING:
    from textual.worker import WorkType

    from tales_tui.tui.app import TalesApp

_GENERAL_KEYS = (
    Binding("↑↓ j k", "", tooltip="Move through a list; tab goes to the next list"),
    Binding("ctrl+p", "", tooltip="The command palette (also :)"),
    Binding("ctrl+t", "", tooltip="Switch between dark and light (also T)"),
    Binding("ctrl+q", "", tooltip="Quit from anywhere"),
)


def paragraphs(text: str) -> str:
    """A wrapped and indented string with each paragraph on one line."""
    return "\n\n".join(" ".join(part.split()) for part in cleandoc(text).split("\n\n"))


class Frame(Screen[None]):
    HELP: ClassVar[str]
    BINDINGS = [
        Binding("question_mark,f1", "help", "help", key_display="?", tooltip="Help (also F1)"),
        Binding("q", "back", "back", tooltip="Go back, or quit from the first screen"),
        Binding("q", "leave", "quit"),
        Binding("colon", "app.command_palette", show=False),
        Binding("T", "app.switch_theme", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.heading, self.status = Note(id="heading"), Note(id="status")
        self.message = Content("")

    @property
    def tales(self) -> "TalesApp":
        return cast("TalesApp", self.app)

    @property
    def folder(self) -> Folder:
        return self.tales.folder

    def compose(self) -> ComposeResult:
        yield self.heading
        yield from self.contents()
        yield self.status
        yield KeyBar()

    def contents(self) -> ComposeResult:
        yield from ()

    def in_background(self, work: Callable[[], Awaitable[object]]) -> None:
        """Start `work` in place of any earlier work. It is not called if it is replaced first."""
        self.run_worker(cast("WorkType[object]", work), exclusive=True)

    def standing(self) -> Content:
        """What the status line says when there is no news."""
        return Content("")

    def show_message(self, message: Part = "") -> None:
        self.message = styled(message)
        self.status.show(self._status)

    def show_outcome(self, outcome: Outcome[object]) -> None:
        self.show_message(outcome_text(outcome))

    def announce(self, notice: str) -> None:
        """For what must not be missed or cut short, such as where a file was kept."""
        if notice:
            self.notify(printable(notice), markup=False, timeout=12)

    def _status(self, width: int) -> Content:
        if self.message.cell_length > width:
            return self.message
        return lines(self.message, self.standing())

    def help(self) -> tuple[str, str, list[Binding]]:
        """The title, text and keys of the help for what is on screen."""
        return "Help", paragraphs(self.HELP), documented(type(self))

    def action_help(self) -> None:
        from tales_tui.tui.dialogs.reading import Reading

        title, text, keys = self.help()
        self.app.push_screen(Reading(title, text, [*keys, *_GENERAL_KEYS]))

    def commands(self) -> Iterator[SystemCommand]:
        for binding in documented(type(self)):
            run = partial(self.app.run_action, binding.action, self)
            yield SystemCommand(binding.tooltip, f"Key: {key_name(binding)}", run)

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
