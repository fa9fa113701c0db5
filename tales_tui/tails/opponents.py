"""An opponent at the narrator's table. The core rules give none, so every number is theirs."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, Field

from tales_tui.core.dice import Dice
from tales_tui.core.model import PLAY_MARK, Bonus, Count, Few, Frozen, Name, OneLine, Prose, Some
from tales_tui.core.table import Foe
from tales_tui.core.text import one_line
from tales_tui.core.typed import Mistyped, quoted, whole_number
from tales_tui.tails.conditions import Condition

EXAMPLE = "Bite +2 1d6+1"
_ATTACK = re.compile(
    r"(?P<name>.+?)[\s:,(]+(?:(?P<bonus>[-+−] ?[0-9]+)(?: to hit)?[\s:,()]+)?(?:damage )?"
    r"(?P<damage>[0-9]* ?d ?[0-9]+(?: ?[-+] ?[0-9]+)?|[0-9]+)(?: damage)?[).]*",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"(?i)(?:,? (?:and|or) |, ?)(?=[^\W\d])(?!damage\b|d ?[0-9])")


def _damage(typed: str) -> str:
    return str(Dice.parse(typed) if "d" in typed.lower() else max(whole_number(typed), 0))


class Attack(Frozen):
    ALWAYS_SAVED = ("bonus",)

    name: Name
    bonus: Bonus = 0
    damage: Annotated[OneLine, AfterValidator(_damage)]
    """Dice with whatever is added to them, or a plain number."""

    def __str__(self) -> str:
        return f"{self.name} {self.bonus:+d} {self.damage}"


def _parts(typed: str) -> Iterator[str]:
    """A comma or an "and" parts two attacks only where the first is whole."""
    for line in map(one_line, re.split("[;\n]", typed)):
        start = 0
        for gap in _BETWEEN.finditer(line):
            if _ATTACK.fullmatch(line[start : gap.start()]):
                yield line[start : gap.start()]
                start = gap.end()
        yield line[start:]


def attacks_in(typed: str) -> list[Attack]:
    """Raises `Mistyped`."""
    attacks = []
    for part in filter(None, _parts(typed)):
        found = _ATTACK.fullmatch(part)
        if not found or re.search(r"[0-9]d[0-9]|[-+] ?[0-9]| [0-9]+$", found["name"]):
            raise Mistyped(
                f"{quoted(part)} is not an attack. Give a name, a bonus with its sign and the "
                f"damage, like {EXAMPLE}, with ; between attacks."
            )
        bonus = whole_number((found["bonus"] or "0").replace(" ", ""))
        attacks.append(Attack(name=found["name"], bonus=bonus, damage=_damage(found["damage"])))
    return attacks


class Marks(Frozen):
    lost: Annotated[Count, PLAY_MARK] = 0
    """Of its HP."""
    conditions: Annotated[tuple[Condition, ...], Field(max_length=100), PLAY_MARK] = ()


class Opponent(Foe):
    FIELD = "opponents"
    ALWAYS_SAVED = ("hp", "dodge", "mettle")

    hp: Annotated[Count, Field(ge=1)]
    dodge: Some = 10
    mettle: Few = 0
    swift: Bonus = 0
    """For its initiative."""
    notes: Prose = ""
    attacks: Annotated[tuple[Attack, ...], Field(max_length=20)] = ()
    play: Marks = Marks.model_construct()

    @property
    def left(self) -> int:
        return max(self.hp - self.play.lost, 0)

    def is_newer(self) -> bool:
        return True

    def at(self, points: int) -> "Opponent":
        return self.but(play=self.play.but(lost=self.hp - min(max(points, 0), self.hp)))
