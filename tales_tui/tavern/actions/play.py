"""The two phases, rolls, damage, Conditions and bolsters."""

from typing import Any

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome
from tales_tui.core.params import choice, flag, number, ref, text, titled, together
from tales_tui.core.text import signed
from tales_tui.tavern import rolls
from tales_tui.tavern.actions import when
from tales_tui.tavern.edits import ledger, play
from tales_tui.tavern.model import STATS, Hero

_STAT = choice("stat", "Stat", titled(STATS)).main()
_BOLSTER = flag("bolster", "Spend a bolster", "Spend a bolster from the sheet.")
_DICE = text(
    "dice",
    "Your dice",
    'Dice rolled elsewhere, as "4 17 9".',
    hint="Three faces, or leave it empty to roll here",
)
_BOXES = number("amount", "How much", "How many boxes.", default=1, least=1, positional=True)
_KINDS = {(False, True): "Decreased", (False, False): "Normal", (True, False): "Increased"}
_CONDITION = text("name", "Condition", "Such as Poisoned.", hint="Such as: Wanted for Treason")
_HOLDS = "It marks one box of the Challenge Number, and stays when the challenge ends."


@action(
    "begin-play",
    "Begin play",
    "From then on nothing is refunded by accident, and the ledger records each purchase.",
    unless=when.any_of(when.monster, lambda h: ledger.BEGUN if h.phase == "play" else ""),
)
def begin_play(hero: Hero, context: Context) -> Outcome[Hero]:
    return ledger.begin_play(hero, on=context.today)


@action(
    "back-to-building",
    "Go back to building",
    "While building, whatever you remove is refunded in full. The ledger will say so.",
    unless=when.any_of(when.monster, when.building),
    gm=True,
)
def back_to_building(hero: Hero, context: Context) -> Outcome[Hero]:
    return ledger.back_to_building(hero, on=context.today)


def _roll_form(
    hero: Hero, context: Context, stat: str, increased: bool = False, decreased: bool = False
) -> Form:
    stats = {each: f"{each.title()} {signed(hero.stats[each])}" for each in STATS}
    fields = [
        _STAT.but(choices=stats, default=stat),
        together("Roll", ("increased", "decreased"), _KINDS, (increased, decreased)),
    ]
    if hero.play.bolsters:
        fields.append(_BOLSTER)
    return Form("Roll", [*fields, _DICE], on_quit="forget")


@action(
    "roll",
    "Roll a stat",
    "It is the middle die of 3d20, plus the stat.",
    _STAT,
    flag("increased", "Increased", "Keep the highest die."),
    flag("decreased", "Decreased", "Keep the lowest die."),
    _BOLSTER,
    _DICE,
    unless=lambda hero: rolls.NO_ROLLS if hero.kind == "monster" else "",
    form=_roll_form,
)
def roll(hero: Hero, context: Context, stat: str, **how: Any) -> Outcome[Hero]:
    return rolls.roll(hero, stat, context.dice, **how)


@action(
    "damage",
    "Take damage",
    "It marks boxes of the Challenge Number.",
    _BOXES,
)
def damage(hero: Hero, context: Context, amount: int) -> Outcome[Hero]:
    return play.take_damage(hero, amount)


@action("heal", "Clear damage", "A Condition's box stays until you shed the Condition.", _BOXES)
def heal(hero: Hero, context: Context, amount: int) -> Outcome[Hero]:
    return play.heal(hero, amount)


@action(
    "add-condition",
    "Take a Condition",
    _HOLDS,
    _CONDITION.main(),
    form=lambda hero, context: Form("Take a Condition", [_CONDITION], _HOLDS),
)
def add_condition(hero: Hero, context: Context, name: str) -> Outcome[Hero]:
    return play.add_condition(hero, name)


@action(
    "remove-condition",
    "Shed a Condition",
    "Its box clears.",
    ref("condition", "Condition", lambda hero, *_: hero.play.conditions, "One that you have."),
    unless=when.lacking(lambda hero: hero.play.conditions, "Conditions"),
)
def remove_condition(hero: Hero, context: Context, condition: int) -> Outcome[Hero]:
    return play.remove_condition(hero, condition)


@action("gain-bolster", "Gain a bolster", "Spend it later to increase a roll.", unless=when.monster)
def gain_bolster(hero: Hero, context: Context) -> Outcome[Hero]:
    return play.change_bolsters(hero, 1)


@action("spend-bolster", "Spend a bolster", "For a roll made elsewhere.", unless=when.monster)
def spend_bolster(hero: Hero, context: Context) -> Outcome[Hero]:
    return play.change_bolsters(hero, -1)


@action(
    "end-challenge",
    "End the challenge",
    "Damage and defense boxes clear, and each weapon that fired uses up 1 ammo.",
)
def end_challenge(hero: Hero, context: Context) -> Outcome[Hero]:
    return play.end_challenge(hero)
