"""A dialog that offers a list of things to do. A long one can be narrowed by typing."""

from collections.abc import Callable

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.core.cells import Span, muted
from tales_tui.core.offers import Menu, Offer, Step
from tales_tui.core.text import fold
from tales_tui.core.views import ListRow
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.widgets.finder import Finder
from tales_tui.tui.widgets.rows import Column, Rows
from tales_tui.tui.widgets.text import Note

_LONG = 8


class MenuDialog(Dialog):
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        Binding("enter", "choose", "choose", tooltip="Choose the selected line"),
        Binding("slash", "search", "narrow", tooltip="Narrow a long list by typing"),
        Binding("q", "back", show=False),
    ]

    def __init__(self, menu: Menu, follow: Callable[[Step], None]) -> None:
        super().__init__(menu.title, help=menu.intro)
        self._menu, self._follow = menu, follow
        label = max(cell_len(step.label) for step in menu.steps)
        aside = max(cell_len(step.aside) for step in menu.steps) + 2
        if aside > 42:  # sentences, not prices
            self.add_class("wide")
            self.rows = Rows(Column(min(label + 1, 30)), Column())
        else:
            self.rows = Rows(Column(), Column(aside, right=True))
        self._aside = Note(id="aside")
        self.finder = Finder(self.rows, "/ to narrow") if len(menu.steps) > _LONG else None

    def contents(self) -> ComposeResult:
        if self._menu.intro:
            yield (intro := Note(id="intro"))
            intro.show(self._menu.intro)
        if self.finder:
            self.finder.remove_class("boxed")
            self.add_class("long")
            yield self.finder
            if self.has_class("wide"):
                yield self._aside
        else:
            self.rows.styles.height = len(self._menu.steps)
            yield self.rows

    def on_mount(self) -> None:
        if self.finder:  # as tall as its lines need, and the screen allows
            self.query_one("#dialog").styles.height = len(self._menu.steps) + (
                8 if self._menu.intro else 6
            )
        self.on_finder_searched()

    def on_finder_searched(self) -> None:
        words = fold(self.finder.text).split() if self.finder else []
        rows = []
        for n, step in enumerate(self._menu.steps):
            if all(
                word in fold(f"{step.label} {step.aside} {getattr(step, 'words', '')}")
                for word in words
            ):
                refused = isinstance(step, Offer) and step.refusal
                aside = Span(step.aside, "muted", "no") if refused else muted(step.aside)
                rows.append(ListRow(n, (step.label, aside)))
        self.rows.show(rows or [ListRow(None, ["Nothing matches."], "muted")], top=bool(words))

    def on_rows_moved(self) -> None:
        """Its column may have had to cut it short."""
        selected = self.rows.selected
        self._aside.show("" if selected is None else self._menu.steps[selected].aside)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "search" or self.finder is not None

    def action_search(self) -> None:
        if self.finder:
            self.finder.search()

    def action_choose(self) -> None:
        if self.rows.selected is not None and self.close():
            self._follow(self._menu.steps[self.rows.selected])
