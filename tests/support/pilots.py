"""Driving the real app with real keys."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from tales_tui.storage.folder import Folder
from tales_tui.tui.app import TalesApp
from tests.support.files import saved
from tests.support.sessions import workspace_on


def app_on(folder, character=None, path=None):
    """The app on a character, a file or else the roster, with a fixed day and dice."""
    path = saved(folder, character) if character else path
    workspace = workspace_on(folder)
    return TalesApp(workspace, workspace.open(path) if path else None)


async def press(pilot, *keys):
    """Press keys by name ("enter", "+"). A list, such as ["Cutlass"], is text to type."""
    for key in keys:
        for name in "".join(key) if isinstance(key, list) else [key]:
            character = name if len(name) == 1 else None
            event = events.Key(_character_to_key(name) if character else name, character)
            event.set_sender(pilot.app)
            await pilot.app.on_event(event)
    await settle(pilot)


async def settle(pilot):
    waiting = asyncio.create_task(pilot.app.typeahead.waiting.join())
    while not waiting.done() and pilot.app.is_running and pilot.app.return_code is None:
        await asyncio.wait([waiting], timeout=0.05)
    waiting.cancel()
    if pilot.app.return_code is None:
        await pilot.pause()
    while any(w.group == "prepare" and not w.is_finished for w in pilot.app.workers):
        await pilot.pause(0.02)


def screen_text(app):
    """Everything that is on screen, as plain lines."""
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        await press(self.pilot, *keys)

    async def search_palette(self, text, until):
        """Its search runs in the background, so wait for the first, unfiltered list to go."""
        await self.press("ctrl+p", [text])
        while not self.sees(until) or self.sees("Go to Stats"):
            await self.pilot.pause(0.05)

    async def click_in_a_burst(self, *spots):
        """Every click arrives before the first has had its effect."""
        for x, y in spots:
            for kind in (events.MouseDown, events.MouseUp):
                await self.app.on_event(kind(None, x, y, 0, 0, 1, False, False, False))
        for _ in range(3):
            await settle(self.pilot)

    def spot(self, text):
        """Where the words are on screen."""
        lines = screen_text(self.app).split("\n")
        y = next(y for y, line in enumerate(lines) if text in line)
        return lines[y].index(text) + 1, y

    def sees(self, text):
        """Whether the words are on screen, however they are wrapped."""
        return " ".join(text.split()) in " ".join(screen_text(self.app).replace("│", " ").split())

    @property
    def on_disk(self):
        """The open sheet, read afresh from its file."""
        stack = reversed(self.app.screen_stack)
        path = next(screen.session.path for screen in stack if hasattr(screen, "session"))
        return Folder(self.app.workspace.path).open_sheet(path).value


@asynccontextmanager
async def playing(folder, character=None, path=None, size=(80, 24)):
    async with app_on(folder, character, path).run_test(size=size, notifications=True) as pilot:
        await settle(pilot)
        try:
            yield Player(pilot)
        except AssertionError:
            print(screen_text(pilot.app))  # pytest shows it with the failure
            raise
