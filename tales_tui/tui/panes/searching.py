"""A pane with a search box over one of its lists."""

from collections.abc import Callable
from typing import ClassVar

from textual.widget import Widget

from tales_tui.core.offers import Link, Step
from tales_tui.core.views import Query, View
from tales_tui.tui.panes.pane import Pane
from tales_tui.tui.styles import KeyNames
from tales_tui.tui.widgets.finder import Finder
from tales_tui.tui.widgets.rows import Rows


class SearchPane(Pane):
    PLACEHOLDER: ClassVar[str] = "/ to search"

    def __init__(
        self,
        source: Callable[[Query], View],
        follow: Callable[[Step], None],
        tab_keys: KeyNames | None = None,
    ) -> None:
        super().__init__(source, follow, tab_keys)
        self.finder = Finder(self.lists[self.FILTERED], self.PLACEHOLDER)

    def frame_of(self, number: int, rows: Rows) -> Widget | None:
        searched = number == self.FILTERED % len(self.view.lists)
        return getattr(self, "finder", None) if searched else rows

    def on_finder_searched(self) -> None:
        if self.finder.text != self.filters.get("search", ""):
            self.filters["search"] = self.finder.text
            self.redraw(top=bool(self.finder.text))  # clearing a search keeps the cursor's row

    def refilter(self, changes: Query) -> None:
        self.finder.box.value = ""
        super().refilter({**changes, "search": ""})

    def action_search(self) -> None:
        self.finder.search()

    def go(self, link: Link) -> None:
        if link.to == "search":
            self.finder.search()
        elif link.to == "unsearch":  # where letters are commands again
            self.finder.box.value = ""
            self.on_finder_searched()
            if self.finder.active:
                self.screen.set_focus(self.finder.rows)
        else:
            super().go(link)
