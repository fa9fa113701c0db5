"""This game's part of a campaign: the narrator's own DCs, and a budget for own bonuses."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tales_tui.core.library import Campaign
from tales_tui.core.model import FORMAT_2, MAX_SMALL, Bonus, Few, Frozen, Name, Some
from tales_tui.core.text import fold, signed

SECTION = "narrator"
OURS = "These are the builder's suggestions, and not the game's own."
_SUGGESTED = {"Easy": 7, "Tricky": 10, "Hard": 14, "Heroic": 18}


class Difficulty(Frozen):
    name: Name
    dc: Some


class Budget(Frozen):
    """What a hero's own bonuses may add up to. The game has no such rule, so a group sets it."""

    ALWAYS_SAVED = ("lowest", "highest")

    total: Bonus
    lowest: Annotated[int, Field(strict=True, ge=-MAX_SMALL, le=0)] = -1
    highest: Few = 3

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.total < 0:
            raise ValueError("A budget is 0 or more, since a new hero's own bonuses are all 0")
        return self

    def in_words(self) -> str:
        each = f"each from {signed(self.lowest)} to {signed(self.highest)}"
        return f"{signed(self.total)} in all, {each}"


class Narrator(Frozen):
    dcs: Annotated[tuple[Difficulty, ...], Field(max_length=30), FORMAT_2] = ()
    budget: Annotated[Budget | None, FORMAT_2] = None

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        names = [fold(each.name) for each in self.dcs]
        for each in self.dcs:
            if names.count(fold(each.name)) > 1:
                raise ValueError(f"Two DCs are called {each.name}. Give each its own name")
            if not any(letter.isalpha() for letter in each.name):
                raise ValueError(f"A DC's name needs a letter in it, and {each.name} has none")
        return self

    def named(self) -> dict[str, int]:
        """Easiest first."""
        return {each.name: each.dc for each in sorted(self.dcs, key=lambda each: each.dc)}

    @property
    def usual_dc(self) -> int | None:
        """The middle one, or the easier of two."""
        known = [*self.named().values()]
        return known[(len(known) - 1) // 2] if known else None

    @property
    def is_suggestion(self) -> bool:
        return self.named() == _SUGGESTED

    def dcs_in_words(self) -> str:
        return ", ".join(f"{name} {dc}" for name, dc in self.named().items())


NO_SETTINGS = Narrator.model_construct()


def suggested_dcs() -> tuple[Difficulty, ...]:
    return tuple(Difficulty(name=name, dc=dc) for name, dc in _SUGGESTED.items())


def narrator_of(campaign: Campaign | None) -> Narrator:
    narrator: Narrator = getattr(campaign, SECTION, NO_SETTINGS)
    return narrator


def budget_in_words(budget: Budget | None) -> str:
    return budget.in_words() if budget else "none"
