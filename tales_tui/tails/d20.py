"""One twenty-sided roll against a number, and its exact chance."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal, get_args

from tales_tui.core.dice import Dice, kept_among, plus

Edge = Literal["disadvantage", "normal", "advantage"]
EDGES: tuple[Edge, ...] = get_args(Edge)


def edge_of(advantage: bool = False, disadvantage: bool = False) -> Edge:
    return EDGES[1 + advantage - disadvantage]


def dice_for(edge: Edge) -> Dice:
    return Dice(1 if edge == "normal" else 2, 20)


def chance(bonus: int, dc: int, edge: Edge = "normal") -> Fraction:
    one = Fraction(min(max(21 - (dc - bonus), 0), 20), 20)
    return {"normal": one, "advantage": 1 - (1 - one) ** 2, "disadvantage": one**2}[edge]


@dataclass(frozen=True)
class D20:
    faces: tuple[int, ...]
    bonus: int
    edge: Edge

    @classmethod
    def roll(cls, bonus: int, edge: Edge, typed: str, rng: Random) -> "D20":
        """May raise `Mistyped`."""
        return cls(dice_for(edge).faces(typed, rng), bonus, edge)

    @property
    def kept(self) -> int:
        return max(self.faces) if self.edge == "advantage" else min(self.faces)

    @property
    def total(self) -> int:
        return self.kept + self.bonus

    def __str__(self) -> str:
        total = plus(self.kept, self.bonus)
        return f"{kept_among(self.faces, self.kept)}, so {total}" if self.faces[1:] else total
