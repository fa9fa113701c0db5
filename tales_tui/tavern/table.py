"""The GM's table: the challenges in play and whose turn it is."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.model import Count, Few, Flag, Frozen, Name, Prose, Some, Stored
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tavern.model import Hero

Seats = Annotated[tuple[Annotated[str, Field(strict=True)], ...], Field(max_length=10_000)]


class Challenge(Frozen):
    """An obstacle, or a monster brought into play."""

    ALWAYS_SAVED = ("number",)

    name: Name
    number: Some = 3
    damage: Few = 0
    conditions: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    notes: Prose = ""

    @property
    def left(self) -> int:
        return max(self.number - self.damage - len(self.conditions), 0)

    @classmethod
    def of(cls, monster: Hero) -> "Challenge":
        """A copy, so that one sheet can put three goblins on the table."""
        notes = "\n".join(f"{t.title}: {t.summary}".removesuffix(": ") for t in monster.traits)
        return cls(name=monster.name, number=monster.rules.challenge_number, notes=notes)


class Table(Stored):
    """Players are known by the file names of their sheets."""

    ALWAYS_SAVED = ("format", "round", "gm_turn")

    round: Count = 1
    gm_turn: Flag = True
    player: Annotated[str, Field(strict=True)] = ""
    """Whose turn it is or, on the GM's turn, who goes next."""
    order: Seats = ()
    away: Seats = ()
    challenges: Annotated[tuple[Challenge, ...], Field(max_length=200)] = ()

    def reseated(self, old: str, new: str) -> "Table":
        """After a sheet's file is renamed."""

        def moved(seats: Sequence[str]) -> list[str]:
            return [new if seat == old else seat for seat in seats if seat != new]

        player = new if self.player == old else self.player
        return self.but(order=moved(self.order), away=moved(self.away), player=player)

    def seats(self, heroes: Sequence[str]) -> list[str]:
        """The heroes in turn order, with newcomers last."""
        known = set(heroes)
        return [seat for seat in dict.fromkeys((*self.order, *heroes)) if seat in known]

    def present(self, heroes: Sequence[str]) -> list[str]:
        return [seat for seat in self.seats(heroes) if seat not in self.away]

    def up(self, heroes: Sequence[str]) -> str | None:
        """The player who has the turn or takes the next. One who is away passes it on."""
        seats = list(dict.fromkeys((*self.order, *heroes)))
        start = seats.index(self.player) if self.player in seats else 0
        present = set(self.present(heroes))
        return next((seat for seat in seats[start:] + seats[:start] if seat in present), None)


@edit
def next_turn(table: Table, heroes: Sequence[str]) -> Outcome[Table]:
    present, up = table.present(heroes), table.up(heroes)
    if up is None:
        return Refusal("Nobody is at the table. Make a hero, or bring one back.")
    order = table.seats(heroes)
    if table.gm_turn:
        return Done(table.but(gm_turn=False, player=up, order=order), "The GM's turn ended")
    if up == present[-1]:
        after = table.but(gm_turn=True, player="", round=table.round + 1, order=order)
        return Done(after, f"Round {after.round} begins")
    following = present[present.index(up) + 1]
    return Done(table.but(gm_turn=True, player=following, order=order), "The turn passed to the GM")


@edit
def move_seat(table: Table, heroes: Sequence[str], seat: str, step: int) -> Outcome[Table]:
    order = table.seats(heroes)
    if seat not in order:
        return Refusal("That hero is not at the table.")
    here = order.index(seat)
    if not 0 <= here + step < len(order):
        return Refusal(f"That hero already goes {'first' if step < 0 else 'last'}.")
    order.insert(here + step, order.pop(here))
    return Done(table.but(order=order), "Changed the turn order")


@edit
def toggle_away(table: Table, seat: str, name: str) -> Outcome[Table]:
    if seat in table.away:
        away = tuple(other for other in table.away if other != seat)
        return Done(table.but(away=away), f"{name} is back at the table")
    return Done(table.but(away=(*table.away, seat)), f"{name} sits out turns and awards")


@edit
def add_challenge(table: Table, challenge: Challenge) -> Outcome[Table]:
    after = table.but(challenges=(*table.challenges, challenge))
    return Done(after, f"Brought {challenge.name} into play")


@edit
def change_challenge(table: Table, index: int, **changes: Any) -> Outcome[Table]:
    challenge = at(table.challenges, index).but(**changes)
    after = table.but(challenges=replaced(table.challenges, index, challenge))
    state = f"has {challenge.left} of {challenge.number} left" if challenge.left else "is defeated"
    preview = f"{challenge.name} will have {challenge.left} of {challenge.number} left"
    return Done(after, f"{challenge.name} {state}", preview=preview)


@edit
def damage_challenge(table: Table, index: int, step: int) -> Outcome[Table]:
    challenge = at(table.challenges, index)
    if step > 0 and not challenge.left:
        return Refusal(f"{challenge.name} is already defeated. Take it off the table.")
    if challenge.damage + step < 0:
        return Refusal(f"{challenge.name} has no damage to clear.")
    return change_challenge(table, index, damage=challenge.damage + step)


@edit
def remove_challenge(table: Table, index: int) -> Outcome[Table]:
    after = table.but(challenges=without(table.challenges, index))
    return Done(after, f"Took {at(table.challenges, index).name} off the table")
