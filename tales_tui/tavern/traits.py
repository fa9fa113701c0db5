"""Traits and item traits: as a catalogue lists them, and as a sheet owns them."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from tales_tui.core.model import (
    FORMAT_2,
    PLAY_MARK,
    Count,
    Flag,
    Frozen,
    Name,
    Names,
    OneLine,
    Prose,
)
from tales_tui.core.text import fold
from tales_tui.tavern.effects import Effects, Options

Category = Literal["combat", "exploration", "interaction", "general"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
ITEM_CATEGORIES = CATEGORIES[:3]

ATTACK_STATS = {"Heavy": "brawn", "Light": "finesse", "Enchanted": "mind", "Inspiring": "spirit"}


def _split_at_commas(typed: object) -> object:
    lines = [typed] if isinstance(typed, str) else typed
    if isinstance(lines, list | tuple) and all(isinstance(line, str) for line in lines):
        return tuple(filter(None, map(str.strip, ",".join(lines).split(","))))
    return typed


Keywords = Annotated[tuple[Name, ...], Field(max_length=200), BeforeValidator(_split_at_commas)]


class Question(Frozen):
    """A choice that a trait leaves to its owner and the GM, beside the one that it `asks`."""

    name: Name
    options: Options = ()
    shared: Flag = False
    """Every trait that asks it has the same answer, as with a deity."""


class Answer(Frozen):
    name: Name
    text: OneLine = ""


class Mark(Frozen):
    """How one tracker stands, by its name."""

    name: Name
    count: Count | None = None
    names: Names = ()


Answers = Annotated[tuple[Answer, ...], Field(max_length=100)]
Marks = Annotated[tuple[Mark, ...], Field(max_length=1000)]


class Trait(Frozen):
    name: Name
    theme: OneLine = ""
    category: Category
    summary: Prose = ""
    asks: OneLine = ""
    """What the player chooses on taking it, such as a subject."""
    options: Options = ()
    questions: Annotated[tuple[Question, ...], Field(max_length=10), FORMAT_2] = ()
    repeatable: Flag = False
    """May be taken again: with another choice if it asks for one, else without limit."""
    aliases: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    effects: Effects = Effects.model_construct()
    keywords: Annotated[Keywords, FORMAT_2] = Field(default=(), exclude=True)
    """A pack's words for the search. They are no part of what the trait is."""

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(ATTACK_STATS) if self.effects.attack else self.options

    def spell_choice(self, choice: str) -> str:
        """The choice as the trait lists it. An attack's may be given by its stat."""
        known = {fold(option): option for option in self.choices}
        if self.effects.attack:
            for option, stat in ATTACK_STATS.items():
                known |= dict.fromkeys((stat, fold(f"{option} ({stat})")), option)
        return known.get(fold(choice), choice)


DEFINING = tuple(name for name in Trait.model_fields if name != "keywords")
"""The fields that a sheet copies."""


class OwnedTrait(Trait):
    """A sheet's own copy of a trait, so that no pack or release changes it unasked."""

    # A written summary, even an empty one, tells the reader not to consult the catalogue.
    ALWAYS_SAVED = ("summary",)

    # Dropped, and not refused, so that an entry can be pasted from a pack into a sheet.
    keywords: Annotated[Keywords, BeforeValidator(lambda _: ())] = Field(default=(), exclude=True)
    choice: OneLine = ""
    answers: Annotated[Answers, FORMAT_2] = ()
    free: Flag = False
    power: Annotated[Flag, FORMAT_2] = False
    """A character's trait that a magic item carries."""
    paid: Flag = False
    """A body trait bought in play before free ones were granted, which they don't refund."""
    upgrades: Annotated[tuple[OneLine, ...], Field(max_length=50)] = ()
    marked: Annotated[Count, PLAY_MARK] = 0
    count: Annotated[Count | None, PLAY_MARK] = None
    fired: Annotated[Flag, PLAY_MARK] = False
    marks: Annotated[Marks, PLAY_MARK, FORMAT_2] = ()
    """All that `marked`, `count` and `fired` have no room for."""

    @classmethod
    def of(cls, trait: Trait, choice: str = "", free: bool = False) -> "OwnedTrait":
        return cls(**definition(trait).__dict__, choice=trait.spell_choice(choice), free=free)

    @property
    def title(self) -> str:
        return f"{self.name} ({self.choice})" if self.choice else self.name


def definition(trait: Trait) -> Trait:
    """The trait without its keywords, or anything that its owner added."""
    return Trait(**{name: getattr(trait, name) for name in DEFINING})
