"""Conditions: the two that the rules name, and any of one's own."""

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome
from tales_tui.core.params import choice, prose, ref, text
from tales_tui.core.text import listed
from tales_tui.tails.conditions import EFFECTS, NAMED, Effect
from tales_tui.tails.edits import conditions
from tales_tui.tails.model import Hero

_NAME = text("name", "Name", f"{listed([*NAMED, 'one of your own'], 'or')}.")
_EFFECT = choice(
    "effect",
    "Effect",
    {effect: words.capitalize() for effect, words in EFFECTS.items()},
    f"What it does to your rolls. {listed(NAMED)} need none.",
)
_NOTES = prose("notes", "Notes", "What else it does, or when it ends.")
_HELD = ref(
    "condition",
    "Condition",
    lambda hero, *_: [each.name for each in hero.play.conditions],
    "One that you have.",
)


def _gain_form(hero: Hero, context: Context, name: str = "") -> Form:
    usual = {None: f"None, unless it is {listed(NAMED, 'or')}"}
    fields = [_NAME.but(default=name), _EFFECT.but(choices={**usual, **_EFFECT.choices}), _NOTES]
    return Form("A Condition", fields, "Agree with your narrator what it does.")


@action(
    "add-condition",
    "Gain a Condition",
    "Blinded gives disadvantage, and Frozen gives it on attacks. Your own do what you say.",
    *(_NAME.main(), _EFFECT, _NOTES),
    form=_gain_form,
)
def gain(
    hero: Hero, context: Context, name: str, effect: Effect | None = None, notes: str = ""
) -> Outcome[Hero]:
    return conditions.gain_condition(hero, name, effect, notes)


@action(
    "shed-condition",
    "Shed a Condition",
    "When the narrator says that it has ended.",
    _HELD,
    unless=lambda hero: "" if hero.play.conditions else f"{hero.name} has no Conditions.",
)
def shed(hero: Hero, context: Context, condition: int) -> Outcome[Hero]:
    return conditions.shed_condition(hero, condition)
