"""The Minions tab."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.core.edits import errors
from tales_tui.tavern.checks import problems
from tales_tui.tavern.edits.minions import dismiss_minion, unclaimed
from tales_tui.tavern.minions import as_heroes, budget_reason
from tales_tui.tavern.model import Hero
from tales_tui.tavern.prices import tally
from tales_tui.tavern.sheet import stat_line
from tales_tui.tavern.traits import Trait
from tales_tui.tui.dialogs.menu import Option
from tales_tui.tui.pane import Pane
from tales_tui.tui.styles import ACCENT, BAD, GOOD, MUTED, lines
from tales_tui.tui.tavern import minion_forms
from tales_tui.tui.widgets.rows import Column, ListRow, Rows
from tales_tui.tui.widgets.text import Note


class MinionsPane(Pane[Hero]):
    HELP = """
        A minion lives inside your sheet, with a contract, stats and traits of its own, bought at
        the same prices as yours.

        Its XP is half of yours (rounded down), the same as yours, or a fixed amount. Yours means
        your starting XP plus awards, so a minion grows as you do.

        Companion, Familiar, Mount and their like offer to build their minion. Removing such a
        trait leaves the minion here until you dismiss it.
    """
    BINDINGS = [
        Binding("enter", "choose", "build", tooltip="Open a minion's stats and traits"),
        Binding("a", "add", "add", tooltip="Take on a minion"),
        Binding("e", "edit", "name and contract", tooltip="Edit a minion's name, contract or XP"),
        Binding("d,delete", "dismiss", "dismiss", tooltip="Dismiss a minion"),
    ]

    def compose(self) -> ComposeResult:
        self.rows = Rows(Column(), Column(width=20), Column(width=17), Column(width=14))
        self.detail = Note(classes="detail")
        yield from (self.rows, self.detail)

    def redraw(self) -> None:
        hero, rows = self.character, []
        for index, (minion, sheet) in enumerate(zip(hero.minions, as_heroes(hero), strict=True)):
            sums = tally(sheet)
            verdict = ("✗ has problems", BAD) if errors(problems(sheet)) else ("✓ legal", GOOD)
            xp = f"{sums.xp_left} XP left of {sums.xp_earned}"
            rows.append(ListRow(index, (minion.name, (minion.granted_by, MUTED), xp, verdict)))
        rows += [
            ListRow(t, (f"+ Build the minion from {t.name}",), ACCENT) for t in unclaimed(hero)
        ]
        self.rows.show([*rows, ListRow("add", ("+ Take on a minion (a)",), ACCENT)])
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        hero, index = self.character, self.rows.selected
        if isinstance(index, int):
            minion, sheet = hero.minions[index], as_heroes(hero)[index]
            traits = ", ".join(trait.title for trait in sheet.traits) or "No traits yet"
            about = lines(stat_line(sheet), traits, (minion.contract, MUTED))
            self.detail.show(about, f"{minion.name} · {budget_reason(minion.budget)}")
        else:
            about_all = (
                "A hireling, a pet, a mount or a second shape: it has its own stats and traits."
            )
            self.detail.show(about_all, "Minions")

    def action_choose(self) -> None:
        selected = self.rows.selected
        if isinstance(selected, int):
            minion_forms.build(self, selected)
        else:
            minion_forms.ask_for_minion(self, selected if isinstance(selected, Trait) else None)

    def action_add(self) -> None:
        minion_forms.ask_for_minion(self)

    def _selected_minion(self) -> int | None:
        if isinstance(index := self.rows.selected, int):
            return index
        self.refuse("Select a minion first.")
        return None

    def action_edit(self) -> None:
        if (index := self._selected_minion()) is not None:
            minion_forms.change(self, index)

    def action_dismiss(self) -> None:
        if (index := self._selected_minion()) is not None:
            dismiss = partial(self.apply, dismiss_minion(self.character, index, on=self.today))
            options = [Option("Keep the minion", lambda: None), Option("Dismiss it", dismiss)]
            self.menu(f"Dismiss {self.character.minions[index].name}?", options)
