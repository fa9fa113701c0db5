"""Stats, cards and abilities."""

from dataclasses import replace

from tales_tui.core.edits import Done, Outcome, Refusal, edit, unchanged, worsened
from tales_tui.core.text import fold, signed
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tails.cards import Ability, Card, Gear, Kind, Origin, Stat
from tales_tui.tails.checks import USUAL, over_budget
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import bonus, budget_left, shifts


def with_shifts(before: Hero, after: Hero, label: str, warning: str = "") -> Done[Hero]:
    moved = ", ".join(shifts(before, after))
    return Done(after, f"{label} ({moved})" if moved else label, warning)


@edit
def step_stat(hero: Hero, stat: Stat, step: int) -> Outcome[Hero]:
    after = hero.but(stats=hero.stats.but(**{stat: hero.stats[stat] + step}))
    if hero.budget and worsened(over_budget(hero), over_budget(after)):
        way_out = " Lower another first." if step > 0 and budget_left(hero) < step else ""
        return Refusal(f"Your narrator's budget is {hero.budget.in_words()}.{way_out}")
    total = bonus(after, stat).total
    unusual = "" if total in USUAL else "Most bonuses are from -1 to +3, so ask your narrator."
    done = with_shifts(hero, after, f"{stat.title()} is now {signed(total)}", unusual)
    return replace(done, preview=done.label.replace("is now", "will be"))


@edit
def take_card(hero: Hero, card: Card) -> Outcome[Hero]:
    """A new species, Calling or armor replaces the old; more of the same gear stacks."""
    held = hero.cards(card.KIND)
    for index, other in enumerate(held):
        if isinstance(card, Gear) and isinstance(other, Gear):
            if (fold(other.name), other.notes) == (fold(card.name), card.notes):
                return count_gear(hero, index, card.count)
        elif other == card and not hero.holds_many(card.KIND):
            return Refusal(f"{card.name} is your {card.NOUN} already.")
    label = f"Chose {card.name}"
    if hero.holds_many(card.KIND):
        label = f"Packed {card.name}"
    elif held:
        label += f" in place of {held[0].name}"
    return with_shifts(hero, hero.with_cards(card.KIND, (*held, card)), label)


@edit
def change_card(hero: Hero, index: int, card: Card) -> Outcome[Hero]:
    after = hero.with_cards(card.KIND, replaced(hero.cards(card.KIND), index, card))
    return unchanged(hero) if after == hero else with_shifts(hero, after, f"Changed {card.name}")


@edit
def remove_card(hero: Hero, kind: Kind, index: int) -> Outcome[Hero]:
    held = hero.cards(kind)
    return with_shifts(
        hero, hero.with_cards(kind, without(held, index)), f"Removed {at(held, index).name}"
    )


@edit
def count_gear(hero: Hero, index: int, step: int) -> Outcome[Hero]:
    gear = at(hero.gear, index)
    if gear.count + step < 0:
        return Refusal(f"There is no {gear.name} left. Remove the line, or find some more.")
    after = hero.but(gear=replaced(hero.gear, index, gear.but(count=gear.count + step)))
    left = gear.count + step
    return Done(after, f"{gear.name}: {left} now", preview=f"{gear.name}: there will be {left}")


@edit
def write_ability(
    hero: Hero, card: Origin, index: int | None, *, name: str, text: str = ""
) -> Outcome[Hero]:
    """Add a Gift or a Trickle to the hero's card or, given its position, rewrite one."""
    ability, known = Ability(name=name, text=text), card.abilities
    abilities = (*known, ability) if index is None else replaced(known, index, ability)
    after = hero.with_cards(card.KIND, (card.with_abilities(abilities),))
    verb = "Added" if index is None else "Rewrote"
    return Done(after, f"{verb} the {card.ABILITY} {ability.name}")


@edit
def remove_ability(hero: Hero, card: Origin, index: int) -> Outcome[Hero]:
    after = hero.with_cards(card.KIND, (card.with_abilities(without(card.abilities, index)),))
    return Done(after, f"Removed the {card.ABILITY} {at(card.abilities, index).name}")
