"""Rolling, the steps of taking a hit and bouncing back, healing, and Shadow Specks."""

from dataclasses import replace
from typing import Any

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.offers import Offer
from tales_tui.core.params import Param, choice, flag, number, text, titled, together
from tales_tui.core.text import listed, signed
from tales_tui.core.typed import Mistyped
from tales_tui.tails.cards import STATS, Stat
from tales_tui.tails.conditions import swayed
from tales_tui.tails.d20 import PLAIN, Edges
from tales_tui.tails.edits import play
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import bonus, dodge, hp, mettle, overwhelmed
from tales_tui.tails.rolls import (
    DC,
    check_named,
    checks,
    edges_for,
    named_checks,
    roll_check,
    with_stat,
)

_OR_ROLL = "or leave it empty to roll here"
_EDGES = {(False, True): "Disadvantage", (False, False): "Normal", (True, False): "Advantage"}
EDGE = (
    flag("advantage", "Advantage", "Keep the higher of two dice."),
    flag("disadvantage", "Disadvantage", "Keep the lower of two dice."),
)
REASON = text(
    "reason",
    "Because of",
    "The reason for the advantage or disadvantage.",
    hint="Such as high ground",
)
_USING = choice("using", "Stat", titled(STATS), "The stat that you pick for a defensive roll.")
_DICE = text("dice", "Your dice", "Dice rolled elsewhere.", hint=f"What you rolled, {_OR_ROLL}")
_THEIR_DICE = _DICE.but(label="Their dice", hint=f"What they rolled, {_OR_ROLL}")
_ATTACK_BONUS = number("attack_bonus", "Attack bonus", "The attacker's bonus.", hint="0")
_HOW_HARD = "A number like 5, or dice and their stat like 1d6+2"
_DAMAGE = text("damage", "Damage", f"{_HOW_HARD}.", hint=_HOW_HARD).main()
_HOW_MUCH = "A number, dice like 1d4, or empty for all"
_HEALING = text("amount", "How much", f"{_HOW_MUCH}.", hint=_HOW_MUCH, positional=True)
BOUNCE = (
    DC.but(label="Narrator's DC", help="The narrator's DC for the Hold Fast."),
    text("d6", "Your d6", "Your own d6, for your HP.", hint=f"For your HP, {_OR_ROLL}"),
    text("d20", "Your d20", "Your own d20, for Hold Fast.", hint=f"For Hold Fast, {_OR_ROLL}"),
)


def edge_field(advantage: bool = False, disadvantage: bool = False) -> Param:
    return together("Roll", ("advantage", "disadvantage"), _EDGES, (advantage, disadvantage))


def _already(edges: Edges) -> str:
    return f"Your Conditions already have you roll {edges}." if str(edges) else ""


def _down(hero: Hero) -> str:
    return "" if hp(hero) else play.UNFINISHED


def _reported(outcome: Outcome[Hero]) -> Outcome[Hero]:
    if isinstance(outcome, Refusal):
        return outcome
    return replace(outcome, report=outcome.label[0].upper() + outcome.label[1:])


def _hurt(outcome: Outcome[Hero]) -> Outcome[Hero]:
    if isinstance(outcome, Done) and not hp(outcome.value):
        outcome = replace(outcome, then=Offer("bounce-back"))
    return _reported(outcome)


def _roll_form(
    hero: Hero,
    context: Context,
    what: str,
    dc: int | None = None,
    using: Stat | None = None,
    reason: str = "",
    **edge: bool,
) -> Form:
    check = check_named(hero, what)
    fields = [DC.but(default=dc), edge_field(**edge), _DICE, REASON.but(default=reason)]
    title = f"{check.name} {signed(check.bonus)}"
    if check.kind == "defense":
        stats = {stat: f"{stat.title()} {signed(bonus(hero, stat).total)}" for stat in STATS}
        fields.append(_USING.but(choices=stats, default=using or check.stat))
        title = check.name
    if check.weapon:
        fields[0] = fields[0].but(label="Their Dodge", named=None)
        fields[2] = _DICE.but(hint=f"The d20, then any damage dice, {_OR_ROLL}")
    if check.kind == "initiative":
        del fields[0]
    return Form(title, fields, _already(edges_for(hero, check, PLAIN)), on_quit="forget")


@action(
    "roll",
    "Roll a stat, a verb or a weapon",
    "It is a d20 plus the bonus. For an attack, the DC is the target's Dodge.",
    text(
        "what",
        "What",
        "A stat, a verb, a weapon or initiative.",
        among=lambda hero, *_: [*named_checks(hero)],
    ).main(),
    *(*EDGE, REASON, _USING, DC, _DICE),
    form=_roll_form,
)
def roll(
    hero: Hero,
    context: Context,
    what: str,
    dc: int | None = None,
    dice: str = "",
    using: Stat | None = None,
    **edge: Any,
) -> Outcome[Hero]:
    try:
        check = check_named(hero, what)
    except Mistyped as error:
        from tales_tui.tails.verbs import find_checks  # only a miss loads the search

        near = listed((check.name for check in find_checks(checks(hero), what)[:3]), "or")
        hint = f" It sounds like {near}: your narrator decides." if near else ""
        return Refusal(f"{error}{hint}", mistyped=True)
    check, edges = with_stat(hero, check, using), Edges.asked(**edge)
    return _reported(roll_check(hero, check, context.dice, edges=edges, dc=dc, typed=dice))


def _attacked_form(hero: Hero, context: Context) -> Form:
    fields = [_ATTACK_BONUS, _THEIR_DICE.but(label="Their d20"), edge_field(), REASON]
    intro = f"It lands if their d20 and attack bonus meet your Dodge of {dodge(hero).total}."
    return Form("Step 1: does it land?", fields, intro, on_quit="forget")


@action(
    "attacked",
    "See whether an attack on you lands",
    "It lands if the attacker's roll meets your Dodge. Then take its damage.",
    *(_ATTACK_BONUS, *EDGE, REASON, _THEIR_DICE),
    unless=_down,
    form=_attacked_form,
)
def attacked(
    hero: Hero, context: Context, attack_bonus: int = 0, dice: str = "", **edge: Any
) -> Outcome[Hero]:
    landed = play.lands(
        hero, context.dice, attack_bonus=attack_bonus, edges=Edges.asked(**edge), typed=dice
    )
    if isinstance(landed, Refusal):
        return Refusal(landed.reason, mistyped=landed.mistyped)
    then = Offer("damage", intro=landed.label) if landed.value else None
    return _reported(
        Done(hero, landed.label, preview=landed.preview, rolled=landed.rolled, then=then)
    )


def _damage_form(hero: Hero, context: Context) -> Form:
    intro = f"Your Mettle takes off {mettle(hero).total}, but a hit always costs 1 HP."
    return Form("Step 2: how much does it hurt?", [_DAMAGE, _THEIR_DICE], intro, on_quit="forget")


@action(
    "damage",
    "Take damage",
    "You lose the damage less your Mettle, and always at least 1 HP.",
    _DAMAGE,
    _THEIR_DICE,
    unless=_down,
    form=_damage_form,
)
def damage(hero: Hero, context: Context, damage: str, dice: str = "") -> Outcome[Hero]:
    return _hurt(play.take_hit(hero, context.dice, damage=damage, typed=dice))


@action("lose-hp", "Lose 1 HP", "Past your Mettle, when the narrator says so.", unless=_down)
def lose_hp(hero: Hero, context: Context) -> Outcome[Hero]:
    return _hurt(play.lose_hp(hero))


def _bounce_form(hero: Hero, context: Context) -> Form:
    intro = (
        "You are at 0 HP, and a Shadow Speck is settling. You get back up with 1d6 HP, and Hold "
        f"Fast (Warm {signed(bonus(hero, 'warm').total)}) to shake it off. If you are waiting for "
        "the DC, cancel and come back later."
    )
    intro = f"{intro} {_already(swayed(PLAIN, hero.play.conditions))}".strip()
    return Form("Bounce back", [*BOUNCE, edge_field(), REASON], intro, on_quit="forget")


@action(
    "bounce-back",
    "Bounce back from 0 HP",
    "You get up with 1d6 HP, and Hold Fast to shake off the new Shadow Speck.",
    *BOUNCE,
    *EDGE,
    REASON,
    unless=lambda hero: play.STILL_UP if hp(hero) else "",
    form=_bounce_form,
)
def bounce_back(
    hero: Hero, context: Context, dc: int | None = None, d6: str = "", d20: str = "", **edge: Any
) -> Outcome[Hero]:
    return _reported(
        play.bounce_back(hero, context.dice, dc=dc, edges=Edges.asked(**edge), d6=d6, d20=d20)
    )


@action(
    "heal",
    "Heal",
    "By a number, by dice, or in full.",
    _HEALING,
    _DICE,
    unless=_down,
    form=lambda hero, context: Form("Heal", [_HEALING, _DICE], on_quit="forget"),
)
def heal(hero: Hero, context: Context, amount: str = "", dice: str = "") -> Outcome[Hero]:
    return _reported(play.heal(hero, context.dice, amount=amount, typed=dice))


@action("add-speck", "Gain a Shadow Speck", "At three you are Overwhelmed.")
def add_speck(hero: Hero, context: Context) -> Outcome[Hero]:
    return play.step_specks(hero, 1)


@action("shed-speck", "Shed a Shadow Speck", "When the narrator says so.")
def shed_speck(hero: Hero, context: Context) -> Outcome[Hero]:
    return play.step_specks(hero, -1)


@action(
    "friend-helps",
    "A friend helps, when you are Overwhelmed",
    "You shed a Speck, and can act again.",
    unless=lambda hero: "" if overwhelmed(hero) else play.NOT_OVERWHELMED,
)
def friend_helps(hero: Hero, context: Context) -> Outcome[Hero]:
    return _reported(play.friend_helps(hero))
