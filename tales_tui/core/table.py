"""The GM's table as it is saved. Each game adds a list of its own foes: see `games.table_model`."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field

from tales_tui.core.model import FORMAT_2, Amount, Count, Flag, Frozen, Name, Stored
from tales_tui.core.text import fold

Key = Annotated[str, Field(strict=True)]
"""A hero's is the name of their sheet's file, which is also called their seat."""
Seats = Annotated[tuple[Key, ...], Field(max_length=10_000)]
Hidden = Literal["nothing", "numbers", "all"]
"""What the players are not told of a foe."""
HIDDEN: tuple[Hidden, ...] = get_args(Hidden)
MOST_FOES = 200


def most_hidden(levels: Iterable[Hidden]) -> Hidden:
    return max(levels, key=HIDDEN.index, default="nothing")


class Foe(Frozen):
    FIELD: ClassVar[str]
    """The table's list that holds it."""

    name: Name
    hidden: Annotated[Hidden, FORMAT_2] = "nothing"
    if TYPE_CHECKING:  # each game declares it, so that a file has it after the numbers
        notes: str = ""
        """The GM's own. No post has them."""

    @property
    def key(self) -> str:
        return f"foe:{self.name}"

    @property
    def pattern(self) -> str:
        """The name of the sheet that it is a copy of, if it has kept that."""
        return ""


class Score(Frozen):
    who: Key
    total: Amount


class Table(Stored):
    ALWAYS_SAVED = ("format", "round", "gm_turn")
    FOES: ClassVar[tuple[str, ...]] = ()
    """The fields that the games have added."""

    round: Count = 1
    gm_turn: Flag = True
    player: Key = ""
    """Whose turn it is or, on the GM's turn, who goes next. Empty as a round begins."""
    order: Seats = ()
    away: Seats = ()
    initiative: Annotated[tuple[Score, ...], Field(max_length=10_000), FORMAT_2] = ()

    @property
    def foes(self) -> list[Foe]:
        return [foe for field in self.FOES for foe in getattr(self, field)]

    def with_foes(self, foes: Sequence[Foe]) -> Self:
        lists = {field: tuple(f for f in foes if field == f.FIELD) for field in self.FOES}
        return self.but(**lists)

    def with_foe(self, old: Foe, new: Foe) -> Self:
        table = self.with_foes([new if foe is old else foe for foe in self.foes])
        return table if old.key == new.key else table.reseated(old.key, new.key)

    def numbered(self) -> Self:
        """With a name of its own for each foe. A file may hold several of one name."""
        foes = self.foes
        taken, seen = {fold(foe.name) for foe in foes}, set()
        if len(taken) == len(foes):
            return self
        for place, foe in enumerate(foes):
            if fold(foe.name) in seen:
                foes[place] = foe.but(name=copy_names(foe.name, taken, 1)[0])
                taken.add(fold(foes[place].name))
            seen.add(fold(foe.name))
        return self.with_foes(foes)

    def reseated(self, old: str, new: str) -> Self:
        """After a sheet's file or a foe is renamed."""

        def moved(seats: Sequence[str]) -> list[str]:
            return [new if seat == old else seat for seat in seats if seat != new]

        return self.but(
            order=moved(self.order),
            away=moved(self.away),
            player=new if self.player == old else self.player,
            initiative=[
                s.but(who=new) if s.who == old else s for s in self.initiative if s.who != new
            ],
        )

    def seats(self, heroes: Collection[str]) -> list[str]:
        """The heroes in their order, with newcomers last."""
        return [seat for seat in dict.fromkeys((*self.order, *heroes)) if seat in heroes]

    def present(self, heroes: Collection[str]) -> list[str]:
        return [seat for seat in self.seats(heroes) if seat not in self.away]


def unnumbered(name: str) -> str:
    return re.sub(r" [0-9]{1,6}$", "", name)


def copy_names(name: str, taken: Collection[str], count: int) -> list[str]:
    """'Goblin' for a lone first one. Others are numbered on from the highest."""
    taken = {*map(fold, taken)}
    stem = unnumbered(name) if fold(name) in taken else name
    numbers = [
        1 if other == fold(stem) else int(other.rpartition(" ")[2])
        for other in taken
        if fold(stem) in (other, unnumbered(other))
    ]
    if count == 1 and not numbers:
        return [name]
    first = max(numbers, default=0) + 1
    return [f"{stem[:110]} {number}" for number in range(first, first + count)]
