"""Gaining and shedding Conditions."""

from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.text import fold
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tails.conditions import EFFECTS, Condition, Effect, condition
from tales_tui.tails.model import Hero


def _having(hero: Hero, conditions: tuple[Condition, ...]) -> Hero:
    return hero.but(play=hero.play.but(conditions=conditions))


@edit
def gain_condition(
    hero: Hero, name: str, effect: Effect | None = None, notes: str = ""
) -> Outcome[Hero]:
    """Naming one that the hero has, with another effect or notes, changes it."""
    new, held = condition(name, effect, notes), hero.play.conditions
    for index, old in enumerate(held):
        if fold(old.name) == fold(new.name):
            new = condition(old.name, effect or old.effect, notes or old.notes)
            if (new.does, new.notes) == (old.does, old.notes):
                return Refusal(f"{hero.name} is {old.name} already.")
            after = _having(hero, replaced(held, index, new))
            return Done(after, f"Changed the Condition {new.name}: {EFFECTS[new.does]}")
    after = _having(hero, (*held, new))
    return Done(after, f"Gained the Condition {new.name}: {EFFECTS[new.does]}")


@edit
def shed_condition(hero: Hero, index: int) -> Outcome[Hero]:
    held = hero.play.conditions
    return Done(_having(hero, without(held, index)), f"Shed the Condition {at(held, index).name}")
