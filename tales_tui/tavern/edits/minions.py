"""Taking on, changing and dismissing minions."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from tales_tui.core.edits import Outcome, Refusal, edit
from tales_tui.core.text import fold
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tavern.edits.settling import checked, entered, settle
from tales_tui.tavern.marking import playing, renamed_in_lists, with_value
from tales_tui.tavern.minions import as_heroes, budget_reason, put_back
from tales_tui.tavern.model import Entry, Hero, Minion, Play
from tales_tui.tavern.prices import Price, item_price
from tales_tui.tavern.trackers import trackers
from tales_tui.tavern.traits import OwnedTrait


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
    old = at(hero.minions, index)
    minion = old.but(**changes)
    after = hero.but(minions=replaced(hero.minions, index, minion))
    after = renamed_in_lists(after, "minions", old.name, minion.name)
    was = hero.minions[index].name
    what = f"Changed {was}" if minion.name == was else f"Renamed {was} to {minion.name}"
    label = f"{what}, who has {budget_reason(minion.budget)}"
    return settle(hero, after, label, on, "note", insist=True)


def _shifting_without(hero: Hero, index: int) -> Hero:
    """A switch goes off with the minion that it is on, and otherwise stays on the same one."""
    for tracker in trackers(hero):
        if index in tracker.shapes[: tracker.value]:
            hero = with_value(hero, tracker, 0 if tracker.shape == index else tracker.value - 1)
    return hero


@edit
def dismiss_minion(hero: Hero, index: int, *, on: date | None = None) -> Outcome[Hero]:
    after = _shifting_without(hero, index).but(minions=without(hero.minions, index))
    return settle(hero, after, f"Dismissed {at(hero.minions, index).name}", on, "note", insist=True)


def awarded(hero: Hero, index: int, entry: Entry) -> Hero:
    """With a line on one minion's ledger."""
    minion = at(hero.minions, index)
    return hero.but(
        minions=replaced(hero.minions, index, minion.but(ledger=(*minion.ledger, entry)))
    )


@edit
def train(hero: Hero, index: int, trait: OwnedTrait, *, on: date | None = None) -> Outcome[Hero]:
    """The minion's own ledger counts what it has had, under the trait's name."""
    minion, most = at(hero.minions, index), trait.effects.training
    if minion.form:
        return Refusal(f"{minion.name} is a form, and always has your XP.")
    had = sum(entry.xp for entry in minion.ledger if fold(entry.reason) == fold(trait.name))
    if had >= most:
        return Refusal(f"{minion.name} has had all {most} XP that {trait.name} can give.")
    after = awarded(hero, index, Entry(date=on, xp=1, reason=trait.name))
    return checked(hero, after, f"Trained {minion.name}: +1 XP, which is {had + 1} of {most}")


def as_forms(hero: Hero, indexes: Iterable[int], on: date | None) -> Hero:
    """Minions become forms. Their gear and marks go to the owner, and no balance moves."""
    for index in indexes:
        if not hero.minions[index].form:
            hero = _as_form(hero, index, on)
    return hero


def _as_form(hero: Hero, index: int, on: date | None) -> Hero:
    shape = as_heroes(hero)[index]
    mine, its = hero.play, shape.play
    bare, after = shape.but(items=(), play=Play()), hero.but(items=hero.items + shape.items)
    if worth := sum(map(item_price, shape.items)):
        bare = entered(bare, f"Gave its gear to {hero.name}", on, "lost", Price(0, -worth))
        after = entered(after, f"Got its gear from {shape.name}", on, "found", Price(0, worth))
    after = playing(
        put_back(after, index, bare),
        damage=max(mine.damage, its.damage),
        conditions=[*{fold(c): c for c in mine.conditions + its.conditions}.values()],
        bolsters=mine.bolsters + its.bolsters,
        purposes=mine.purposes + its.purposes,
        extras=mine.extras + its.extras,
    )
    return after.but(minions=replaced(after.minions, index, after.minions[index].but(form=True)))
