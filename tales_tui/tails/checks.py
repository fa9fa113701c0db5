"""What is wrong or unusual about a Tales & Tails sheet."""

from collections.abc import Iterator

from tales_tui.core.edits import Problem
from tales_tui.core.text import signed
from tales_tui.tails.cards import STATS
from tales_tui.tails.model import MOST_SPECKS, Hero
from tales_tui.tails.numbers import bonus, budget_left

USUAL = range(-1, 4)


def over_budget(hero: Hero) -> Iterator[Problem]:
    if (budget := hero.budget) is None:
        return
    for stat in STATS:
        own = hero.stats[stat]
        if beyond := max(own - budget.highest, budget.lowest - own, 0):
            message = (
                f"Own {stat.title()} is {signed(own)}, and the narrator's budget allows "
                f"{signed(budget.lowest)} to {signed(budget.highest)}."
            )
            yield Problem("error", f"own {stat}", message, beyond)
    if (over := -budget_left(hero)) > 0:
        message = (
            f"Own bonuses add up to {signed(budget.total + over)}, and the narrator's budget is "
            f"{signed(budget.total)}. Lower one."
        )
        yield Problem("error", "budget", message, over)


def problems(hero: Hero) -> Iterator[Problem]:
    """Errors first, then advice."""
    yield from over_budget(hero)
    if hero.play.specks > MOST_SPECKS:
        message = f"{hero.play.specks} Shadow Specks are marked, and three is the most. Shed some."
        yield Problem("error", "specks", message)
    if min(hero.purse.amounts().values()) < 0:
        message = f"The purse holds {hero.purse.in_words()}, and can't go below 0. Count it again."
        yield Problem("error", "purse", message)
    for stat in STATS:
        if (total := bonus(hero, stat).total) not in USUAL:
            message = f"{stat.title()} is {signed(total)}. Most bonuses are from -1 to +3."
            yield Problem("advice", stat, message)
    for name, card in (("species", hero.species), ("Calling", hero.calling)):
        if card is None:
            yield Problem("advice", name, f"No {name} is chosen yet.")
