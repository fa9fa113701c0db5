"""One action on several sheets: every one is read and checked before any is written."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import date as Day
from pathlib import Path
from typing import Any, NamedTuple

from tales_tui.app.actor import Actor, Job, Surroundings
from tales_tui.app.table.steps import save_step
from tales_tui.core.actions import Action, Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import Unreadable
from tales_tui.core.ledger import REASON
from tales_tui.core.model import Character
from tales_tui.core.params import DATE, Param, number
from tales_tui.core.text import listed
from tales_tui.games import GAMES, game_named, game_of
from tales_tui.storage import disk
from tales_tui.storage.folder import Folder
from tales_tui.storage.sync_copies import original_of
from tales_tui.storage.table_log import Entry
from tales_tui.storage.together import Change, held_signals, save_together

Edit = Callable[[Character], Outcome[Character] | None]
"""None passes a sheet over."""


class Member(NamedTuple):
    path: Path
    home: Folder
    """The folder whose packs go with it."""


class Party(Actor):
    def __init__(self, around: Surroundings, members: Iterable[Member]) -> None:
        super().__init__(around)
        given = {disk.real(member.path): member for member in members}.values()
        self.copies = [member.path for member in given if original_of(member.path)]
        """A sync tool's copies, which take no part."""
        self.members = [member for member in given if member.path not in self.copies]

    def declared(self) -> Iterator[tuple[Action, Any]]:
        yield award, self

    def uninterrupted(self) -> AbstractContextManager[object]:
        """Inside this, Ctrl+C and its like take a change back, or else wait until the end."""
        return held_signals()

    def characters(self) -> list[Character]:
        """Raises `Unreadable`."""
        characters = []
        for path, home in self.members:
            if isinstance(read := home.read(path), Unreadable):
                raise read
            characters.append(read)
        return characters

    def edit_all(
        self,
        edit: Edit,
        what: str,
        label: str,
        warning: str = "",
        save_all: Callable[[Sequence[Change], str], list[str]] = save_together,
    ) -> Outcome[Job]:
        """`label` is followed by the names of those that the edit changes."""

        def named(edits: Sequence[Done[Character] | None]) -> str:
            return f"{label} {listed(done.value.name for done in edits if done)}"

        def save() -> Outcome[list[Done[Character]]]:
            documents = [home.open_sheet(path) for path, home in self.members]
            plan = _planned([document.value for document in documents], edit)
            if isinstance(plan, Refusal):
                return plan
            edits = zip(documents, plan, strict=True)
            changes = [Change(d, done.value, done.label) for d, done in edits if done]
            notices = save_all(changes, what)
            reach = "\n".join(notice for done in plan if done for notice in done.notices)
            notices += [reach] if reach else []
            return Done([*filter(None, plan)], named(plan), warning, notices=tuple(notices))

        plan = _planned(self.characters(), edit)
        return plan if isinstance(plan, Refusal) else Done(Job(save), named(plan), warning)


def _planned(
    characters: list[Character], edit: Edit
) -> list[Done[Character] | None] | Refusal[Any]:
    plan = []
    for character in characters:
        if isinstance(outcome := edit(character), Refusal):
            return Refusal(f"{character.name}: {outcome.reason}")
        plan.append(outcome)
    return plan


def award_params() -> list[Param]:
    """Every game's units."""
    games = [*map(game_named, GAMES)]
    units = {unit: name for game in games for unit, name in game.award_units.items()}
    return [
        number(unit, name, f"{listed(g.title for g in games if unit in g.award_units)}.")
        for unit, name in units.items()
    ]


def _units(characters: Iterable[Character]) -> dict[str, str]:
    return {unit: name for c in characters for unit, name in game_of(c).award_units.items()}


def _award_form(party: Party, context: Context) -> Form:
    fields = [number(unit, name) for unit, name in _units(party.characters()).items()]
    fields += [REASON.but(hint="Such as: Sank the Gull"), DATE]
    return Form("Award everyone at the table", fields)


@action(
    "award",
    "Give an award to everyone at the table",
    "Each sheet takes the amounts that its own game uses.",
    *award_params(),
    REASON,
    DATE,
    unless=lambda party: "" if party.members else "There is nobody to award.",
    form=_award_form,
    gm=True,
)
def award(
    party: Party, context: Context, reason: str, date: Day | None, **given: int
) -> Outcome[Job]:
    amounts = {unit: amount for unit, amount in given.items() if amount}
    characters = party.characters()
    if not amounts:
        return Refusal(f"Give an amount of {listed(_units(characters).values(), 'or')}.")
    if stray := [unit for unit in amounts if unit not in _units(characters)]:
        games = listed({game_of(character).title: None for character in characters})
        who = f"{characters[0].name} plays" if len(characters) == 1 else "These sheets play"
        known = listed(_units(characters).values(), "or")
        return Refusal(f"{who} {games}, where an award is {known}. Leave out {listed(stray)}.")

    def share(character: Character) -> dict[str, int]:
        return {unit: n for unit, n in amounts.items() if unit in game_of(character).award_units}

    def give(character: Character) -> Outcome[Character] | None:
        if not share(character):
            return None
        game = game_of(character)
        done = game.award(character, share(character), reason, date or context.today)

        if isinstance(done, Done) and game.planned(done.value):
            steps = listed((offer.label for offer in game.within_reach(done.value, context)), "or")
            reach = (f"Within reach on {character.name}'s plan: {steps}.",) if steps else ()
            return replace(done, notices=reach)
        return done

    passed_over = [character for character in characters if not share(character)]
    warning = ""
    if passed_over:
        names, units = listed(c.name for c in passed_over), _units(passed_over).values()
        warning = f"Nothing for {names}, in whose game an award is {listed(units, 'or')}."

    def save(changes: Sequence[Change], what: str) -> list[str]:
        """With a line in the table's log, from which it can be undone."""
        got = {change.document.path: change.document.value for change in changes}
        made = {"date": (date or context.today).isoformat(), "reason": reason}
        awards = {path: {**made, "amounts": share(character)} for path, character in got.items()}
        units = _units(characters)
        sums = listed(f"{n} {units[u].removesuffix('s' * (n == 1))}" for u, n in amounts.items())
        said = f"Awarded {sums} to {listed(character.name for character in got.values())}"
        entry = Entry(text=f"{said}: {reason}" if reason else said)
        return save_step(party.around.folder.path, changes, entry, what, awards)

    return party.edit_all(give, "the award", "Gave the award to", warning, save)
