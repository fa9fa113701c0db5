"""A dialog with two characters side by side."""

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.core.views import RowList
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.widgets.rows import Column, Rows


class Comparison(Dialog):
    AUTO_FOCUS = "Rows"
    BINDINGS = [Binding("enter,q", "back", show=False)]

    def __init__(self, shown: RowList) -> None:
        super().__init__(shown.title, classes="tall wide", help="≠ marks each line that differs.")
        self._shown = shown
        self.rows = Rows(Column(20), Column(), Column(), headings=shown.headings)

    def contents(self) -> ComposeResult:
        yield self.rows

    def on_mount(self) -> None:
        self.rows.show(self._shown.rows)
