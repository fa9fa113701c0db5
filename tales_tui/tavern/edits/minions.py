"""Taking on, changing and dismissing minions."""

from datetime import date
from typing import Any

from tales_tui.core.edits import Outcome, Refusal, edit
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tavern.edits.settling import settle
from tales_tui.tavern.minions import budget_reason
from tales_tui.tavern.model import Hero, Minion


@edit
def add_minion(hero: Hero, minion: Minion, *, on: date | None = None) -> Outcome[Hero]:
    if hero.kind != "hero":
        return Refusal("Only heroes keep minions on their sheet. Give this one a sheet of its own.")
    after = hero.but(minions=(*hero.minions, minion))
    return settle(
        hero, after, f"Took on {minion.name}, with {budget_reason(minion.budget)}", on, "note"
    )


@edit
def change_minion(
    hero: Hero, index: int, *, on: date | None = None, **changes: Any
) -> Outcome[Hero]:
    minion = at(hero.minions, index).but(**changes)
    after = hero.but(minions=replaced(hero.minions, index, minion))
    label = f"Changed {minion.name}, who has {budget_reason(minion.budget)}"
    return settle(hero, after, label, on, "note", insist=True)


@edit
def dismiss_minion(hero: Hero, index: int, *, on: date | None = None) -> Outcome[Hero]:
    after = hero.but(minions=without(hero.minions, index))
    return settle(hero, after, f"Dismissed {at(hero.minions, index).name}", on, "note", insist=True)
