"""The app: which screen opens first, the theme, and leaving without losing anything."""

import gc
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import partial
from random import Random
from typing import Any

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from tales_tui.core.model import Character
from tales_tui.storage.document import Document
from tales_tui.storage.folder import Folder
from tales_tui.storage.writing import unused_path, write_atomically
from tales_tui.tui import themes
from tales_tui.tui.closing import rescue_on_close
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.editor import Editor
from tales_tui.tui.frame import Frame
from tales_tui.tui.late_clicks import Palette, if_on_top
from tales_tui.tui.open_file import OpenFile
from tales_tui.tui.saving import SavingScreen
from tales_tui.tui.typeahead import Typeahead


class TalesApp(App[None]):
    TITLE = "Tales"
    CSS_PATH = "tales.tcss"
    BINDINGS = [Binding("ctrl+t", "switch_theme", show=False)]

    def __init__(
        self, folder: Folder, document: Document[Character] | None = None, new: str = ""
    ) -> None:
        """Opens `document`, or else the roster, asking for a character of the game `new`."""
        super().__init__()
        self.folder, self._document, self._new = folder, document, new
        self.today, self.rng = date.today, Random()
        self.farewells: list[str] = []
        """What to print once the terminal is back."""
        self.typeahead = Typeahead(self, super().on_event)
        self.animation_level = "none"
        themes.install(self)

    def on_mount(self) -> None:
        # Textual throws away what is painted during mounting, so the first screen comes after.
        self.call_later(self._open)

    async def _open(self) -> None:
        if self._document:
            await self.push_screen(Editor(OpenFile(self._document)))
        else:
            from tales_tui.tui.roster import Roster

            await self.push_screen(Roster(self._new))
        self.run_worker(self.typeahead.run())
        if not self.is_headless:
            self.call_after_refresh(self._start_collecting)
            rescue_on_close(self, self.rescue_everything)

    def refresh_css(self, animate: bool = True) -> None:
        if self.screen_stack:
            super().refresh_css(animate)
        else:  # nothing is drawn yet, and the stylesheet is parsed when something is
            self.stylesheet.set_variables(self.get_css_variables())

    def _start_collecting(self) -> None:
        gc.freeze()  # what start-up made is here to stay, and need never be scanned
        gc.enable()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.typeahead.waiting.put_nowait(event)
        else:
            await super().on_event(event)

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, Palette):
            self.push_screen(Palette())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, Frame):
            for command in screen.commands():
                yield command._replace(callback=partial(if_on_top, screen, command.callback))
        yield SystemCommand("Switch between dark and light", "Key: T", self.action_switch_theme)
        yield SystemCommand("Quit", "Key: ctrl+q", self.action_quit)

    def action_switch_theme(self) -> None:
        self.theme = (themes.LIGHT if self.current_theme.dark else themes.DARK).name
        themes.remember_theme(self.theme)

    def _saving_screens(self) -> list[SavingScreen[Any]]:
        return [screen for screen in self.screen_stack if isinstance(screen, SavingScreen)]

    async def action_quit(self) -> None:
        """Keep what is being typed, and ask before leaving edits unsaved."""
        if isinstance(self.screen, Dialog) and not self.screen.wrap_up():
            return
        while len(self.screen_stack) > 2 and not isinstance(self.screen, Frame):
            self.pop_screen()
        if unsaved := [screen for screen in self._saving_screens() if screen.file.failure]:
            unsaved[-1].once_saved(self.exit)
        else:
            self.exit()

    def rescue(self, file: OpenFile[Any]) -> None:
        kept, name = file.rescue(), file.document.path.name
        fate = f"are kept as {kept}" if kept else "could not be kept anywhere"
        self.farewells.append(f"The unsaved edits to {name} {fate}")
        file.failure = None

    def rescue_everything(self) -> None:
        """The program is ending and there is nobody to ask."""
        screens = self._saving_screens()
        if self.screen_stack and isinstance(dialog := self.screen, Dialog) and not dialog.wrap_up():
            with suppress(OSError):
                draft = unused_path(self.folder.path, "unfinished-typing", ".txt")
                write_atomically(draft, dialog.draft().encode(errors="replace"))
                self.farewells.append(f"What you were typing is kept as {draft}")
        for screen in screens:
            if screen.file.failure:
                self.rescue(screen.file)
