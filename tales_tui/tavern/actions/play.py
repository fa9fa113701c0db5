"""The two phases, damage, Conditions, and the passing of time."""

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome
from tales_tui.core.params import number, ref, text
from tales_tui.tavern.actions import when
from tales_tui.tavern.edits import ledger, play, refills
from tales_tui.tavern.model import Hero

_BOXES = number("amount", "How much", "How many boxes.", default=1, least=1, positional=True)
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


@action(
    "end-challenge",
    "End the challenge",
    "Damage and defense boxes clear, and each weapon that fired uses up 1 ammo.",
)
def end_challenge(hero: Hero, context: Context) -> Outcome[Hero]:
    return refills.end_challenge(hero)


@action("rest", "Rest", "It ends any challenge, and refills what comes back after a rest.")
def rest(hero: Hero, context: Context) -> Outcome[Hero]:
    return refills.pass_time(hero, "rest")


@action("new-session", "Begin a new session", "It refills what comes back each session.")
def new_session(hero: Hero, context: Context) -> Outcome[Hero]:
    return refills.pass_time(hero, "session")


@action(
    "new-quest", "Begin a new quest", "It ends any challenge, and refills what lasts for a quest."
)
def new_quest(hero: Hero, context: Context) -> Outcome[Hero]:
    return refills.pass_time(hero, "quest")
