"""What a hero takes from a card or a pack: species, Calling, armor, weapons and gear."""

from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, Field

from tales_tui.core.dice import Dice
from tales_tui.core.model import Bonus, Count, Flag, Frozen, Name, OneLine, Prose
from tales_tui.core.text import signed

Stat = Literal["might", "swift", "brave", "clever", "keen", "warm"]
STATS: tuple[Stat, ...] = get_args(Stat)

Kind = Literal["species", "calling", "armor", "weapons", "gear"]
"""The field of a hero that holds each kind of card."""


class Bonuses(Frozen):
    might: Bonus = 0
    swift: Bonus = 0
    brave: Bonus = 0
    clever: Bonus = 0
    keen: Bonus = 0
    warm: Bonus = 0

    def __getitem__(self, stat: str) -> int:
        value: int = getattr(self, stat)
        return value

    def in_words(self) -> str:
        return ", ".join(f"{stat.title()} {signed(self[stat])}" for stat in STATS if self[stat])


class Ability(Frozen):
    """A Calling's Gift or a species' Trickle."""

    name: Name
    text: Prose = ""


Abilities = Annotated[tuple[Ability, ...], Field(max_length=100)]


class Card(Frozen):
    KIND: ClassVar[Kind]
    NOUN: ClassVar[str]

    name: Name
    homebrew: Flag = False

    def numbers(self) -> str:
        """What the card adds to a hero, in a few words."""
        return ""


class Origin(Card):
    """A species or a Calling: bonuses, and abilities under a name of its own."""

    ABILITY: ClassVar[str]

    bonuses: Bonuses = Bonuses.model_construct()

    @property
    def abilities(self) -> tuple[Ability, ...]:
        abilities: tuple[Ability, ...] = getattr(self, f"{self.ABILITY.lower()}s")
        return abilities

    def with_abilities(self, abilities: tuple[Ability, ...]) -> Self:
        return self.but(**{f"{self.ABILITY.lower()}s": abilities})

    def numbers(self) -> str:
        return self.bonuses.in_words()


class Species(Origin):
    KIND, NOUN, ABILITY = "species", "species", "Trickle"

    natural_mettle: Bonus = 0
    trickles: Abilities = ()

    def numbers(self) -> str:
        mettle = f"Mettle {signed(self.natural_mettle)}" if self.natural_mettle else ""
        return ", ".join(filter(None, (super().numbers(), mettle)))


class Calling(Origin):
    KIND, NOUN, ABILITY = "calling", "Calling", "Gift"

    gifts: Abilities = ()


class Thing(Card):
    """Something to wear or carry."""

    notes: Prose = ""


class Armor(Thing):
    KIND, NOUN = "armor", "armor"
    ALWAYS_SAVED = ("dodge", "mettle")

    dodge: Bonus = 0
    mettle: Bonus = 0

    def numbers(self) -> str:
        return f"Dodge {signed(self.dodge)}, Mettle {signed(self.mettle)}"


class Weapon(Thing):
    KIND, NOUN = "weapons", "weapon"
    ALWAYS_SAVED = ("stat", "attack_bonus")

    stat: Stat = "might"
    attack_bonus: Bonus = 0
    damage: Annotated[OneLine, AfterValidator(lambda typed: str(Dice.parse(typed)))]

    def numbers(self) -> str:
        return f"attack {signed(self.attack_bonus)}, damage {self.damage} + {self.stat.title()}"


class Gear(Thing):
    KIND, NOUN = "gear", "gear"

    count: Count = 1

    def numbers(self) -> str:
        return f"x{self.count}" if self.count != 1 else ""


CARDS: dict[Kind, type[Card]] = {c.KIND: c for c in (Species, Calling, Armor, Weapon, Gear)}
