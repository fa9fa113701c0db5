"""A monster's XP total, and the book's advice on spending it. None of it is ever enforced."""

from tales_tui.tavern.model import Hero
from tales_tui.tavern.prices import traits_price

ADVICE = (
    "The book has a monster spend half of its XP on traits. The rest goes to stats, should it "
    "become a minion. You may break that."
)


def for_traits(monster: Hero) -> int:
    """Half of the total. Rounding down is our ruling."""
    return (monster.xp_total or 0) // 2


def left_for_traits(monster: Hero) -> int:
    return for_traits(monster) - traits_price(monster.traits)


def spending(monster: Hero) -> str:
    spent, half = traits_price(monster.traits), for_traits(monster)
    return f"Traits take {spent} XP. The book advises {half}, half of its {monster.xp_total}."
