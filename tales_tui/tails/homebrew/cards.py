"""Adding, changing and removing a pack's cards, with the forms that a hero's own cards have."""

from typing import Any

from tales_tui.core.actions import Action, Context, Form, action
from tales_tui.core.edits import Done, Outcome, unchanged
from tales_tui.core.params import ref
from tales_tui.core.text import fold
from tales_tui.core.typed import Mistyped
from tales_tui.tails.actions import typing_in
from tales_tui.tails.cards import CARDS, Card, Kind
from tales_tui.tails.catalogue import CardPack, starter_pack


def all_in(pack: CardPack) -> list[Card]:
    return [card for kind in CARDS for card in pack.cards(kind)]


def _check_unused(pack: CardPack, card: Card) -> None:
    """Raises `Mistyped`."""
    if any(fold(other.name) == fold(card.name) for other in pack.cards(card.KIND)):
        raise Mistyped(
            f"This pack already has the {card.NOUN} {card.name}. "
            "Change that one, or use another name."
        )


def _added(pack: CardPack, card: Card) -> CardPack:
    _check_unused(pack, card)
    return pack.with_cards(card.KIND, (*pack.cards(card.KIND), card))


def changed(pack: CardPack, old: Card, new: Card, label: str) -> Done[CardPack]:
    if new == old:
        return unchanged(pack)
    cards = tuple(new if card is old else card for card in pack.cards(old.KIND))
    return Done(pack.with_cards(old.KIND, cards), label)


def _actions(kind: Kind) -> list[Action]:
    noun, parts = CARDS[kind].NOUN, typing_in.params(kind)

    def add(pack: CardPack, context: Context, **typed: Any) -> Outcome[CardPack]:
        card = typing_in.changed(typing_in.blank(kind, typed["name"]), **typed)
        return Done(_added(pack, card), f"Added the {noun} {card.name} to the pack")

    def add_form(pack: CardPack, context: Context) -> Form:
        return Form(f"Type in the {noun}", typing_in.fields(typing_in.blank(kind, "")))

    def change(pack: CardPack, context: Context, card: int, **typed: Any) -> Outcome[CardPack]:
        old = pack.cards(kind)[card]
        new = typing_in.changed(old, **typed)
        if fold(new.name) == fold(old.name):
            return changed(pack, old, new, f"Changed {new.name}")
        _check_unused(pack, new)
        return changed(pack.renaming(old, new.name), old, new, f"Renamed {old.name} to {new.name}")

    def change_form(pack: CardPack, context: Context, card: int) -> Form:
        return Form(pack.cards(kind)[card].name, typing_in.fields(pack.cards(kind)[card]))

    which = ref("card", noun.title(), lambda p, *_: [c.name for c in p.cards(kind)], "Which.")
    return [
        Action(
            f"add-{noun.lower()}",
            f"Add {'a ' if kind not in ('armor', 'gear') else ''}{noun}",
            "Heroes in this folder can then choose it.",
            add,
            (typing_in.NAME.main(), *parts),
            form=add_form,
            gm=True,
        ),
        Action(
            f"change-{noun.lower()}",
            f"Change the pack's {noun}",
            "What you leave out stays. Sheets keep their own copies until you update them.",
            change,
            (which, typing_in.NAME, *parts),
            lambda pack: "" if pack.cards(kind) else f"This pack has no {noun} yet.",
            change_form,
            gm=True,
        ),
    ]


ACTIONS = [each for kind in CARDS for each in _actions(kind)]


@action(
    "override-card",
    "Override one of our homebrew cards",
    "The pack's copy stands in its place, wherever the pack is used.",
    ref("card", "Card", lambda *_: [c.name for c in all_in(starter_pack())], "One of ours."),
    gm=True,
)
def override(pack: CardPack, context: Context, card: int) -> Outcome[CardPack]:
    ours = all_in(starter_pack())[card]
    return Done(_added(pack, ours), f"Overrode {ours.name} with a copy that you can change")


@action(
    "remove-card",
    "Remove a card from the pack",
    "Sheets keep their own copies.",
    ref("card", "Card", lambda pack, *_: [c.name for c in all_in(pack)], "One in the pack."),
    unless=lambda pack: "" if all_in(pack) else "This pack has no cards.",
    gm=True,
)
def remove(pack: CardPack, context: Context, card: int) -> Outcome[CardPack]:
    old = all_in(pack)[card]
    rest = tuple(each for each in pack.cards(old.KIND) if each is not old)
    return Done(pack.with_cards(old.KIND, rest), f"Removed {old.name} from the pack")
