"""The GM's table: everyone at it, the marks of whoever is selected, and the log."""

from contextlib import suppress
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from tales_tui.app.audit import Audit
from tales_tui.app.table.offers import selecting
from tales_tui.app.table.session import TableSession
from tales_tui.app.table.view import table_view
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.errors import Unreadable
from tales_tui.core.offers import Link, Offer
from tales_tui.tui.editor import open_sheet
from tales_tui.tui.frame import Frame
from tales_tui.tui.host import host_of
from tales_tui.tui.loading import load_sheets
from tales_tui.tui.panes.pane import LESS, MORE, Pane, key
from tales_tui.tui.styles import MUTED, STRONG, spread, styled
from tales_tui.tui.widgets.prose_rows import ProseRows
from tales_tui.tui.widgets.rows import Column, Rows

_WIDE = 120


class TablePane(Pane):
    BINDINGS = [
        key("n,space", "turn", "next turn", "Pass the turn on"),
        key(MORE, "more", "mark", "Mark a box or clear one; add 1 HP or take 1", "+/-"),
        key(LESS, "less"),
        key("t", "attack", "attack", "Roll an attack by whoever is selected, and apply it"),
        key("i", "initiative", "initiative", "Roll initiative, or type one in"),
        key("C", "condition", "Condition", "Take or shed a Condition"),
        key("r", "roll", "roll", "Roll for a hero, or type dice rolled elsewhere"),
        key("a", "add", "add", "Bring a challenge, a monster or an opponent into play"),
        key("p", "post", "post", "Copy or save the round's post"),
        key("v", "hide", "hide", "Hide or show a foe, its numbers, or a line of the log"),
        key("g", "award", "award", "Give an award to everyone at the table"),
        key("E", "end", "end", "End the challenge for everyone at the table"),
        key("h", "damage", help="Mark any amount of damage"),
        key("H", "heal", help="Heal any amount"),
        key("w", "note", help="Write a line in the log"),
        key("enter", "choose", help="Open a hero's sheet, edit a foe, or act on a row"),
        key("d,delete", "remove", help="Sit a hero out, or remove a foe or a Condition"),
        key("F", "refill", help="Refill the selected tracker"),
        key("K,left_square_bracket", "earlier", "", "Move a hero earlier or later", "K/J"),
        key("J,right_square_bracket", "later"),
        key("R", "review", help="Review and approve sheets and posts"),
        key("x", "export", help="Export the whole party"),
    ]
    COLUMNS = [
        [Column(), Column(8, needs=56, marks=True), Column(10), Column(9)],
        [Column(), Column(12, right=True, marks=True)],
        [Column(8, needs=100), Column()],
    ]

    def on_resize(self, event: events.Resize) -> None:
        *columns, last = self.COLUMNS[0]
        self.lists[0].columns = (*columns, Column() if event.size.width >= _WIDE else last)

    def compose(self) -> ComposeResult:
        self.detail.set_classes("line about")
        for rows in self.lists[1:]:
            rows.keeps_cursor = False
        yield from (self.summary, Horizontal(*self.lists[:2], classes="split"))
        yield from (self.detail, self.lists[2])

    def list_type(self, number: int) -> type[Rows]:
        return ProseRows if number == 1 else Rows

    def first_focus(self) -> Rows:
        return self.lists[0]

    def action_side(self, step: int) -> None:
        """Past the marks, when nobody is selected."""
        empty = self.active + step == 1 and not self.lists[1].keys
        super().action_side(step * 2 if empty else step)

    def redraw(self, top: bool = False) -> None:
        """With `top`, another has been selected. The log shows its newest line unless in use."""
        super().redraw(top=not self.lists[2].active)
        if top:
            self.lists[1].show(self.view.lists[1].rows, top=True)


class TableScreen(Frame):
    BINDINGS = [
        Binding("u,ctrl+z", "do('undo')", "undo", tooltip="Undo (also ctrl+z)"),
        Binding("U,ctrl+y", "do('redo')", show=False, tooltip="Redo (also ctrl+y)"),
        Binding("B", "restore", show=False, tooltip="Restore a backup"),
    ]

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.session = session
        self.pane = TablePane(partial(table_view, session), self.follow)

    def on_mount(self) -> None:
        self.set_focus(self.pane.first_focus())
        self.in_background(partial(load_sheets, self, self._take))
        if not self.app.is_headless:
            self.set_interval(2, self.take_up_outside_changes)

    def on_screen_resume(self) -> None:
        self.take_up_outside_changes()

    def take_up_outside_changes(self) -> None:
        """Not under a dialog, which is about the table as it was."""
        if self.app.screen is self and self.session.seated:
            with suppress(Unreadable):  # it may be half written, and an action would say so
                if self.session.catch_up():
                    self.redraw()

    def _take(self, audits: list[Audit], total: int) -> None:
        if len(audits) < total:
            self.pane.summary.show((f"Reading {len(audits)} of {total}…", MUTED))
        else:
            self.session.seat(audits)
            self.redraw()
            for link in selecting(self.session):
                self.pane.go(link)
            self.call_after_refresh(self.session.warm_up)
            self.offer_draft()  # an award's form needs to know who is here

    def report(self, outcome: Outcome[Any]) -> None:
        super().report(outcome)
        if isinstance(outcome, Refusal):  # it may have come of a change from outside
            self.redraw()

    def redraw(self) -> None:
        super().redraw()
        title = styled(("The table", STRONG), (f" · {self.pane.view.summary.title}", MUTED))
        self.heading.show(partial(spread, title, styled()))

    def action_do(self, action: str) -> None:
        self.pane.remember_rows()
        self.follow(Offer(action, ready=True, then=[Link("newest")]))

    def action_restore(self) -> None:
        self.follow(self.session.backups())

    def go(self, link: Link) -> None:
        if link.to == "sheet":
            open_sheet(self, link.target)
        elif link.to == "review":
            from tales_tui.tui.review import ReviewScreen

            host_of(self).open(ReviewScreen(host_of(self).workspace, link.target))
        elif link.to == "read":
            self.action_read()
        else:
            super().go(link)
