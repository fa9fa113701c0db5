"""The review screen: what awaits the GM, on the folder's sheets and on what players send."""

from functools import partial
from pathlib import Path
from typing import Any

from textual.app import ComposeResult, SystemCommand

from tales_tui.app.approving import Desk
from tales_tui.app.audit import Audit
from tales_tui.app.review_view import ReviewList
from tales_tui.app.workspace import Workspace
from tales_tui.core.edits import Outcome
from tales_tui.core.offers import Link
from tales_tui.tui.editor import open_sheet
from tales_tui.tui.frame import Frame
from tales_tui.tui.loading import load_sheets
from tales_tui.tui.panes.pane import Pane, key
from tales_tui.tui.styles import MUTED, STRONG, styled
from tales_tui.tui.widgets.rows import Column


class ReviewPane(Pane):
    BINDINGS = [
        key("y", "yes", "yes", "Answer yes to a post's first question"),
        key("n", "no", "no", "Answer no to it"),
        key("a", "accept", "approve", "Approve a sheet, or accept a post"),
        key("r", "reply", "reply", "Write a reply to post"),
        key("p,i", "paste", "paste", "Review a player's post"),
        key("f", "file", "file", "Review a player's file"),
        key("enter", "choose", "open", "Open a hero's sheet"),
        key("w", "whose", "whose", "Say which hero a post is for"),
        key("e", "edit", "edit", "Edit the post, and read it again"),
        key("d,delete", "remove", "discard", "Put the post aside"),
        key("u", "withdraw", "undo", "Take back a sheet's latest approval"),
    ]
    COLUMNS = [[Column(), Column(20, needs=70), Column(11)], [Column()]]

    def compose(self) -> ComposeResult:
        yield from (*self.lists, self.detail)


class ReviewScreen(Frame):
    def __init__(self, workspace: Workspace, start: Path | None = None) -> None:
        """It starts on that sheet, or else on the first that awaits the GM."""
        super().__init__(desk := Desk(workspace))
        self._heroes, self._start, self._started = ReviewList(desk), start, False
        self.pane = ReviewPane(self._heroes.view, self.follow)

    def on_mount(self) -> None:
        self.heading.show(styled(("Review", STRONG), (" · what awaits your approval", MUTED)))
        self.set_focus(self.pane.lists[0])

    def on_screen_resume(self) -> None:
        self.in_background(partial(load_sheets, self, self._take))

    def _take(self, audits: list[Audit], total: int) -> None:
        if len(audits) < total:
            return
        self._heroes.take(audits)
        self.redraw()
        if not self._started:
            self._started, rows = True, self.pane.lists[0]
            first = self._heroes.first_waiting() or rows.keys[0]
            rows.select(self._start if self._start and self._start in rows.keys else first)
            self.offer_draft()

    def report(self, outcome: Outcome[Any]) -> None:
        super().report(outcome)
        self.on_screen_resume()  # a refusal too may be for a sheet that has changed

    def action_back(self) -> None:
        for below in self.app.screen_stack[-2:-1]:
            if isinstance(below, Frame):  # it shows statuses, though no sheet may have changed
                below.redraw()
        super().action_back()

    def commands(self) -> list[SystemCommand]:
        """Each action has a key, which knows the sheet or the post that it is about."""
        return [*self.key_commands()]

    def go(self, link: Link) -> None:
        if link.to == "sheet":
            open_sheet(self, link.target)
        else:
            if link.to == "show" and link.label:  # the news was of the post as it read before
                self.show_message()
            super().go(link)
