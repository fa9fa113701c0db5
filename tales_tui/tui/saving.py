"""A screen on one open file: undo, backups, and saying whether the last edit was saved."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from textual.binding import Binding
from textual.content import Content

from tales_tui.app.session import Session
from tales_tui.core.edits import Done, Outcome
from tales_tui.core.offers import Link, Offer
from tales_tui.core.text import shortened
from tales_tui.tui.frame import Frame
from tales_tui.tui.host import host_of
from tales_tui.tui.styles import BAD, MUTED, outcome_text, styled

S = TypeVar("S", bound=Session[Any])


class SavingScreen(Frame, Generic[S]):
    BINDINGS = [
        Binding("u,ctrl+z", "do('undo')", "undo", tooltip="Undo (also ctrl+z)"),
        Binding("U,ctrl+y", "do('redo')", show=False, tooltip="Redo (also ctrl+y)"),
        Binding("S,ctrl+s", "save", show=False, tooltip="Say where it is saved (also ctrl+s)"),
        Binding("A", "do('save-as')", show=False, tooltip="Save as another file"),
        Binding("B", "restore", show=False, tooltip="Restore a backup"),
    ]

    def __init__(self, session: S) -> None:
        super().__init__(session)
        self.session = session
        self._failure = session.failure
        self._leave: Callable[[], None] = super().action_back

    def saved_state(self) -> Content:
        name = shortened(self.session.path.name, 24)
        if self.session.failure:
            return styled((f"{name} · ", MUTED), ("NOT SAVED", f"bold {BAD}"))
        return styled((f"{name} · saved" if self.session.on_disk else "", MUTED))

    def report(self, outcome: Outcome[Any]) -> None:
        super().report(outcome)
        self._report_failure()

    def _report_failure(self) -> None:
        known, self._failure = self._failure, self.session.failure
        if self._failure and self._failure is not known:
            self.show_message(
                (f"✗ Not saved: {self._failure.cause}. Press S to deal with it.", BAD)
            )

    def save_new_file(self) -> None:
        self.announce(self.session.save())
        self.redraw()
        self._report_failure()
        if self.session.failure:
            self.follow(self.session.trouble())

    def action_do(self, action: str) -> None:
        self.pane.remember_rows()
        self.follow(Offer(action, then=[Link("newest")]))  # such as a trait that undo brings back

    def action_save(self) -> None:
        if self.session.failure:
            self.action_do("save")
        else:
            saved = Done(None, f"Every edit is saved to {self.session.path.absolute()}")
            self.show_message(outcome_text(saved))

    def action_restore(self) -> None:
        self.follow(self.session.backups())

    def go(self, link: Link) -> None:
        if link.to == "leave":
            host_of(self).farewells.append(self.session.rescue())
            self._leave()
        else:
            super().go(link)

    def once_saved(self, then: Callable[[], None]) -> None:
        """Leave by calling `then`, but ask first if edits would be left unsaved."""
        if self.session.failure:
            self.announce(self.session.save())
        if self.session.failure:
            self._leave = then
            self.follow(self.session.before_leaving())
        else:
            then()

    def action_back(self) -> None:
        self.once_saved(super().action_back)
