"""What every screen can count on from the app that shows it."""

from typing import Any, cast

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.geometry import Size
from textual.screen import Screen

from tales_tui.app.workspace import Workspace
from tales_tui.core.text import printable
from tales_tui.tui.too_small import SMALLEST, TooSmall, fits
from tales_tui.tui.typeahead import Typeahead

# Under the kitty keyboard protocol, the keypad's keys have names of their own.
_KEYPAD = {
    "add": ("plus", "+"),
    "subtract": ("minus", "-"),
    "divide": ("slash", "/"),
    "multiply": ("asterisk", "*"),
    "decimal": ("full_stop", "."),
    "separator": ("comma", ","),
    "equal": ("equals_sign", "="),
}


class Host(App[None]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.farewells: list[str] = []
        """What to print once the terminal is back."""
        self.quitting = False
        """While true, an action leads on to nothing else."""
        self.typeahead = Typeahead(self, self._deliver)
        self._window = Size(*SMALLEST)

    def announce(self, notice: str) -> None:
        """For what must not be missed or cut short, such as where a file was kept."""
        if notice:
            self.notify(printable(notice), markup=False, timeout=12)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.typeahead.waiting.put_nowait(event)
            return
        if isinstance(event, events.Resize):
            self._window = event.size
            self.cover_if_too_small()
        await super().on_event(event)

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key in _KEYPAD:
            event = events.Key(*_KEYPAD[event.key])
        if fits(*self._window) or getattr(event, "key", "") == "ctrl+q":
            await super().on_event(event)

    def cover_if_too_small(self) -> None:
        if len(self.screen_stack) < 2:  # the first screen is not open yet
            return
        covered = isinstance(self.screen, TooSmall)
        if covered and fits(*self._window):
            self.pop_screen()
        elif not (covered or fits(*self._window)):
            self.push_screen(TooSmall())

    def open(self, screen: Screen[Any]) -> Any:
        """Push a screen, under the cover if there is one."""
        if isinstance(self.screen, TooSmall):
            self.pop_screen()
        opening = self.push_screen(screen)
        self.cover_if_too_small()
        return opening


def host_of(node: DOMNode) -> Host:
    return cast(Host, node.app)
