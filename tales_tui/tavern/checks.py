"""The rules of the game, as a list of what is wrong with a sheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from tales_tui.core.edits import Problem
from tales_tui.core.text import counted, fold, listed, signed
from tales_tui.core.tuples import memo
from tales_tui.tavern.minions import as_heroes, granted
from tales_tui.tavern.model import STATS, Hero, Item, OtherShape
from tales_tui.tavern.monsters import left_for_traits, spending
from tales_tui.tavern.prices import tally
from tales_tui.tavern.traits import OwnedTrait


@memo
def problems(hero: Hero) -> tuple[Problem, ...]:
    """Errors first, then advice."""
    found = [
        *_stats(hero),
        *_budgets(hero),
        *_own_traits(hero.traits),
        *_items(() if isinstance(hero, OtherShape) else hero.items),
        *_item_traits("Body", hero.body),
        *_bans(hero),
        *_minions(hero),
    ]
    if hero.kind == "hero" and len(hero.traits) < 2:
        found.append(Problem("advice", "few traits", "Most heroes take at least two traits."))
    return tuple(sorted(found, key=lambda problem: problem.severity != "error"))


def _stats(hero: Hero) -> Iterator[Problem]:
    low, high = hero.rules.stat_min, hero.rules.stat_max
    for stat in STATS:
        value = hero.stats[stat]
        said = f"{stat.title()} is {signed(value)}"
        if hero.kind == "monster":
            if value:
                message = f"{said}, but monsters have no stats. It is ignored."
                yield Problem("advice", stat, message)
        elif value > high:
            message = f"{said}, above the cap of {signed(high)}. Lower it."
            yield Problem("error", stat, message, value - high)
        elif value < low:
            message = f"{said}, below the floor of {signed(low)}. Raise it."
            yield Problem("error", stat, message, low - value)


def _budgets(hero: Hero) -> Iterator[Problem]:
    if hero.kind == "monster":
        if hero.xp_total is not None and left_for_traits(hero) < 0:
            yield Problem("advice", "xp", spending(hero))
        return
    if hero.xp_total is not None:
        yield Problem("advice", "xp total", "Only a monster has an XP total. It is ignored.")
    sums = tally(hero)
    if sums.xp_left < 0:
        message = (
            f"Overspent: {sums.xp_spent} XP of {sums.xp_earned}. "
            "Lower a stat, drop a trait or record an award."
        )
        yield Problem("error", "xp", message, -sums.xp_left)
    if sums.treasure_left < 0:
        message = (
            f"Overspent: {sums.treasure_spent} Treasure of {sums.treasure_earned}. "
            "Give up an item or an item trait, or record a gain."
        )
        yield Problem("error", "treasure", message, -sums.treasure_left)
    if (over := sums.slots_used - sums.slots_capacity) > 0:
        message = (
            f"Overloaded: items fill {counted(sums.slots_used, 'slot')} of "
            f"{sums.slots_capacity}. Drop an item or make one smaller."
        )
        yield Problem("error", "slots", message, over)


def _identity(trait: OwnedTrait) -> str | None:
    """What two copies of a trait may not share, or None if any number are allowed."""
    if not trait.repeatable:
        return fold(trait.name)
    return fold(trait.title) if trait.asks else None


def repeats(trait: OwnedTrait, owned: tuple[OwnedTrait, ...]) -> bool:
    """Whether the trait would be a second copy that the rules don't allow."""
    identity = _identity(trait)
    return identity is not None and identity in map(_identity, owned)


def _copies_and_choices(traits: tuple[OwnedTrait, ...], where: str) -> Iterator[Problem]:
    copies = Counter(map(_identity, traits))
    for trait in traits:
        identity = _identity(trait)
        if identity is not None and (count := copies.pop(identity, 0)) > 1:
            message = f"{where}{trait.title} is taken {count} times, and can be taken only once."
            yield Problem("error", f"twice {where}{identity}", message, count - 1)
        if trait.asks and not trait.choice:
            message = f"{where}{trait.name} has no {trait.asks.lower()} chosen yet."
            yield Problem("advice", f"unchosen {where}{trait.name}", message)
        elif trait.choices and trait.choice and trait.choice not in trait.choices:
            message = f"{where}{trait.title} should be {listed(trait.choices, 'or')}."
            yield Problem("advice", f"choice {where}{trait.name}", message)


@memo
def _own_traits(traits: tuple[OwnedTrait, ...]) -> tuple[Problem, ...]:
    return tuple(_copies_and_choices(traits, ""))


def _item_traits(holder: str, traits: tuple[OwnedTrait, ...]) -> Iterator[Problem]:
    yield from _copies_and_choices(traits, f"{holder}: ")
    for trait in traits:
        if trait.category == "general" and not trait.power:
            message = (
                f"{holder}: {trait.name} is General, but an item trait is Combat, Exploration "
                "or Interaction."
            )
            yield Problem("error", f"general {holder} {trait.name}", message)


@memo
def _items(items: tuple[Item, ...]) -> tuple[Problem, ...]:
    return tuple(problem for item in items for problem in _item_traits(item.name, item.traits))


def _bans(hero: Hero) -> Iterator[Problem]:
    if not (hero.rules.banned_themes or hero.rules.banned_traits) or hero.kind == "monster":
        return
    owned = (trait for holder in hero.holders() for trait in hero.traits_on(holder))
    for name, count in Counter(trait.name for trait in owned if hero.rules.bans(trait)).items():
        message = f"{name} is banned by the house rules. Pick another, or ask the GM."
        yield Problem("error", f"banned {name}", message, count)


def _too_many_minions(hero: Hero) -> Iterator[Problem]:
    for trait in hero.in_effect() if hero.minions else ():
        most, count = trait.effects.most_minions, len(granted(hero, trait))
        if (trait.effects.minion or most) and count > (most or 1):
            message = (
                f"{trait.name} grants {counted(most or 1, 'minion')}, and {count} came with it."
            )
            # A copy from format 1 does not say how many it allows.
            severity: Literal["error", "advice"] = "error" if most else "advice"
            yield Problem(severity, f"minions of {trait.name}", f"{message} Dismiss one.", count)


def _minions(hero: Hero) -> Iterator[Problem]:
    yield from _too_many_minions(hero)
    for index, (minion, sheet) in enumerate(zip(hero.minions, as_heroes(hero), strict=True)):
        for problem in problems(sheet):
            message = f"{minion.name}: {problem.message}"
            yield replace(problem, key=f"minion {index} {problem.key}", message=message)
        if hero.phase == "play" and minion.phase == "building":
            message = f"{minion.name} is still being built. Begin play on the minion's Play tab."
            yield Problem("advice", f"minion {index} phase", message)
        granted_by = fold(minion.granted_by)
        if granted_by and all(fold(trait.name) != granted_by for trait in hero.in_effect()):
            message = (
                f"{minion.name} came with {minion.granted_by}, which is no longer on the sheet. "
                "Keep or dismiss the minion as the GM says."
            )
            yield Problem("advice", f"minion {index} granted", message)
