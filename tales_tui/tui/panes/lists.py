"""Panes with one main list."""

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.tui.panes.pane import LESS, MORE, Pane, key


class Stacked(Pane):
    """One list under another. The arrows carry on from the end of one into the next."""

    BINDINGS = [Binding("down,j", "side(1)", show=False), Binding("up,k", "side(-1)", show=False)]

    def on_mount(self) -> None:
        for rows in self.lists:
            rows.spills = True


class OneList(Stacked):
    """With perhaps a second under its detail, such as what is still to do."""

    def compose(self) -> ComposeResult:
        yield from (self.lists[0], self.detail, *self.lists[1:])

    def redraw(self, top: bool = False) -> None:
        super().redraw(top)
        for rows, shown in zip(self.lists[1:], self.view.lists[1:], strict=False):
            if not rows.active and rows.cursor < shown.latest:
                rows.select(shown.latest)
            if rows.active and not rows.keys:
                self.screen.set_focus(self.lists[0])
            rows.display = bool(rows.keys)


class ListPane(OneList):
    """With the usual keys, for a game that names none."""

    BINDINGS = [
        key("enter", "choose", "choose", "Act on what is selected"),
        key(MORE, "more", "more", "One more", "+"),
        key(LESS, "less", "less", "One less"),
        key("a", "add", "add", "Add one"),
        key("e", "edit", "edit", "Edit what is selected"),
        key("d,delete", "remove", "remove", "Remove what is selected"),
    ]


class LedgerPane(Pane):
    BINDINGS = [
        key("a", "add", "gain", "Record a gain"),
        key("s", "spend", "spend", "Record spending"),
        key("enter", "choose", "correct", "Correct a line of the ledger"),
        key("d,delete", "remove", "strike out", "Strike out a line of the ledger"),
    ]
    _latest = -1

    def compose(self) -> ComposeResult:
        if self.view.summary.lines:
            self.summary.set_classes("detail summary")
            yield self.summary
        self.detail.set_classes("line entry")
        yield from (*self.lists, self.detail)

    def redraw(self, top: bool = False) -> None:
        super().redraw(top)
        if (latest := self.view.lists[0].latest) > self._latest:
            self.lists[0].select(latest)
        self._latest = latest
