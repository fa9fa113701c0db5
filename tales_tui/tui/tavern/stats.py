"""The Stats tab."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from tales_tui.core.dice import percent
from tales_tui.core.edits import Done, Outcome
from tales_tui.core.text import signed
from tales_tui.tavern.edits.stats import lower_stat, raise_stat, retrain_stat
from tales_tui.tavern.model import STATS, Hero, Stat
from tales_tui.tavern.prices import quote, stat_price
from tales_tui.tavern.rolls import chances
from tales_tui.tui.pane import Pane
from tales_tui.tui.styles import ACCENT, BAD, MUTED, STRONG, Part, lines, styled
from tales_tui.tui.widgets.rows import Column, ListRow, Rows
from tales_tui.tui.widgets.text import Note

_USES = {
    "brawn": "Roll it to use force or be blunt: a barred door, a threat, a brawl.",
    "finesse": "Roll it to be quick, quiet or precise: a bluff, a rooftop, a dive.",
    "mind": "Roll it to know, notice or work things out: a riddle, a clue, an old map.",
    "spirit": "Roll it to endure, inspire or be lucky: a speech, a wager, a vigil.",
}


class StatsPane(Pane[Hero]):
    HELP = """
        A roll adds one of four stats to the middle die of 3d20. As standard, a stat runs from -2
        to +3.

        Each stat climbs on its own: the first point costs 1 XP, the second 2 and the third 3, so
        +3 costs 6 in all.

        While you build, going below 0 gives XP: 1 for -1 and 2 more for -2. Buying those points
        back costs the same, and is always allowed. Once play has begun, a stat goes down only by
        retraining, for the refund that your GM allows.

        The chances are for a normal roll. A middling total tells both a Good and a Bad Tale, so
        they add up to more than 100%.
    """
    BINDINGS = [
        Binding(
            "plus,equals_sign,right", "raise", "raise", key_display="+", tooltip="Raise a stat"
        ),
        Binding("minus,left", "lower", "lower", key_display="-", tooltip="Lower a stat"),
        Binding("r", "retrain", "retrain", tooltip="Retrain a stat, in play"),
    ]

    def compose(self) -> ComposeResult:
        self.rows = Rows(
            Column("", 8),
            Column("", 7),
            Column("", 3, right=True),
            Column("paid", 6, right=True),
            Column("raise", 11, right=True, action="raise"),
            Column("lower", 11, right=True, action="lower"),
            Column("Good Tale", 11, right=True, needs=64),
            Column("Bad Tale", 9, right=True, needs=72),
        )
        self.detail = Note(classes="detail")
        self.hint = Note(classes="line")
        yield from (self.rows, self.detail, self.hint)

    def redraw(self) -> None:
        self.rows.show([self._line(stat) for stat in STATS])
        self.on_rows_moved()
        building = self.character.phase == "building"
        self.hint.show(
            ("Stats and traits share your XP. Press 2 to choose traits." * building, MUTED)
        )

    def _line(self, stat: Stat) -> ListRow:
        hero = self.character
        value = hero.stats[stat]
        odds = chances(value, "normal", hero.rules)
        cells = (
            stat.title(),
            self._pips(value),
            (signed(value), STRONG),
            (str(stat_price(value)), MUTED),
            self._price(raise_stat(hero, stat), "at the cap"),
            self._price(lower_stat(hero, stat), "in play" if hero.phase == "play" else "lowest"),
            percent(odds.good),
            percent(odds.bad),
        )
        return ListRow(stat, cells)

    def _pips(self, value: int) -> Content:
        rules = self.character.rules
        if rules.stat_max - rules.stat_min > 6:
            return styled()
        lit = range(min(value, 0), max(value, 0) + 1)
        return styled(
            *(
                ("●", BAD if value < 0 else ACCENT) if step in lit else ("○", MUTED)
                for step in range(rules.stat_min, rules.stat_max + 1)
            )
        )

    def _price(self, outcome: Outcome[Hero], otherwise: str) -> Part:
        price = quote(self.character, outcome)
        if price is None:
            return otherwise, MUTED
        return str(price) if isinstance(outcome, Done) else (f"✗ {price}", MUTED)

    def on_rows_moved(self) -> None:
        hero, stat = self.character, self.rows.selected
        value = hero.stats[stat]
        raised = raise_stat(hero, stat)
        if (price := quote(hero, raised)) is None:
            next_point = f"{signed(value)} is as high as it goes."
        else:
            now, then = (chances(bonus, "normal", hero.rules) for bonus in (value, value + 1))
            next_point = (
                f"Going to {signed(value + 1)} costs {price}.\nGood Tales go from "
                f"{percent(now.good)} to {percent(then.good)}, "
                f"Bad Tales from {percent(now.bad)} to {percent(then.bad)}."
            )
        self.detail.show(lines(_USES[stat], " ", (next_point, ACCENT)), stat.title())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "retrain" or self.character.phase == "play"

    def action_raise(self) -> None:
        self.apply(raise_stat(self.character, self.rows.selected, on=self.today))

    def action_lower(self) -> None:
        self.apply(lower_stat(self.character, self.rows.selected))

    def action_retrain(self) -> None:
        from tales_tui.tui.dialogs.fields import Number  # the first frame needs no dialog

        hero, stat = self.character, self.rows.selected
        self.ask(
            f"Retrain {stat.title()}",
            [Number("refund", "XP refunded")],
            lambda refund: retrain_stat(hero, stat, refund, on=self.today),
            intro="The stat drops by 1. Your GM says how much of that point's price comes back.",
        )
