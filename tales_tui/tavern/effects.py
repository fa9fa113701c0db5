"""What a trait does to a sheet, as data: so homebrew can do all that the catalogue does."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from tales_tui.core.model import (
    FORMAT_2,
    Bonus,
    Count,
    Few,
    Flag,
    Frozen,
    Name,
    OneLine,
    Some,
)
from tales_tui.core.text import fold

Kind = Literal["counter", "defense", "boxes", "switch", "list"]
Refill = Literal["challenge", "rest", "session", "quest", "agreed"]
Options = Annotated[tuple[Name, ...], Field(max_length=50)]
Listed: TypeAlias = Literal["items", "minions", "traits", "conditions", "catalogue"]

REFILLS: dict[Refill, str] = {
    "challenge": "after a challenge",
    "rest": "after a rest",
    "session": "each session",
    "quest": "each quest",
    "agreed": "as agreed",
}


class Tracked(Frozen):
    """Something that a trait gives its owner to keep count of."""

    name: Name
    start: Count = 0
    most: Count | None = None
    kind: Annotated[Kind, FORMAT_2] = "counter"
    refills: Annotated[Refill | None, FORMAT_2] = None
    """Left out, a defense clears after a challenge, and the rest refill as agreed."""
    when: Annotated[OneLine, FORMAT_2] = ""
    """When it applies, or how it is gained."""
    shared: Annotated[Flag, FORMAT_2] = False
    """Every trait that names it keeps the same one."""
    needs: Annotated[OneLine, FORMAT_2] = ""
    """Another of the trait's trackers. A switch must be on, a counter is this one's limit, and
    a list gives one of these for each of its names."""
    bolster: Annotated[OneLine, FORMAT_2] = ""
    """What roll one of them can be spent to increase. The trait's `asks` stands for its choice."""
    options: Annotated[Options, FORMAT_2] = ()
    """A switch's states, besides off."""
    of: Annotated[Listed | None, FORMAT_2] = None
    """What on the sheet a list names. From the catalogue, each is a free trait while listed."""
    does: Annotated[Literal["condition", "shift"] | None, FORMAT_2] = None
    """A switch that is a Condition while it is on, or that plays as the trait's minion."""


class Defense(Frozen):
    name: Name
    boxes: Some = 1
    when: OneLine = ""
    refills: Annotated[Refill | None, FORMAT_2] = None
    needs: Annotated[OneLine, FORMAT_2] = ""
    bolster: Annotated[OneLine, FORMAT_2] = ""


class Effects(Frozen):
    slots: Bonus = 0
    defense: Defense | None = None
    armor_boxes: Few = 0
    body_traits: Few = 0
    minion: Literal["half", "same"] | None = None
    contract: OneLine = ""
    counter: Tracked | None = None
    trackers: Annotated[tuple[Tracked, ...], Field(max_length=20), FORMAT_2] = ()
    most_minions: Annotated[Some | None, FORMAT_2] = None
    """How many minions it may bring. Without `minion`, each has XP of its own."""
    form: Annotated[Flag, FORMAT_2] = False
    """Its minion is its owner in another shape."""
    clause: Annotated[OneLine, FORMAT_2] = ""
    """What it adds to the contract of each minion on its list or, with no list, of all."""
    shares_xp: Annotated[Flag, FORMAT_2] = False
    """The minions on its list get each award of XP too."""
    training: Annotated[Few, FORMAT_2] = 0
    """The most XP that it can train into each minion."""
    no_ammo: Annotated[Flag, FORMAT_2] = False
    armed: Annotated[Flag, FORMAT_2] = False
    """Whatever its owner holds is a weapon."""
    absorbs: Annotated[Flag, FORMAT_2] = False
    """A magic item can be made part of the body."""
    full_refund: Annotated[Flag, FORMAT_2] = False
    buys_at: Annotated[Count, FORMAT_2] = 100
    sells_at: Annotated[Count, FORMAT_2] = 100
    """Percent of the usual Treasure, in play."""
    # The rest work on item traits.
    attack: Flag = False
    ammo: Few = 0
    armor: Flag = False
    item_slots: Bonus = 0
    repeat_slots: Few = 0

    @model_validator(mode="after")
    def _trackers_make_sense(self) -> Self:
        first = [each for each in (self.defense, self.counter) if each]
        needs = {fold(each.name): each.needs for each in first}
        for rule in self.trackers:
            if fold(rule.name) in needs:
                raise ValueError(f"has two trackers called {rule.name}. Rename one")
            needs[fold(rule.name)] = rule.needs
        for each in (*first, *self.trackers):
            _check_needs(each, needs)
            if isinstance(each, Tracked):
                _check_keys(each)
        return self


def _check_needs(rule: Defense | Tracked, needs: dict[str, str]) -> None:
    if rule.needs and fold(rule.needs) not in needs:
        raise ValueError(f"has no tracker called {rule.needs}, which {rule.name} needs")
    needed = rule.needs
    for _ in needs:
        if fold(needed) == fold(rule.name):
            raise ValueError(f"has {rule.name} needing itself. Name another tracker in `needs`")
        needed = needs.get(fold(needed), "")


def _check_keys(rule: Tracked) -> None:
    for key, kind in ("of", "list"), ("options", "switch"), ("does", "switch"):
        if getattr(rule, key) and rule.kind != kind:
            raise ValueError(f'gives {rule.name} the key `{key}`, which needs kind = "{kind}"')
