"""The questions that typing in a card, a Gift or a Trickle asks."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tales_tui.core.edits import Outcome
from tales_tui.tails.cards import (
    CARDS,
    STATS,
    Armor,
    Bonuses,
    Card,
    Gear,
    Kind,
    Origin,
    Species,
    Thing,
    Weapon,
)
from tales_tui.tails.edits.building import change_card, take_card, write_ability
from tales_tui.tails.model import Hero
from tales_tui.tui.dialogs.fields import Choice, Field, Number, Paragraphs, Text
from tales_tui.tui.pane import Pane


def _fields(card: Card) -> list[Field]:
    fields: list[Field] = [Text("name", "Name", card.name)]
    if isinstance(card, Origin):
        fields += [Number(stat, stat.title(), card.bonuses[stat] or None, "0") for stat in STATS]
    if isinstance(card, Species):
        fields.append(Number("natural_mettle", "Natural Mettle", card.natural_mettle or None, "0"))
    elif isinstance(card, Armor):
        fields.append(Number("dodge", "Dodge", card.dodge or None, "Below 0 for heavy armor"))
        fields.append(Number("mettle", "Mettle", card.mettle or None, "0"))
    elif isinstance(card, Weapon):
        fields += [
            Number("attack_bonus", "Attack bonus", card.attack_bonus or None, "Added to the d20"),
            Text("damage", "Damage dice", card.damage),
            Choice("stat", "Plus", {stat: stat.title() for stat in STATS}, card.stat),
        ]
    elif isinstance(card, Gear):
        fields.append(Number("count", "How many", card.count, blank=1))
    if isinstance(card, Thing):
        fields.append(Paragraphs("notes", "Notes", card.notes))
    source = {False: "My card", True: "Homebrew"}
    return [*fields, Choice("homebrew", "From", source, card.homebrew)]


def _typed(card: Card, **typed: Any) -> Card:
    if isinstance(card, Origin):
        typed["bonuses"] = Bonuses(**{stat: typed.pop(stat) for stat in STATS})
    return card.but(**typed)


def add(pane: Pane[Hero], kind: Kind, name: str, then: Callable[[], object]) -> None:
    hero = pane.character
    start: dict[str, Any] = {"damage": "1d6"} if kind == "weapons" else {}
    blank = CARDS[kind].model_construct(None, name=name, **start)

    def attempt(**typed: Any) -> Outcome[Hero]:
        return take_card(hero, _typed(blank, **typed))

    pane.ask(f"Type in your {blank.NOUN}", _fields(blank), attempt, then)


def change(pane: Pane[Hero], kind: Kind, index: int) -> None:
    hero = pane.character
    card = hero.cards(kind)[index]
    pane.ask(
        card.name, _fields(card), lambda **typed: change_card(hero, index, _typed(card, **typed))
    )


def ability(pane: Pane[Hero], card: Origin, index: int | None) -> None:
    known = None if index is None else card.abilities[index]
    fields = [
        Text("name", "Name", known.name if known else ""),
        Paragraphs("text", "What it does", known.text if known else "", height=5),
    ]
    attempt = partial(write_ability, pane.character, card, index)
    pane.ask(known.name if known else f"A new {card.ABILITY}", fields, attempt)
