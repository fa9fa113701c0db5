"""The app: which screen opens first, the theme, and leaving without losing anything."""

import gc
from collections.abc import Iterable
from functools import partial
from importlib import import_module
from typing import Any

from textual import events
from textual.app import SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from tales_tui.app.sheet_session import SheetSession
from tales_tui.app.workspace import Workspace
from tales_tui.tui import themes
from tales_tui.tui.closing import rescue_on_close
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.editor import Editor
from tales_tui.tui.frame import Frame
from tales_tui.tui.host import Host
from tales_tui.tui.late_clicks import if_on_top
from tales_tui.tui.saving import SavingScreen
from tales_tui.tui.too_small import TooSmall
from tales_tui.tui.widgets.keys import documented


class _Bottom(Screen[None]):
    """The blank screen that Textual keeps under ours. It is never seen."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False


class TalesApp(Host):
    TITLE = "Tales"
    CSS_PATH = "tales.tcss"
    BINDINGS = [Binding("ctrl+t", "switch_theme", show=False)]

    def __init__(
        self, workspace: Workspace, session: SheetSession | None = None, new: str = ""
    ) -> None:
        """Opens `session`, or else the roster, asking for a character of the game `new`."""
        super().__init__(workspace)
        self._session, self._new = session, new
        self.animation_level = "none"
        themes.install(self)

    def get_default_screen(self) -> Screen[None]:
        return _Bottom(id="_default")

    def on_mount(self) -> None:
        # Textual throws away what is painted during mounting, so the first screen comes after.
        self.call_later(self._open)

    async def _open(self) -> None:
        if self._session:
            await self.open(Editor(self._session))
        else:
            from tales_tui.tui.roster import Roster

            await self.open(Roster(self.workspace, self._new))
        self.run_worker(self.typeahead.run())
        self.workspace.notify = self.announce
        for message in self.workspace.news:
            self.announce(message)
        if not self.is_headless:
            self.call_after_refresh(self._start_collecting)
            rescue_on_close(self, self.rescue_everything)

    def get_css_variables(self) -> dict[str, str]:
        # `App.__init__` asks for those of Textual's own theme, which is never shown.
        return super().get_css_variables() if hasattr(self, "workspace") else {}

    def on_load(self) -> None:
        self.stylesheet.set_variables(self.get_css_variables())

    def refresh_css(self, animate: bool = True) -> None:
        if self.screen_stack:  # else nothing is drawn yet, and `on_load` has set the colours
            super().refresh_css(animate)

    def _start_collecting(self) -> None:
        gc.freeze()  # what start-up made is here to stay, and need never be scanned
        gc.enable()
        # The palette and its Input, left out of start-up, before a key has to wait for them.
        self.set_timer(0.05, partial(import_module, "textual.command"))

    def action_command_palette(self) -> None:
        from tales_tui.tui.palette import Palette  # slow to import

        if not isinstance(self.screen, Palette | TooSmall):
            self.open(Palette())

    def action_dialog_help(self) -> None:
        from tales_tui.tui.dialogs.reading import Reading

        if isinstance(dialog := self.screen, Dialog):
            self.open(
                Reading(f"Help: {dialog.heading}", dialog.help_text, documented(type(dialog)))
            )

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, Frame):
            for command in screen.commands():
                yield command._replace(callback=partial(if_on_top, screen, command.callback))
        yield SystemCommand("Switch between dark and light", "Key: T", self.action_switch_theme)
        yield SystemCommand("Quit", "Key: ctrl+q", self.action_quit)

    def action_switch_theme(self) -> None:
        self.theme = (themes.LIGHT if self.current_theme.dark else themes.DARK).name
        themes.remember_theme(self.theme)

    def _unsaved(self) -> list[SavingScreen[Any]]:
        return [s for s in self.screen_stack if isinstance(s, SavingScreen) and s.session.failure]

    def _wrap_up_dialogs(self) -> None:
        """Keep what is typed in each dialog, on top or not."""
        self.quitting = True
        for screen in reversed(self.screen_stack):
            if isinstance(screen, Dialog):
                screen.wrap_up()
        self.quitting = False

    async def action_quit(self) -> None:
        """Keep what is being typed, and ask before leaving edits unsaved."""
        if isinstance(self.screen, TooSmall):  # there is no room to ask anything
            self.rescue_everything()
        else:
            self._wrap_up_dialogs()
        if unsaved := self._unsaved():
            while not isinstance(self.screen, Frame):
                self.pop_screen()
            unsaved[-1].once_saved(self.exit)
        else:
            self.exit()

    def rescue_everything(self) -> None:
        """The program is ending and there is nobody to ask."""
        self._wrap_up_dialogs()
        for screen in self._unsaved():
            if screen.session.failure:  # a minion's editor shares its owner's file
                self.farewells.append(screen.session.rescue())
