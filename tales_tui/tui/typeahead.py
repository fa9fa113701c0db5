"""Keys delivered one at a time, each after the one before has had its effect.

Textual sends a key to whatever has the focus as it arrives. A quick typist, or a slow link that
delivers keys in bursts, would lose the letters that follow a key which opens a dialog.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump


class Typeahead:
    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self.waiting: asyncio.Queue[events.Event] = asyncio.Queue()

    async def run(self) -> None:
        while True:
            event = await self.waiting.get()
            try:
                if self._app.screen_stack:
                    await self._deliver(event)
                    await self.settled()
            finally:
                self.waiting.task_done()

    def _focus_chain(self) -> list[MessagePump]:
        if not self._app.screen_stack:
            return []
        return [*(self._app.focused or self._app.screen).ancestors_with_self]

    async def settled(self) -> None:
        """Wait for messages to bubble from the focus to the app, until the focus stays put."""
        chain, quiet = self._focus_chain(), 0
        while quiet < 2:
            for node in chain:
                await _drained(node)
            before, chain = chain, self._focus_chain()
            quiet = quiet + 1 if chain == before else 0


async def _drained(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        # A widget that closes meanwhile never answers, so look up now and then.
        while not reached.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(0.02):
                    await reached.wait()
            if not node.is_attached:
                return
