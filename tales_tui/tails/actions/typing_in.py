"""Typing in and editing a card: two actions for each kind."""

from typing import Any

from tales_tui.core.actions import Action, Context, Form
from tales_tui.core.edits import Outcome
from tales_tui.core.params import Param, choice, flag, number, prose, ref, text, titled
from tales_tui.tails.cards import CARDS, STATS, Card, Kind, Origin
from tales_tui.tails.edits.building import change_card, take_card
from tales_tui.tails.model import Hero

NAME = text("name", "Name", "What it is called.")
_SOURCE = flag("homebrew", "From", "It is made up, not from a card.", "My card", "Homebrew")
_BONUSES = [number(s, s.title(), f"What it adds to {s.title()}.", hint="0") for s in STATS]
_NOTES = prose("notes", "Notes", "Anything else about it.")
_NUMBERS: dict[Kind, list[Param]] = {
    "species": [*_BONUSES, number("natural_mettle", "Natural Mettle", "Its own Mettle.", hint="0")],
    "calling": _BONUSES,
    "armor": [
        number("dodge", "Dodge", "What it adds to Dodge.", hint="Below 0 for heavy armor"),
        number("mettle", "Mettle", "What it adds to Mettle.", hint="0"),
        _NOTES,
    ],
    "weapons": [
        number("attack_bonus", "Attack bonus", "What it adds to the d20.", hint="Added to the d20"),
        text("damage", "Damage dice", "Its damage dice, such as 1d6."),
        choice("stat", "Plus", titled(STATS), "The stat that adds to its damage."),
        _NOTES,
    ],
    "gear": [number("count", "How many", "How many you have.", blank=1), _NOTES],
}


def params(kind: Kind) -> list[Param]:
    """All that a card of this kind has, but its name."""
    return [*_NUMBERS[kind], _SOURCE]


def blank(kind: Kind, name: str) -> Card:
    start: dict[str, Any] = {"damage": "1d6"} if kind == "weapons" else {}
    return CARDS[kind].model_construct(None, name=name, **start)


def fields(card: Card) -> list[Param]:
    values = {**vars(card), **vars(card.bonuses)} if isinstance(card, Origin) else vars(card)
    asked = (NAME, *params(card.KIND))
    # A bonus of 0 shows as its hint, so that there is nothing to rub out first.
    return [p.but(default=values[p.name] or (None if p.hint else values[p.name])) for p in asked]


def changed(card: Card, **parts: Any) -> Card:
    if isinstance(card, Origin):
        bonuses = {stat: parts.pop(stat) for stat in STATS if stat in parts}
        parts["bonuses"] = card.bonuses.but(**bonuses)
    return card.but(**parts)


def _actions(kind: Kind) -> list[Action]:
    noun, parts = CARDS[kind].NOUN, params(kind)

    def add(hero: Hero, context: Context, **typed: Any) -> Outcome[Hero]:
        return take_card(hero, changed(blank(kind, typed["name"]), **typed))

    def add_form(hero: Hero, context: Context, name: str = "") -> Form:
        return Form(f"Type in your {noun}", fields(blank(kind, name)))

    def change(hero: Hero, context: Context, card: int = 0, **typed: Any) -> Outcome[Hero]:
        return change_card(hero, card, changed(hero.cards(kind)[card], **typed))

    def change_form(hero: Hero, context: Context, card: int = 0) -> Form:
        return Form(hero.cards(kind)[card].name, fields(hero.cards(kind)[card]))

    which = []
    if kind in ("weapons", "gear"):
        which.append(
            ref("card", noun.title(), lambda h, *_: [c.name for c in h.cards(kind)], "Which.")
        )
    return [
        Action(
            f"add-{noun.lower()}",
            f"Type in your own {noun}",
            "Copy the numbers from your card.",
            add,
            (NAME.main(), *parts),
            form=add_form,
        ),
        Action(
            f"change-{noun.lower()}",
            f"Edit your {noun}",
            "What you leave out stays.",
            change,
            (*which, NAME, *parts),
            lambda hero: "" if hero.cards(kind) else f"{hero.name} has no {noun} yet.",
            change_form,
        ),
    ]


ACTIONS = [each for kind in CARDS for each in _actions(kind)]
