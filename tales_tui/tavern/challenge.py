"""A challenge at the GM's table, and how the Play tab's actions see it."""

from typing import Annotated

from pydantic import Field

from tales_tui.core.edits import value_or
from tales_tui.core.model import FORMAT_2, Few, Name, Prose, Some
from tales_tui.core.table import Foe
from tales_tui.tavern.edits.refills import end_challenge
from tales_tui.tavern.marking import playing
from tales_tui.tavern.model import Hero
from tales_tui.tavern.rules import STANDARD


class Challenge(Foe):
    """An obstacle, or a monster brought into play."""

    FIELD = "challenges"
    ALWAYS_SAVED = ("number",)

    number: Some = 3
    damage: Few = 0
    conditions: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    notes: Prose = ""
    sheet: Annotated[Hero | None, FORMAT_2] = None
    """Its own copy of a monster's traits, with their marks. The fields above overrule it."""

    @property
    def left(self) -> int:
        return max(self.number - self.damage - len(self.conditions), 0)

    @property
    def pattern(self) -> str:
        return self.sheet.name if self.sheet else ""

    @classmethod
    def of(cls, monster: Hero) -> "Challenge":
        """A copy, so that one sheet can put three goblins on the table."""
        notes = "\n".join(filter(None, (monster.notes, monster.private_notes)))
        bare = monster.but(background="", notes="", private_notes="", plans=())
        rested = value_or(bare, end_challenge(bare))
        return cls(name=monster.name, notes=notes).marked_as(rested)

    def _plain(self) -> Hero:
        return Hero(name=self.name, kind="monster")

    def as_monster(self) -> Hero:
        """As the Play tab's actions and rows take it."""
        sheet = self.sheet or self._plain()
        rules = sheet.rules.but(challenge_number=self.number)
        named = sheet.but(name=self.name, kind="monster", rules=rules)
        return playing(named, damage=self.damage, conditions=self.conditions)

    def marked_as(self, monster: Hero) -> "Challenge":
        rules = monster.rules.but(challenge_number=STANDARD.challenge_number)
        rest = playing(
            monster.but(name=self.pattern or self.name, rules=rules), damage=0, conditions=()
        )
        return self.but(
            number=monster.rules.challenge_number,
            damage=monster.play.damage,
            conditions=monster.play.conditions,
            sheet=None if rest == self._plain() else rest,
        )
