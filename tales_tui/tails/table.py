"""Tales & Tails at the narrator's table: opponents, initiative and attacks."""

from collections.abc import Iterator, Sequence

from tales_tui.core.actions import Action, Context, declared_in
from tales_tui.core.cells import Meter
from tales_tui.core.game_table import GameTable, Scene, State, Turn
from tales_tui.core.offers import Offer, Offers
from tales_tui.core.table import Table
from tales_tui.core.text import counted
from tales_tui.core.views import Line
from tales_tui.tails import initiative, numbers
from tales_tui.tails.edits.attacks import Fighter, defense_words
from tales_tui.tails.opponents import Marks, Opponent


class TailsTable(GameTable):
    foe_model = Opponent
    foes_title = "Opponents"
    adds = "Add an opponent"
    runner = "the narrator"
    help = """
    In Tales & Tails, {initiative} rolls initiative, a d20 plus Swift, and the highest goes first.
    Select an attacker and press {attack}: the roll, the damage and a hero's bouncing back are one
    step. An opponent at 0 HP is defeated and takes no turns, and heroes go first in a tie. Those
    two are this builder's rulings.
    """

    def actions(self) -> Iterator[Action]:
        return declared_in("tales_tui.tails.actions", ["table"])

    def marking(self, subject: Fighter) -> Iterator[Action]:
        health = "opponents" if isinstance(subject, Opponent) else "play"
        return declared_in("tales_tui.tails.actions", [health, "conditions"])

    def turns(self, scene: Scene) -> list[Turn]:
        return initiative.turns(scene)

    def leads(self, table: Table) -> bool:
        return bool(table.initiative)

    def state(self, subject: Fighter) -> State:
        conditions, held = [each.name for each in subject.play.conditions], ""
        if isinstance(subject, Opponent):
            left, most = subject.left, subject.hp
            words = f"{left} HP left" if left else "defeated"
        else:
            left, most = numbers.hp(subject), numbers.max_hp(subject).total
            words = f"{left} HP left"
            if specks := subject.play.specks:
                held = "Overwhelmed" if numbers.overwhelmed(subject) else counted(specks, "Speck")
        more = defense_words(subject)
        return State(left, most, words, Meter(left, most, 5, "good"), conditions, more, held)

    def lines(self, subject: Fighter, context: Context) -> Sequence[Line]:
        from tales_tui.tails.views.table import lines

        return [*lines(subject)]

    def offers(self, subject: Fighter) -> Offers:
        from tales_tui.tails.views.table import offers

        return offers(subject)

    def table_offers(self, scene: Scene, key: str) -> Offers:
        from tales_tui.tails.views.table import table_offers

        return table_offers(scene, key)

    def adding(self, scene: Scene) -> list[Offer]:
        return [Offer("add-opponent", label="An opponent…", aside="Tales & Tails")]

    def rested(self, subject: Fighter) -> Fighter:
        """A hero keeps their HP. An opponent that stays is whole again."""
        return subject.at(subject.hp) if isinstance(subject, Opponent) else subject

    def fresh(self, foe: Opponent) -> Opponent:
        return foe.but(play=Marks())
