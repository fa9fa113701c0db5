"""Rolls, and the bolsters that increase them."""

from typing import Any

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.params import Param, choice, flag, ref, text, together
from tales_tui.core.refs import refs
from tales_tui.core.text import signed
from tales_tui.tavern import rolls
from tales_tui.tavern.actions import when
from tales_tui.tavern.bolsters import Bolster, bolsters
from tales_tui.tavern.edits import play, rolling
from tales_tui.tavern.minions import acting
from tales_tui.tavern.model import Hero
from tales_tui.tavern.weapons import rollable

_ROLLED = text(
    "stat",
    "Stat",
    "Brawn, Finesse, Mind or Spirit; or a weapon, which rolls its own.",
    among=lambda hero, *_: [*rollable(hero)],
).main()
_HELD = ref(
    "purpose",
    "Bolster",
    lambda hero, *_: [bolster.purpose for bolster in bolsters(hero)],
    "Which bolster to spend, by what it is for.",
).but(positional=False, required=False)
_DICE = text(
    "dice",
    "Your dice",
    'Dice rolled elsewhere, as "4 17 9".',
    hint="Three faces, or leave it empty to roll here",
)
_KINDS = {(False, True): "Decreased", (False, False): "Normal", (True, False): "Increased"}


def _held(hero: Hero) -> Param:
    return choice(
        "purpose", "Bolster", {r: r.name for r in refs(b.purpose for b in bolsters(hero))}
    )


def _roll_form(
    hero: Hero, context: Context, stat: str, increased: bool = False, decreased: bool = False
) -> Form:
    stats = acting(hero).stats
    names = {
        name: f"{name.title() if name == used else name} {signed(stats[used])}"
        for name, used in rollable(hero).items()
    }
    fields = [
        choice("stat", "Stat", names, default=stat),
        together("Roll", ("increased", "decreased"), _KINDS, (increased, decreased)),
    ]
    if bolsters(hero):
        held = _held(hero)
        fields.append(held.but(label="Spend a bolster", choices={None: "No", **held.choices}))
    return Form("Roll", [*fields, _DICE], on_quit="forget")


@action(
    "roll",
    "Roll a stat",
    "It is the middle die of 3d20, plus the stat.",
    _ROLLED,
    flag("increased", "Increased", "Keep the highest die."),
    flag("decreased", "Decreased", "Keep the lowest die."),
    flag("bolster", "Spend a bolster", "Spend a bolster from the sheet."),
    _HELD,
    _DICE,
    unless=lambda hero: rolls.NO_ROLLS if hero.kind == "monster" else "",
    form=_roll_form,
)
def roll(
    hero: Hero,
    context: Context,
    stat: str,
    bolster: bool = False,
    purpose: int | None = None,
    **how: Any,
) -> Outcome[Hero]:
    spent = bolster if purpose is None else bolsters(hero)[purpose]
    return rolling.roll(hero, stat, context.dice, bolster=spent, **how)


_PURPOSE = text(
    "purpose", "What for", "What it is for.", hint="Such as: to fight. Empty for any roll"
)


@action(
    "gain-bolster",
    "Gain a bolster",
    "Spend it later to increase a roll.",
    _PURPOSE.but(positional=True),
    unless=when.monster,
)
def gain_bolster(hero: Hero, context: Context, purpose: str = "") -> Outcome[Hero]:
    return play.gain_bolster(hero, purpose)


def _bolster(hero: Hero, purpose: int | None) -> Bolster | Refusal[Hero]:
    return play.usual_bolster(hero) if purpose is None else bolsters(hero)[purpose]


@action(
    "spend-bolster",
    "Spend a bolster",
    "For a roll made elsewhere.",
    _HELD.but(positional=True),
    unless=when.monster,
    form=lambda hero, _, purpose=None: Form(
        "Spend a bolster", [_held(hero)] if purpose is None and bolsters(hero)[1:] else []
    ),
)
def spend_bolster(hero: Hero, context: Context, purpose: int | None = None) -> Outcome[Hero]:
    bolster = _bolster(hero, purpose)
    return bolster if isinstance(bolster, Refusal) else play.spend_bolster(hero, bolster)
