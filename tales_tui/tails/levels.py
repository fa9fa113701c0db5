"""What a hero gains on levelling. We have no table of levels, so the player types it in."""

from tales_tui.core.model import Bonus, Frozen, Name, Prose, Some
from tales_tui.core.text import signed
from tales_tui.tails.cards import Bonuses

FIRST_LEVEL = 1


class Gain(Frozen):
    """One thing that a level brought. A level may bring several."""

    level: Some
    name: Name | None = None
    """Of a new ability, if there is one."""
    text: Prose = ""
    hp: Bonus = 0
    bonuses: Bonuses = Bonuses.model_construct()

    @property
    def title(self) -> str:
        return f"Level {self.level}: {self.name}" if self.name else f"Level {self.level}"

    def numbers(self) -> str:
        hp = f"Max HP {signed(self.hp)}" if self.hp else ""
        return ", ".join(filter(None, (self.bonuses.in_words(), hp)))
