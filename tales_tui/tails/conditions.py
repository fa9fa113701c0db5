"""Conditions, and the rolls that each makes easier or harder."""

from collections.abc import Iterable
from typing import Literal

from tales_tui.core.model import Frozen, Name, Prose
from tales_tui.core.text import fold
from tales_tui.tails.d20 import Edges

Effect = Literal["none", "disadvantage", "attack-disadvantage", "advantage", "attack-advantage"]
EFFECTS: dict[Effect, str] = {
    "none": "changes no roll",
    "disadvantage": "disadvantage on every roll",
    "attack-disadvantage": "disadvantage on attacks",
    "advantage": "advantage on every roll",
    "attack-advantage": "advantage on attacks",
}


class Condition(Frozen):
    name: Name
    effect: Effect | None = None
    """None for what the rules say of that name, if anything."""
    notes: Prose = ""

    @property
    def does(self) -> Effect:
        return self.effect or usual_effect(self.name)


NAMED: dict[str, Effect] = {"Blinded": "disadvantage", "Frozen": "attack-disadvantage"}
"""The only two that the core rules name."""


def usual_effect(name: str) -> Effect:
    return next((effect for known, effect in NAMED.items() if fold(known) == fold(name)), "none")


def condition(name: str, effect: Effect | None = None, notes: str = "") -> Condition:
    """Spelled as the rules spell it, and holding an effect only where that is not theirs."""
    name = next((known for known in NAMED if fold(known) == fold(name)), name)
    return Condition(
        name=name, effect=None if effect == usual_effect(name) else effect, notes=notes
    )


def swayed(asked: Edges, conditions: Iterable[Condition], *, attack: bool = False) -> Edges:
    """What the player asked for, with what their Conditions add to this roll."""
    for each in conditions:
        does = each.does.removeprefix("attack-") if attack else each.does
        if does == "advantage":
            asked = asked._replace(helping=(*asked.helping, each.name))
        elif does == "disadvantage":
            asked = asked._replace(hindering=(*asked.hindering, each.name))
    return asked
