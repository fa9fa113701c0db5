"""Dice: notation, rolling, and faces typed in from a real roll."""

import re
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from tales_tui.core.text import counted, fold
from tales_tui.core.typed import Mistyped, quoted

MAX_DICE = 100
MAX_SIDES = 1000


class Cup(Random):
    """Rolls with other dice, and notes each face that is rolled or typed in."""

    def __init__(self, dice: Random) -> None:
        super().__init__(0)
        self._dice = dice
        self.faces: tuple[int, ...] = ()
        self.typed = False

    def random(self) -> float:
        return self._dice.random()

    def getrandbits(self, k: int, /) -> int:
        return self._dice.getrandbits(k)


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def parse(cls, notation: str) -> "Dice":
        pattern = r"([0-9]{0,6}) ?d ?([0-9]{1,6}) ?(?:([+-]) ?([0-9]{1,3}))?"
        match = re.fullmatch(pattern, fold(notation))
        if not match:
            raise Mistyped(f"{quoted(notation)} is not dice. Write them like d6, 2d4 or 1d8+1.")
        count, sides = int(match[1] or 1), int(match[2])
        if not (1 <= count <= MAX_DICE and 2 <= sides <= MAX_SIDES):
            raise Mistyped(
                f"{quoted(notation)} must be 1 to {MAX_DICE} dice of 2 to {MAX_SIDES} sides."
            )
        return cls(count, sides, int(match[3] + match[4]) if match[3] else 0)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+d}" if self.bonus else "")

    def faces(self, typed: str, rng: Random) -> tuple[int, ...]:
        """The faces that were typed or, when none were, a fresh roll."""
        faces = self._faces(typed, rng)
        if isinstance(rng, Cup):
            rng.faces, rng.typed = rng.faces + faces, rng.typed or bool(typed.strip())
        return faces

    def _faces(self, typed: str, rng: Random) -> tuple[int, ...]:
        if not typed.strip():
            return tuple(rng.randint(1, self.sides) for _ in range(self.count))
        words = face_words(typed)
        valid = all(re.fullmatch("[0-9]{1,4}", w) and 1 <= int(w) <= self.sides for w in words)
        if len(words) != self.count or not valid:
            needed = counted(self.count, "number")
            raise Mistyped(f"Type {needed} from 1 to {self.sides}, not {quoted(typed)}.")
        return tuple(map(int, words))


def face_words(typed: str) -> list[str]:
    return re.findall(r"[^\s,;/()\[\]]+", fold(typed))


def kept_among(faces: tuple[int, ...], kept: int) -> str:
    """'4 [9] 17'."""
    position = faces.index(kept)
    return " ".join(f"[{face}]" if n == position else str(face) for n, face in enumerate(faces))


def plus(number: int, bonus: int) -> str:
    """'9 - 1 = 8'."""
    return f"{number} {'-' if bonus < 0 else '+'} {abs(bonus)} = {number + bonus}"


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that isn't one."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded in (0, 100) and 0 < chance < 1:
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"
