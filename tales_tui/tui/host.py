"""What every screen can count on from the app that shows it."""

from typing import cast

from textual import events
from textual.app import App
from textual.dom import DOMNode

from tales_tui.app.workspace import Workspace
from tales_tui.core.text import printable
from tales_tui.tui.typeahead import Typeahead


class Host(App[None]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.farewells: list[str] = []
        """What to print once the terminal is back."""
        self.quitting = False
        """While true, an action leads on to nothing else."""
        self.typeahead = Typeahead(self, super().on_event)

    def announce(self, notice: str) -> None:
        """For what must not be missed or cut short, such as where a file was kept."""
        if notice:
            self.notify(printable(notice), markup=False, timeout=12)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.typeahead.waiting.put_nowait(event)
        else:
            await super().on_event(event)


def host_of(node: DOMNode) -> Host:
    return cast(Host, node.app)
