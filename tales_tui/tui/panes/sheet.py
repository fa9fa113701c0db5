"""The whole sheet, to read."""

from textual.app import ComposeResult
from textual.widget import Widget

from tales_tui.tui.panes.pane import Pane, key
from tales_tui.tui.sheet_lines import sheet_lines
from tales_tui.tui.widgets.pages import Pages


class SheetPane(Pane):
    BINDINGS = [
        key("enter", "choose"),
        key("e", "edit", "edit notes", "Edit the name and notes"),
        key("N", "rename", "rename", "Rename the character"),
        key("D", "duplicate", "duplicate", "Duplicate the sheet"),
        key("P", "portrait", "portrait", "Choose a portrait"),
        key("d", "remove", help="Remove the portrait"),
    ]

    def compose(self) -> ComposeResult:
        self.pages = Pages()
        yield self.pages

    def first_focus(self) -> Widget:
        return self.pages

    def redraw(self, top: bool = False) -> None:
        super().redraw(top)
        if sheet := self.view.sheet:
            self.pages.show(lambda width: sheet_lines(sheet, min(width, 100)))
