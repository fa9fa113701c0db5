"""The summary as it prints."""

from textual.app import ComposeResult
from textual.widget import Widget

from tales_tui.formats import text
from tales_tui.tui.panes.pane import Pane, key
from tales_tui.tui.widgets.pages import Pages


class SheetPane(Pane):
    BINDINGS = [key("enter,e", "choose", "edit name and notes", "Edit the name and notes")]

    def compose(self) -> ComposeResult:
        self.pages = Pages()
        yield self.pages

    def first_focus(self) -> Widget:
        return self.pages

    def redraw(self, top: bool = False) -> None:
        super().redraw(top)
        if sheet := self.view.sheet:
            self.pages.show(lambda width: text.lines(sheet, min(width, 100)))
