"""Clicks that take effect after their screen has closed, or gone under another.

Textual queues what a click does, and its `dismiss` closes whichever screen is on top by then.
Left alone, a second quick click could close an editor without asking about unsaved edits.
"""

from collections.abc import Callable
from inspect import isawaitable
from typing import Any

from textual.screen import Screen


async def if_on_top(screen: Screen[Any], act: Callable[[], object]) -> None:
    if screen.is_active and isawaitable(acting := act()):
        await acting
