"""The Play tab: boxes to mark at the left, rolls and their chances at the right."""

from functools import partial
from random import Random

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from tales_tui.core.edits import Done, Outcome
from tales_tui.core.game import RollRequest
from tales_tui.core.text import signed
from tales_tui.tavern.edits import ledger, play
from tales_tui.tavern.model import STATS, Extra, Hero
from tales_tui.tavern.rolls import ROLL_KINDS, chances, roll, thresholds
from tales_tui.tavern.trackers import Tracker, boxes_left, trackers
from tales_tui.tui.dialogs.fields import Choice, Number, Text, yes_or_no
from tales_tui.tui.dialogs.form import Form
from tales_tui.tui.dialogs.menu import Option
from tales_tui.tui.pane import Pane
from tales_tui.tui.styles import (
    ACCENT,
    BAD,
    CAUTION,
    GOOD,
    MUTED,
    STRONG,
    Part,
    boxes,
    chance_bar,
    styled,
)
from tales_tui.tui.widgets.rows import Column, ListRow, Rows
from tales_tui.tui.widgets.text import Note

DAMAGE, BOLSTERS, PHASE = "damage", "bolsters", "phase"


def _tracker_line(number: int, tracker: Tracker) -> ListRow:
    state: Part = f"{tracker.value}" + ("" if tracker.most is None else f" of {tracker.most}")
    if tracker.kind == "defense":
        state = boxes(tracker.value, tracker.most or 1)
    elif tracker.fired:
        state = styled(("fired ", CAUTION), str(tracker.value))
    return ListRow(
        ("tracker", number), (styled(tracker.name, (" *" * bool(tracker.when), MUTED)), state)
    )


class PlayPane(Pane[Hero]):
    HELP = """
        "Begin play" ends the building phase: from then on stats can't be lowered for XP, nothing
        is refunded by accident, and the ledger records each purchase. You can go back.

        A Bad Tale marks at least one box of your Challenge Number, and with none left you are
        defeated. Your GM sets the number (house rules, on the Sheet tab); 3 is only this builder's
        default. Mark a defense box in place of damage when it fits; * means that it doesn't always.

        Ending a challenge clears damage and defense boxes, and uses up 1 ammo of each weapon that
        fired. A Condition is 1 damage that stays until you remove it.

        A roll is 3d20 plus a stat. Normal keeps the middle die, increased the highest and decreased
        the lowest. A bolster increases a roll, and so cancels a decrease.
    """
    BINDINGS = [
        Binding(
            "plus,equals_sign,right",
            "step(1)",
            "mark",
            key_display="+/-",
            tooltip="Mark a box, or clear one",
        ),
        Binding("minus,left", "step(-1)", show=False),
        Binding("enter", "choose", show=False, tooltip="Roll the selected line, or fire ammo"),
        Binding("r", "roll", "roll", tooltip="Roll with a bolster, or type dice rolled elsewhere"),
        Binding("c", "condition", "Condition", tooltip="Take a Condition"),
        Binding("e", "end", "end challenge", tooltip="End the challenge"),
        Binding("a", "add", "add", tooltip="Add a defense or a counter from the story"),
        Binding("d,delete", "remove", show=False, tooltip="Shed a Condition or what you added"),
        Binding("b", "phase", show=False, tooltip="Begin play, or go back to building"),
    ]

    def compose(self) -> ComposeResult:
        self.boxes = Rows(Column(), Column(width=7, right=True, action="mark"), title="Boxes")
        self.last = Note(id="roll", classes="detail")
        self.odds = Rows(
            Column("", 10),
            Column("", 9),
            Column("Good Tale", 10),
            Column("Bad Tale", 10),
            title="Roll",
            id="odds",
        )
        self.odds.display = self.character.kind != "monster"
        self._rolled = ""
        yield Horizontal(Vertical(self.boxes, self.last, id="left"), self.odds, classes="split")

    def redraw(self) -> None:
        self.boxes.show(self._box_lines())
        self.odds.show(self._odds_lines())
        self.on_rows_moved()

    def _box_lines(self) -> list[ListRow]:
        hero = self.character
        number, left = hero.rules.challenge_number, boxes_left(hero)
        name = "Challenge Number" if left else ("DEFEATED", f"bold {BAD}")
        rows = [ListRow(DAMAGE, (name, boxes(number - left, number, BAD)))]
        rows += [
            ListRow(("condition", n), (f"  ■ {condition}",), CAUTION)
            for n, condition in enumerate(hero.play.conditions)
        ]
        rows += [_tracker_line(n, tracker) for n, tracker in enumerate(trackers(hero))]
        if hero.kind != "monster":
            rows.append(ListRow(BOLSTERS, ("Bolsters", str(hero.play.bolsters))))
            if hero.phase == "building":
                rows.append(ListRow(PHASE, ("» Begin play (b)",), ACCENT))
        return rows

    def _odds_lines(self) -> list[ListRow]:
        hero, rows = self.character, []
        for stat in STATS:
            for kind in ("normal", "increased", "decreased"):
                odds = chances(hero.stats[stat], kind, hero.rules)
                name = f"{stat.title()} {signed(hero.stats[stat])}" * (kind == "normal")
                bars = chance_bar(odds.good, 6, GOOD), chance_bar(odds.bad, 6, BAD)
                rows.append(ListRow((stat, kind), ((name, STRONG), kind, *bars)))
        return rows

    def on_rows_moved(self) -> None:
        tracker = self._tracker()
        if tracker and tracker.when and not self.odds.has_focus:
            self.last.show(f"* {tracker.when.capitalize()}.", tracker.name)
        elif not self.odds.display:
            self.last.show(("A Good Tale marks at least one box. Monsters never roll.", MUTED), "")
        elif self._rolled:
            said = styled(self._rolled).highlight_regex("Good Tale", style=f"bold {GOOD}")
            self.last.show(said.highlight_regex("Bad Tale", style=f"bold {BAD}"), "Last roll")
        else:
            self.last.show((thresholds(self.character.rules) + " Press r to roll.", MUTED), "Dice")

    def _tracker(self) -> Tracker | None:
        match self.boxes.selected:
            case ("tracker", int(number)):
                return trackers(self.character)[number]
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("roll", "phase") or self.character.kind != "monster"

    def action_mark(self) -> None:
        self.action_step(1)

    def action_step(self, step: int) -> None:
        hero, selected = self.character, self.boxes.selected
        if self.odds.has_focus:
            self.screen.set_focus(self.boxes)
        elif tracker := self._tracker():
            self.apply(play.step_tracker(hero, tracker, step))
        elif selected == BOLSTERS:
            self.apply(play.change_bolsters(hero, step))
        elif selected == DAMAGE:
            self.apply(play.take_damage(hero) if step > 0 else play.heal(hero))
        elif selected != PHASE:
            self.refuse("A Condition holds its box until you remove it with d.")

    def action_choose(self) -> None:
        tracker = self._tracker()
        if self.odds.has_focus:
            self._show_roll(self._roll(self.editor.tales.rng, *self.odds.selected))
        elif self.boxes.selected == PHASE:
            self.action_phase()
        elif tracker and tracker.kind == "ammo":
            self.apply(play.toggle_fired(self.character, tracker))
        else:
            self.action_step(1)

    def _roll(
        self, rng: Random, stat: str, kind: str, bolster: bool = False, typed: str = ""
    ) -> Outcome[Hero]:
        request = RollRequest(stat, kind == "increased", kind == "decreased", bolster, typed=typed)
        return roll(self.character, request, rng)

    def _show_roll(self, outcome: Outcome[Hero]) -> None:
        if isinstance(outcome, Done):
            self._rolled = outcome.label
        self.apply(outcome)
        self.on_rows_moved()

    def action_roll(self) -> None:
        hero, (stat, kind) = self.character, self.odds.selected
        typed = Text("typed", "Your dice", hint="Three faces, or leave it empty to roll here")
        fields = [
            Choice(
                "stat", "Stat", {s: f"{s.title()} {signed(hero.stats[s])}" for s in STATS}, stat
            ),
            Choice("kind", "Roll", {k: k.title() for k in ROLL_KINDS}, kind),
            *[yes_or_no("bolster", "Spend a bolster")] * bool(hero.play.bolsters),
            typed,
        ]
        self.app.push_screen(
            Form(
                "Roll",
                fields,
                partial(self._roll, self.editor.tales.rng),
                self._show_roll,
                preview=lambda done: (
                    done.label if typed.typed().strip() else "Press enter to roll."
                ),
                kept_on_quit=False,
            )
        )

    def action_condition(self) -> None:
        self.ask(
            "Take a Condition",
            [Text("name", "Condition", hint="Such as: Wanted for Treason")],
            partial(play.add_condition, self.character),
            intro="It marks one box of the Challenge Number, and stays when the challenge ends.",
        )

    def action_end(self) -> None:
        self.apply(play.end_challenge(self.character))

    def action_add(self) -> None:
        fields = [
            Text("name", "Name", hint="Such as: Blessed"),
            Choice("kind", "Kind", {"defense": "Defense", "counter": "Counter"}),
            Number("most", "Boxes, or most", 1, "Empty for a counter with no limit", blank=None),
        ]
        self.ask(
            "Add a defense or a counter",
            fields,
            lambda **extra: play.add_extra(self.character, Extra(**extra)),
        )

    def action_remove(self) -> None:
        match self.boxes.selected, self._tracker():
            case ("condition", int(index)), _:
                self.apply(play.remove_condition(self.character, index))
            case _, Tracker() as tracker:
                self.apply(play.remove_tracker(self.character, tracker))
            case _:
                self.refuse("Select a Condition, or a defense or counter that you added.")

    def action_phase(self) -> None:
        hero = self.character
        if hero.phase == "building":
            self.apply(ledger.begin_play(hero, on=self.today))
            return
        back = partial(self.apply, ledger.back_to_building(hero, on=self.today))
        options = [Option("Stay in play", lambda: None), Option("Go back to building", back)]
        intro = "While building, whatever you remove is refunded in full. The ledger will say so."
        self.menu("Go back to building?", options, intro)
