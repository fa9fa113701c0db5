"""Dialogs for a sheet's history: its changes, and the sheet as one of them left it."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.app.past import NO_CHANGES
from tales_tui.app.sheet_session import SheetSession
from tales_tui.core.cells import muted
from tales_tui.core.edits import Refusal
from tales_tui.core.offers import Offer, Step
from tales_tui.core.sheet import Sheet
from tales_tui.core.typed import Mistyped
from tales_tui.core.views import ListRow
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.dialogs.reading import Reading
from tales_tui.tui.host import host_of
from tales_tui.tui.sheet_lines import sheet_lines
from tales_tui.tui.styles import BAD, styled
from tales_tui.tui.widgets.rows import Column, Rows
from tales_tui.tui.widgets.text import Note

_HELP = "Every change to this sheet, newest first. Undoing one keeps the later ones."
_FRAME_LINES = 12


class OldSheet(Reading):
    def __init__(self, title: str, sheet: Sheet) -> None:
        super().__init__(title, "")
        self._sheet = sheet

    def on_mount(self) -> None:
        # Later, as Textual runs the handler of `Reading` after this one.
        self.call_later(self.pages.show, partial(sheet_lines, self._sheet))


class HistoryDialog(Dialog):
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        Binding("enter", "choose", "as it was", tooltip="Show the sheet as this change left it"),
        Binding("u", "undo", "undo this one", tooltip="Undo this change, and keep the later ones"),
        Binding("b,B", "backups", "backups", tooltip="Restore a backup"),
        Binding("q", "back", show=False),
    ]

    def __init__(self, session: SheetSession, follow: Callable[[Step], None]) -> None:
        """Raises `Unreadable`."""
        super().__init__("History", classes="tall wide", help=_HELP)
        self._session, self._follow, self._past = session, follow, session.past()
        self._changes = {change.id: change for change in self._past.log()}
        width = len(str(max(self._changes, default=0))) + 2
        self.rows = Rows(Column(width), Column(18), Column(), headings=("ID", "When", "Change"))
        self._note = Note(id="about")

    def contents(self) -> ComposeResult:
        yield (intro := Note(id="intro"))
        intro.show(styled(_HELP, *((f"\n{gap}", BAD) for gap in self._past.gaps()[-1:])))
        yield from (self.rows, self._note)

    def on_mount(self) -> None:
        rows = [
            ListRow(
                id,
                (
                    muted(str(id)),
                    muted(f"{when:%Y-%m-%d %H:%M}"),
                    muted(f"(undone) {text}") if gone else text,
                ),
            )
            for id, when, text, gone in self._changes.values()
        ]
        self.rows.show(rows or [ListRow(None, [NO_CHANGES], "muted")])
        self.query_one("#dialog").styles.max_height = min(max(len(rows), 4) + _FRAME_LINES, 44)
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        """Its column may have had to cut it short."""
        if change := self._changes.get(self.rows.selected):
            self._note.show(change.cells()[-1])

    def _refuse(self, reason: str) -> None:
        self._note.show(styled((f"✗ {reason}", BAD)))

    def action_choose(self) -> None:
        if (id := self.rows.selected) is None or self.app.screen is not self:
            return
        try:
            sheet = self._session.game.sheet(self._past.at(id), private=True)
        except Mistyped as error:
            self._refuse(str(error))
        else:
            host_of(self).open(OldSheet(f"As it was after change {id}", sheet))

    def action_undo(self) -> None:
        if (id := self.rows.selected) is None:
            return
        if isinstance(outcome := self._session.preview("undo", {"id": id}), Refusal):
            self._refuse(outcome.reason)  # here, where what stands in the way can be seen
        elif self.close():
            self._follow(Offer("undo", {"id": id}, ready=True))

    def action_backups(self) -> None:
        if self.close():
            self._follow(self._session.backups())
