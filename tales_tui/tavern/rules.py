"""The values that a group can change."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tales_tui.core.model import MAX_SMALL, Bonus, Count, Few, Frozen, Names, Some
from tales_tui.core.text import fold
from tales_tui.tavern.traits import Trait

RULE_NAMES = {
    "starting_xp": "Starting XP",
    "starting_treasure": "Starting Treasure",
    "slots": "Item slots",
    "stat_min": "Lowest stat",
    "stat_max": "Highest stat",
    "good_tale": "Good Tale from",
    "bad_tale": "Bad Tale up to",
    "challenge_number": "Challenge Number",
    "banned_themes": "Banned themes",
    "banned_traits": "Banned traits",
}


class Rules(Frozen):
    ALWAYS_SAVED = tuple(RULE_NAMES)

    starting_xp: Count = 10
    starting_treasure: Count = 2
    slots: Few = 5
    stat_min: Annotated[int, Field(strict=True, ge=-MAX_SMALL, le=0)] = -2
    stat_max: Few = 3
    good_tale: Bonus = 8
    bad_tale: Bonus = 13
    challenge_number: Some = 3
    banned_themes: Names = ()
    banned_traits: Names = ()

    @model_validator(mode="after")
    def _every_roll_tells_a_tale(self) -> Self:
        if self.good_tale > self.bad_tale + 1:
            raise ValueError(
                f"A total of {self.bad_tale + 1} would tell no Tale: Good Tales start at "
                f"{self.good_tale} and Bad Tales end at {self.bad_tale}"
            )
        return self

    def bans(self, trait: Trait) -> bool:
        return any(fold(theme) == fold(trait.theme) for theme in self.banned_themes) or any(
            fold(name) == fold(trait.name) for name in self.banned_traits
        )

    def shown(self, rule: str) -> str:
        value = getattr(self, rule)
        return (
            ("; ".join(sorted(value, key=fold)) or "none")
            if isinstance(value, tuple)
            else str(value)
        )

    def differences(self, other: "Rules") -> list[tuple[str, str, str]]:
        """Each rule that differs: its name, the value here and the value there."""
        return [
            (name, self.shown(rule), other.shown(rule))
            for rule, name in RULE_NAMES.items()
            if fold(self.shown(rule)) != fold(other.shown(rule))
        ]


STANDARD = Rules.model_construct()
