"""A dialog that offers a short list of things to do."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.core.cells import muted
from tales_tui.core.offers import Menu, Step
from tales_tui.core.views import ListRow
from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.widgets.rows import Column, Rows
from tales_tui.tui.widgets.text import Note


class MenuDialog(Dialog):
    AUTO_FOCUS = "Rows"
    BINDINGS = [Binding("enter", "choose", "choose"), Binding("q", "back", show=False)]

    def __init__(self, menu: Menu, follow: Callable[[Step], None]) -> None:
        super().__init__(menu.title)
        self._menu, self._follow = menu, follow
        aside = max((len(step.aside) for step in menu.steps), default=0)
        self.rows = Rows(Column(), Column(min(aside, 40) or 1, right=True))

    def contents(self) -> ComposeResult:
        if self._menu.intro:
            yield (intro := Note(id="intro"))
            intro.show(self._menu.intro)
        self.rows.styles.height = len(self._menu.steps)
        yield self.rows

    def on_mount(self) -> None:
        steps = enumerate(self._menu.steps)
        self.rows.show([ListRow(n, (step.label, muted(step.aside))) for n, step in steps])

    def action_choose(self) -> None:
        if self.rows.selected is not None and self.close():
            self._follow(self._menu.steps[self.rows.selected])
