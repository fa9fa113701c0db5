"""A whole attack, from either side: the roll, the damage and a hero's bouncing back."""

from dataclasses import replace
from random import Random
from typing import Any, NamedTuple, TypeAlias

from tales_tui.core.dice import Dice, face_words
from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.tails.conditions import swayed
from tales_tui.tails.d20 import D20, Edges, dice_for
from tales_tui.tails.edits import opponents, play
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import bonus, dodge, hp, mettle, overwhelmed
from tales_tui.tails.opponents import Attack, Opponent

Fighter: TypeAlias = Hero | Opponent


class Struck(NamedTuple):
    target: Fighter
    veiled: str
    """How it went, with no numbers."""


def attacks_of(fighter: Fighter) -> list[Attack]:
    if isinstance(fighter, Opponent):
        return [*fighter.attacks]
    found = []
    for weapon in fighter.weapons:
        dice = Dice.parse(weapon.damage)
        damage = replace(dice, bonus=dice.bonus + bonus(fighter, weapon.stat).total)
        found.append(Attack(name=weapon.name, bonus=weapon.attack_bonus, damage=str(damage)))
    return found


def dodge_of(fighter: Fighter) -> int:
    return fighter.dodge if isinstance(fighter, Opponent) else dodge(fighter).total


def defense_words(fighter: Fighter) -> str:
    shrugged = fighter.mettle if isinstance(fighter, Opponent) else mettle(fighter).total
    return f"Dodge {dodge_of(fighter)}, Mettle {shrugged}"


def cannot_fight(fighter: Fighter) -> str:
    if isinstance(fighter, Opponent):
        return opponents.out(fighter)
    return "" if hp(fighter) else f"{fighter.name} is at 0 HP, and has to bounce back first."


@edit
def attack(
    attacker: Fighter,
    target: Fighter,
    used: Attack,
    rng: Random,
    edges: Edges,
    dice: str,
    **up: Any,
) -> Outcome[Struck]:
    """`dice` are the d20 and then the damage dice. `up` is for `bounce_back`, given a `dc`."""
    if reason := cannot_fight(attacker) or cannot_fight(target):
        return Refusal(reason)
    edges = swayed(edges, attacker.play.conditions, attack=True)
    faces, count = face_words(dice), dice_for(edges.edge).count
    roll = D20.roll(used.bonus, edges, " ".join(faces[:count]), rng)
    title, needed = f"Attacks {target.name} with {used.name}", dodge_of(target)
    said = f"{edges.after(title)}: {roll} against Dodge {needed}."
    warning = ""
    if isinstance(attacker, Hero) and overwhelmed(attacker):
        warning = f"{attacker.name} is Overwhelmed, and by the rules takes no Actions."
    if roll.total < needed:
        missed = Struck(target, f"{title}. A miss.")
        return Done(missed, f"{said} A miss.", warning, f"{said} It will miss.")
    hit = _hit(target, rng, used.damage, " ".join(faces[count:]), **up)
    if isinstance(hit, Refusal):
        return Refusal(hit.reason, mistyped=hit.mistyped)
    fate = f" {target.name} is defeated!" if isinstance(hit.value, Opponent) else ""
    veiled = f"{title}. A hit!{fate if cannot_fight(hit.value) else ''}"
    label = f"{said} A hit! {hit.label}"
    preview = f"{said} It will hit. {hit.preview}"
    return Done(Struck(hit.value, veiled), label, warning or hit.warning, preview)


def _hit(
    target: Fighter, rng: Random, damage: str, typed: str, dc: int | None, d6: str, d20: str
) -> Outcome[Fighter]:
    if isinstance(target, Opponent):
        return opponents.take_hit(target, rng, damage=damage, typed=typed)
    hit = play.take_hit(target, rng, damage=damage, typed=typed)
    if isinstance(hit, Refusal) or hp(hit.value) or dc is None:
        return hit
    up = play.bounce_back(hit.value, rng, dc=dc, d6=d6, d20=d20)
    if isinstance(up, Refusal):
        return up
    told = up.label.replace("You shake off", f"{target.name} shakes off")
    warning = f"{target.name} is Overwhelmed." if overwhelmed(up.value) else ""
    return Done(up.value, f"{hit.label} {told}", warning, hit.preview)
