"""Awards, spending and corrections; the two phases; and a sheet's own house rules."""

from datetime import date
from typing import Any

from tales_tui.core.edits import Done, Outcome, Refusal, edit, errors, unchanged
from tales_tui.core.text import invisible, listed
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tavern.checks import problems
from tales_tui.tavern.edits.minions import awarded
from tales_tui.tavern.edits.settling import checked, entered
from tales_tui.tavern.model import Entry, Hero
from tales_tui.tavern.prices import Price
from tales_tui.tavern.rules import Rules
from tales_tui.tavern.trackers import listed_by

BEGUN = "Play has already begun."


def amounts(entry: Entry) -> str:
    units = {"XP": entry.xp, "Treasure": entry.treasure}
    return listed(f"{amount:+d} {unit}" for unit, amount in units.items() if amount)


@edit
def record(
    hero: Hero, *, xp: int = 0, treasure: int = 0, reason: str, on: date | None = None
) -> Outcome[Hero]:
    """Enter an award or, with negative amounts, spending."""
    if hero.kind == "monster":
        return Refusal("Monsters have no XP or Treasure. Give it to a hero.")
    entry = Entry(date=on, xp=xp, treasure=treasure, reason=reason)
    if not (xp or treasure):
        return Refusal("Give an amount of XP or Treasure.")
    if not entry.reason or invisible(entry.reason):
        return Refusal("Give a reason, so that the balance can be explained later.")
    after = hero.but(ledger=(*hero.ledger, entry))
    label = f"{amounts(entry)}: {entry.reason}"
    for index in learners(hero) if xp > 0 else ():
        after = awarded(after, index, entry.but(treasure=0))
        label += f". {hero.minions[index].name} gains the XP too"
    return checked(hero, after, label, preview=f"Will record {label}")


def learners(hero: Hero) -> list[int]:
    """The positions of the minions that get each award of XP too."""
    sharing = (trait for trait in hero.in_effect() if trait.effects.shares_xp)
    names = {name for trait in sharing for name in listed_by(hero, trait, "minions") or ()}
    everyone = [minion.name for minion in hero.minions]
    found = sorted(everyone.index(name) for name in names if name in everyone)
    # One with the same XP as its owner already keeps pace.
    return [n for n in found if hero.minions[n].budget != "same"]


def _mirrored(hero: Hero, old: Entry, new: Entry | None) -> Hero:
    """An award that minions got too is corrected, or struck out, on their ledgers as well."""
    copy = old.but(treasure=0)
    for index in learners(hero) if old.xp > 0 else ():
        minion = hero.minions[index]
        if copy in minion.ledger:
            line, lines = minion.ledger.index(copy), minion.ledger
            kept = (
                replaced(lines, line, new.but(treasure=0))
                if new and new.xp > 0
                else without(lines, line)
            )
            hero = hero.but(minions=replaced(hero.minions, index, minion.but(ledger=kept)))
    return hero


@edit
def correct_entry(hero: Hero, index: int, **changes: Any) -> Outcome[Hero]:
    entry = at(hero.ledger, index).but(**changes)
    after = _mirrored(hero, hero.ledger[index], entry).but(
        ledger=replaced(hero.ledger, index, entry)
    )
    return checked(hero, after, _priced(f"Corrected “{entry.reason}”", hero, after), insist=True)


@edit
def strike_entry(hero: Hero, index: int) -> Outcome[Hero]:
    entry = at(hero.ledger, index)
    if entry.kind != "award":
        return Refusal(
            "This line records a change to the sheet, so it stays. Correct it, or undo the change."
        )
    after = _mirrored(hero, entry, None).but(ledger=without(hero.ledger, index))
    return checked(hero, after, _priced(f"Struck out “{entry.reason}”", hero, after), insist=True)


def _priced(label: str, before: Hero, after: Hero) -> str:
    price = Price.between(before, after)
    change = amounts(Entry.model_construct(xp=-price.xp, treasure=-price.treasure))
    return f"{label} ({change})" if price else label


@edit
def begin_play(hero: Hero, *, on: date | None = None) -> Outcome[Hero]:
    """End the building phase, for the hero and for each minion that has been built."""
    if hero.phase == "play":
        return Refusal(BEGUN)
    if broken := errors(problems(hero)):
        return Refusal(f"Play begins once the sheet is legal. {broken[0].message}")
    minions = tuple(
        minion.but(phase="play") if minion.traits or any(dict(minion.stats).values()) else minion
        for minion in hero.minions
    )
    after = hero.but(phase="play", minions=minions)
    return Done(entered(after, "Began play", on, "note", Price()), "Began play")


@edit
def back_to_building(hero: Hero, *, on: date | None = None) -> Outcome[Hero]:
    if hero.phase == "building":
        return Refusal("The sheet is still being built.")
    label = "Went back to building"
    return Done(entered(hero.but(phase="building"), label, on, "note", Price()), label)


@edit
def set_rules(hero: Hero, rules: Rules, *, on: date | None = None) -> Outcome[Hero]:
    differences = hero.rules.differences(rules)
    if not differences:
        return unchanged(hero, "The house rules are unchanged")
    changed = ", ".join(f"{name} {old} to {new}" for name, old, new in differences)
    label = f"House rules: {changed}"
    after = hero.but(rules=rules)
    if hero.phase == "play":
        after = entered(after, label, on, "note", Price())
    return checked(hero, after, label, insist=True, preview=f"Will change {changed}")
