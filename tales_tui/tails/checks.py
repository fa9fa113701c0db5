"""What is wrong or unusual about a Tales & Tails sheet."""

from collections.abc import Iterator

from tales_tui.core.edits import Problem
from tales_tui.core.text import signed
from tales_tui.tails.cards import STATS
from tales_tui.tails.model import MOST_SPECKS, Hero
from tales_tui.tails.numbers import bonus

USUAL = range(-1, 4)


def problems(hero: Hero) -> Iterator[Problem]:
    """Errors first, then advice. No edit can cause an error: only typing in the file can."""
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
