"""The GM's table: the party, the challenges in play, and whose turn it is."""

from functools import partial
from typing import Any

from textual.app import ComposeResult

from tales_tui.app.audit import Audit
from tales_tui.app.table_session import TableSession
from tales_tui.core.edits import Done, Outcome
from tales_tui.core.offers import Link
from tales_tui.tui.editor import open_sheet
from tales_tui.tui.host import host_of
from tales_tui.tui.loading import load_sheets
from tales_tui.tui.panes.lists import Stacked
from tales_tui.tui.panes.pane import LESS, MORE, key
from tales_tui.tui.saving import SavingScreen
from tales_tui.tui.styles import MUTED, STRONG, spread, styled
from tales_tui.tui.widgets.rows import Column


class TablePane(Stacked):
    BINDINGS = [
        key("n,space", "turn", "next turn", "Pass the turn on"),
        key("g", "award", "award", "Give an award to everyone at the table"),
        key("a", "add", "challenge", "Bring a challenge or a monster into play"),
        key(MORE, "more", "damage", "Damage a challenge, or clear damage", "+/-"),
        key(LESS, "less"),
        key("K,left_square_bracket", "earlier", "order", "Move a hero earlier or later", "K/J"),
        key("J,right_square_bracket", "later"),
        key("enter", "choose", "open", "Open a hero's sheet, or edit a challenge"),
        key("d,delete", "remove", "sit out/remove", "Sit a hero out, or remove a challenge"),
        key("E", "end", "end challenge", "End the challenge for everyone at the table"),
        key("R", "review", "review", "Review and approve sheets and posts"),
        key("x", "export", "export", "Export the whole party"),
    ]
    COLUMNS = [
        [Column(1), Column(), Column(45, needs=110), Column(24), Column(16), Column()],
        [Column(), Column(10, marks=True), Column(9), Column()],
    ]

    def compose(self) -> ComposeResult:
        yield from (self.summary, *self.lists, self.detail)


class TableScreen(SavingScreen[TableSession]):
    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.pane = TablePane(lambda query: session.view(), self.follow)
        self._seated = False

    def on_mount(self) -> None:
        self.set_focus(self.pane.first_focus())

    def on_screen_resume(self) -> None:
        self.in_background(partial(load_sheets, self, self._take))

    def _take(self, audits: list[Audit], total: int) -> None:
        if len(audits) < total:
            self.pane.summary.show((f"Reading {len(audits)} of {total}…", MUTED))
        else:
            self.session.seat(audits)
            self.redraw()
            if not self._seated:  # an award's form needs to know who is here
                self._seated = True
                self.offer_draft()

    def report(self, outcome: Outcome[Any]) -> None:
        super().report(outcome)
        if isinstance(outcome, Done) and isinstance(outcome.value, list):  # heroes have changed
            self.on_screen_resume()

    def redraw(self) -> None:
        super().redraw()
        title = styled(("The table", STRONG), (f" · {self.pane.view.summary.title}", MUTED))
        self.heading.show(partial(spread, title, self.saved_state()))

    def go(self, link: Link) -> None:
        if link.to == "sheet":
            open_sheet(self, link.target)
        elif link.to == "review":
            from tales_tui.tui.review import ReviewScreen

            host_of(self).open(ReviewScreen(host_of(self).workspace, link.target))
        else:
            super().go(link)
