"""One twenty-sided roll against a number, and its exact chance."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal, NamedTuple, get_args

from tales_tui.core.dice import Dice, kept_among, plus
from tales_tui.core.text import listed, one_line
from tales_tui.core.typed import Mistyped

Edge = Literal["disadvantage", "normal", "advantage"]
EDGES: tuple[Edge, ...] = get_args(Edge)
_LONGEST_REASON = 80


def edge_of(advantage: bool = False, disadvantage: bool = False) -> Edge:
    return EDGES[1 + advantage - disadvantage]


class Edges(NamedTuple):
    """The reasons for advantage and for disadvantage. One that nobody gave is empty."""

    helping: tuple[str, ...] = ()
    hindering: tuple[str, ...] = ()

    @classmethod
    def asked(
        cls, advantage: bool = False, disadvantage: bool = False, reason: str = ""
    ) -> "Edges":
        """Raises `Mistyped`."""
        reason = one_line(reason)
        if reason and advantage == disadvantage:
            raise Mistyped("A reason is for advantage or for disadvantage. Choose one of them.")
        if len(reason) > _LONGEST_REASON:
            raise Mistyped(f"A reason can be at most {_LONGEST_REASON} characters long.")
        return cls((reason,) * advantage, (reason,) * disadvantage)

    @property
    def edge(self) -> Edge:
        """However many there are of each, they cancel."""
        return edge_of(bool(self.helping), bool(self.hindering))

    def __str__(self) -> str:
        """'with advantage (high ground)', or nothing for a plain roll."""
        sides = {"advantage": self.helping, "disadvantage": self.hindering}
        said = [
            f"{name} ({listed(filter(None, reasons))})" if any(reasons) else name
            for name, reasons in sides.items()
            if reasons
        ]
        if self.edge != "normal":
            return f"with {said[0]}"
        return f"as {listed(said)} cancel" if any(self.helping + self.hindering) else ""

    def after(self, title: str) -> str:
        return f"{title}, {self}" if str(self) else title


PLAIN = Edges()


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
    def roll(cls, bonus: int, edges: Edges, typed: str, rng: Random) -> "D20":
        """May raise `Mistyped`."""
        try:
            return cls(dice_for(edges.edge).faces(typed, rng), bonus, edges.edge)
        except Mistyped as error:
            if any(edges.helping + edges.hindering):  # a Condition is easily forgotten
                raise Mistyped(f"{error} You roll {edges}.") from None
            raise

    @property
    def kept(self) -> int:
        return max(self.faces) if self.edge == "advantage" else min(self.faces)

    @property
    def total(self) -> int:
        return self.kept + self.bonus

    def __str__(self) -> str:
        total = plus(self.kept, self.bonus)
        return f"{kept_among(self.faces, self.kept)}, so {total}" if self.faces[1:] else total
