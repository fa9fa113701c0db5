"""Choosing a card from a pack, and what can be done with any card that a hero holds."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.library import PackEdit
from tales_tui.core.names import candidates, matching
from tales_tui.core.packing import keep, pack_form, pack_param
from tales_tui.core.params import choice, number, ref, text
from tales_tui.core.text import did_you_mean
from tales_tui.core.typed import Mistyped, quoted
from tales_tui.tails.cards import CARDS, Card, Kind
from tales_tui.tails.catalogue import CardPack, listing, newer, with_card
from tales_tui.tails.edits import building
from tales_tui.tails.model import Hero


def _on_offer(context: Context, kind: Kind | None) -> list[Card]:
    return [card for each in ([kind] if kind else CARDS) for card in listing(context.library, each)]


def _offered_names(hero: Hero, context: Context, args: Mapping[str, Any]) -> list[str]:
    return [card.name for card in _on_offer(context, args.get("kind"))]


_KINDS = {kind: card.NOUN for kind, card in CARDS.items()}
_HELD = ref("card", "Card", lambda hero, *_: [c.name for c, _ in hero.held()], "One that you hold.")
_GEAR = ref(
    "gear", "Gear", lambda hero, *_: [gear.name for gear in hero.gear], "Some of your gear."
)
_AMOUNT = number("amount", "How many", "How many.", default=1, least=1, positional=True)
_PACK = pack_param("my-cards")


def _no_cards(hero: Hero) -> str:
    return "" if hero.held() else f"{hero.name} has no cards yet."


def _no_gear(hero: Hero) -> str:
    return "" if hero.gear else f"{hero.name} has no gear."


@action(
    "choose",
    "Choose a species, a Calling, armor, a weapon or gear",
    "It comes from this folder's packs, or from our homebrew examples. It takes no coins.",
    choice("kind", "Kind", _KINDS, "Needed only if two kinds of card share the name."),
    text("card", "Card", "Its name.", among=_offered_names).main(),
    form=lambda *given, **known: Form("Choose a card"),
)
def choose(hero: Hero, context: Context, card: str, kind: Kind | None = None) -> Outcome[Hero]:
    cards = _on_offer(context, kind)
    found = matching(card, cards, lambda each: [each.name], inside=False)
    if len(found) > 1:
        names = candidates(f"the {each.NOUN} {each.name}" for each in found)
        raise Mistyped(f"{quoted(card)} could be {names}. Give its whole name, or its kind.")
    if not found:
        hint = did_you_mean(card, (each.name for each in cards))
        hint = (
            hint or f" Choose {candidates((each.name for each in cards), 60)}, or type in your own."
        )
        raise Mistyped(f"No pack has a card called {quoted(card)}.{hint}")
    return building.take_card(hero, found[0])


@action("remove-card", "Remove a card", "It leaves the sheet.", _HELD, unless=_no_cards)
def remove(hero: Hero, context: Context, card: int) -> Outcome[Hero]:
    held, index = hero.held()[card]
    return building.remove_card(hero, held.KIND, index)


@action(
    "update-card",
    "Update a card to the pack's version",
    "The sheet keeps its own copy of a card until you do.",
    _HELD,
    unless=_no_cards,
)
def update(hero: Hero, context: Context, card: int) -> Outcome[Hero]:
    held, index = hero.held()[card]
    if packed := newer(context.library, held):
        return building.change_card(hero, index, packed)
    return Refusal(f"No pack has another version of {held.name}.")


@action(
    "keep-in-pack",
    "Keep a card in a pack",
    "Your next hero can then simply choose it.",
    _HELD,
    _PACK,
    unless=_no_cards,
    form=pack_form(_PACK),
    gm=True,
)
def keep_in_pack(hero: Hero, context: Context, card: int, pack: str) -> Outcome[PackEdit]:
    held, _ = hero.held()[card]
    return keep(held.name, pack, CardPack(), partial(with_card, card=held))


@action("more-gear", "Get more of some gear", "It takes no coins.", _GEAR, _AMOUNT, unless=_no_gear)
def more_gear(hero: Hero, context: Context, gear: int, amount: int) -> Outcome[Hero]:
    return building.count_gear(hero, gear, amount)


@action(
    "use-gear", "Use up some gear", "Its line stays, even at 0.", _GEAR, _AMOUNT, unless=_no_gear
)
def use_gear(hero: Hero, context: Context, gear: int, amount: int) -> Outcome[Hero]:
    return building.count_gear(hero, gear, -amount)
