"""Marking an opponent. Its Conditions take the same actions as a hero's."""

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome
from tales_tui.tails.actions import play
from tales_tui.tails.edits import opponents
from tales_tui.tails.opponents import Opponent


def _damage_form(opponent: Opponent, context: Context) -> Form:
    intro = f"Its Mettle takes off {opponent.mettle}, but a hit always costs 1 HP."
    return Form(f"Damage to {opponent.name}", play.damage.params, intro, on_quit="forget")


@action(
    "damage",
    "Take damage",
    "It loses the damage less its Mettle, and always at least 1 HP.",
    *play.damage.params,
    unless=opponents.out,
    form=_damage_form,
)
def damage(opponent: Opponent, context: Context, damage: str, dice: str = "") -> Outcome[Opponent]:
    return opponents.take_hit(opponent, context.dice, damage=damage, typed=dice)


@action("lose-hp", "Lose 1 HP", "Past its Mettle.", unless=opponents.out)
def lose_hp(opponent: Opponent, context: Context) -> Outcome[Opponent]:
    return opponents.lose(opponent, 1, "Lost 1 HP")


@action("heal", "Heal", "By a number, by dice, or in full.", *play.heal.params, form=play.heal.form)
def heal(
    opponent: Opponent, context: Context, amount: str = "", dice: str = ""
) -> Outcome[Opponent]:
    return opponents.heal(opponent, context.dice, amount=amount, typed=dice)
