"""A dialog that offers a short list of things to do."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.tui.dialogs.dialog import Dialog
from tales_tui.tui.styles import MUTED
from tales_tui.tui.widgets.rows import Column, ListRow, Rows
from tales_tui.tui.widgets.text import Note


class Option(NamedTuple):
    label: str
    run: Callable[[], object]
    aside: str = ""
    """A price or a consequence, shown beside the label."""


class Menu(Dialog):
    AUTO_FOCUS = "Rows"
    BINDINGS = [Binding("enter", "choose", "choose"), Binding("q", "back", show=False)]

    def __init__(self, title: str, options: Sequence[Option], intro: str = "") -> None:
        super().__init__(title)
        self._options, self._intro = options, intro
        aside = max((len(option.aside) for option in options), default=0)
        self.rows = Rows(Column(), Column(width=min(aside, 40) or 1, right=True))

    def contents(self) -> ComposeResult:
        if self._intro:
            yield (intro := Note(id="intro"))
            intro.show(self._intro)
        self.rows.styles.height = len(self._options)
        yield self.rows

    def on_mount(self) -> None:
        self.rows.show(
            [ListRow(n, (o.label, (o.aside, MUTED))) for n, o in enumerate(self._options)]
        )

    def action_choose(self) -> None:
        if self.rows.selected is not None and self.close():
            self._options[self.rows.selected].run()
