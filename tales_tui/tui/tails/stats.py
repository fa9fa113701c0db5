"""The Stats tab."""

from textual.app import ComposeResult
from textual.binding import Binding

from tales_tui.core.edits import value_or
from tales_tui.core.text import listed, signed
from tales_tui.tails.cards import STATS, Stat
from tales_tui.tails.edits.building import step_stat
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import bonus, shifts
from tales_tui.tails.rolls import ACTION_VERBS, DEFENSIVE_VERBS
from tales_tui.tui.pane import Pane
from tales_tui.tui.styles import ACCENT, MUTED, STRONG, lines, styled
from tales_tui.tui.widgets.rows import Column, ListRow, Rows
from tales_tui.tui.widgets.text import Note


class StatsPane(Pane[Hero]):
    HELP = """
        When your hero tries something risky, roll a d20 and add a stat's bonus. The verbs tell you
        which stat to use. The narrator calls a defensive verb when something is about to happen to
        you.

        A bonus has three parts: your own, which you set here, and what your species and your
        Calling add (on the Cards tab). Nothing here costs points, so agree the numbers with your
        narrator. Most bonuses are from -1 to +3.

        Dodge is 10 + Swift + armor. Mettle is Brave + armor + your species' natural Mettle, and at
        least 0. Your HP is 10 + Brave.
    """
    BINDINGS = [
        Binding(
            "plus,equals_sign,right", "raise", "raise", key_display="+", tooltip="Raise a stat"
        ),
        Binding("minus,left", "lower", "lower", key_display="-", tooltip="Lower a stat"),
    ]

    def compose(self) -> ComposeResult:
        self.rows = Rows(
            Column("", 6),
            Column("", 3, right=True),
            Column("", 1, action="lower"),
            Column("own", 3, right=True),
            Column("", 1, action="raise"),
            Column("species", 7, right=True),
            Column("Calling", 7, right=True),
            Column(" to act"),
            Column("to defend", 11, needs=72),
            id="six",
        )
        self.detail, self.hint = Note(classes="detail"), Note(classes="line")
        yield from (self.rows, self.detail, self.hint)

    def redraw(self) -> None:
        hero = self.character
        self.rows.show([self._line(stat) for stat in STATS])
        self.on_rows_moved()
        unchosen = not (hero.species and hero.calling)
        self.hint.show(("Press 2 to choose your species and your Calling." * unchosen, MUTED))

    def _line(self, stat: Stat) -> ListRow:
        total = bonus(self.character, stat)
        own, species, calling = map(signed, total.parts.values())
        cells = (
            stat.title(),
            (signed(total.total), STRONG),
            ("‹", MUTED),
            own,
            ("›", MUTED),
            (species, MUTED),
            (calling, MUTED),
            " " + ", ".join(ACTION_VERBS[stat]),
            DEFENSIVE_VERBS[stat],
        )
        return ListRow(stat, cells)

    def on_rows_moved(self) -> None:
        hero, stat = self.character, self.rows.selected
        total, raised = bonus(hero, stat), value_or(hero, step_stat(hero, stat, 1))
        moved = listed(shifts(hero, raised))
        said = lines(
            f"Roll it to {listed(ACTION_VERBS[stat], 'or')}.",
            f"Roll it too when the narrator calls “{DEFENSIVE_VERBS[stat]}!”",
            styled((f"{total} = {signed(total.total)}", ACCENT)),
            moved and f"One more point would move {moved}.",
        )
        self.detail.show(said, stat.title())

    def action_raise(self) -> None:
        self.apply(step_stat(self.character, self.rows.selected, 1))

    def action_lower(self) -> None:
        self.apply(step_stat(self.character, self.rows.selected, -1))
