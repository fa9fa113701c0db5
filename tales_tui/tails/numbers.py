"""Bonuses, Dodge, Mettle and HP, each with the sum that makes it. None is ever stored."""

from dataclasses import dataclass

from tales_tui.tails.cards import STATS, Stat
from tales_tui.tails.model import MOST_SPECKS, Hero


@dataclass(frozen=True)
class Sum:
    parts: dict[str, int]
    floor: int | None = None

    @property
    def total(self) -> int:
        total = sum(self.parts.values())
        return total if self.floor is None else max(total, self.floor)

    def __str__(self) -> str:
        """'10 - 1 Swift - 2 armor'."""
        (name, first), *rest = self.parts.items()
        terms = [f"{first} {name}".strip()]
        terms += [f"{'-' if amount < 0 else '+'} {abs(amount)} {name}" for name, amount in rest]
        if self.total != sum(self.parts.values()):
            return f"{' '.join(terms)}, at least {self.floor}"
        return " ".join(terms)


def _given(**parts: int | None) -> dict[str, int]:
    return {name: amount for name, amount in parts.items() if amount}


def bonus(hero: Hero, stat: Stat) -> Sum:
    species, calling = (card.bonuses[stat] if card else 0 for card in (hero.species, hero.calling))
    levels = _given(levels=sum(gain.bonuses[stat] for gain in hero.gains))
    return Sum({"own": hero.stats[stat], "species": species, "Calling": calling, **levels})


def budget_left(hero: Hero) -> int:
    """Of the own bonuses that the sheet's budget allows. 0 without one."""
    return hero.budget.total - sum(hero.stats[stat] for stat in STATS) if hero.budget else 0


def dodge(hero: Hero) -> Sum:
    armor = hero.armor.dodge if hero.armor else 0
    return Sum({"": 10, "Swift": bonus(hero, "swift").total, **_given(armor=armor)})


def mettle(hero: Hero) -> Sum:
    armor = hero.armor.mettle if hero.armor else 0
    natural = hero.species.natural_mettle if hero.species else 0
    parts = {"Brave": bonus(hero, "brave").total, **_given(armor=armor, natural=natural)}
    return Sum(parts, floor=0)


def max_hp(hero: Hero) -> Sum:
    levels = _given(levels=sum(gain.hp for gain in hero.gains))
    return Sum({"": 10, "Brave": bonus(hero, "brave").total, **levels}, floor=1)


def defenses(hero: Hero) -> dict[str, Sum]:
    return {"Dodge": dodge(hero), "Mettle": mettle(hero), "Max HP": max_hp(hero)}


def hp(hero: Hero) -> int:
    most = max_hp(hero).total
    return most if hero.play.hp is None else min(hero.play.hp, most)


def overwhelmed(hero: Hero) -> bool:
    return hero.play.specks >= MOST_SPECKS


def shifts(before: Hero, after: Hero) -> list[str]:
    """Which of Dodge, Mettle and HP an edit moves: 'Dodge 9 to 7'."""
    old = defenses(before)
    return [
        f"{name} {old[name].total} to {new.total}"
        for name, new in defenses(after).items()
        if old[name].total != new.total
    ]


def opening_purse(hero: Hero) -> int:
    """What the purse was worth, in Drops, before the first line of the ledger."""
    return hero.purse.value - sum(entry.value for entry in hero.ledger)
