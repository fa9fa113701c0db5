"""The cards that can be chosen: our homebrew starter pack, and the folder's own packs."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import tomli
from pydantic import Field

from tales_tui.core.library import Library, Pack
from tales_tui.core.model import FORMAT_2, Frozen, Name
from tales_tui.core.text import fold
from tales_tui.tails.cards import Armor, Calling, Card, Gear, Kind, Species, Weapon

if TYPE_CHECKING:
    from tales_tui.core.search import Index

_LIMIT = Field(max_length=10_000)


class Renamed(Frozen):
    """A name that one of the pack's cards has had, by which its copies on sheets are found."""

    kind: Kind
    was: Name
    now: Name


class CardPack(Pack):
    game: Literal["tales-and-tails"] = "tales-and-tails"
    species: Annotated[tuple[Species, ...], _LIMIT] = ()
    callings: Annotated[tuple[Calling, ...], _LIMIT] = ()
    armor: Annotated[tuple[Armor, ...], _LIMIT] = ()
    weapons: Annotated[tuple[Weapon, ...], _LIMIT] = ()
    gear: Annotated[tuple[Gear, ...], _LIMIT] = ()
    renamed: Annotated[tuple[Renamed, ...], _LIMIT, FORMAT_2] = ()

    def cards(self, kind: Kind) -> tuple[Card, ...]:
        cards: tuple[Card, ...] = getattr(self, _field(kind))
        return cards

    def with_cards(self, kind: Kind, cards: tuple[Card, ...]) -> "CardPack":
        """An old name is forgotten when its card goes, or when a card takes that name."""
        names = {fold(card.name) for card in cards}
        renamed = [
            each
            for each in self.renamed
            if each.kind != kind or (fold(each.now) in names and fold(each.was) not in names)
        ]
        return self.but(**{_field(kind): cards}, renamed=renamed)

    def renaming(self, card: Card, name: str) -> "CardPack":
        """With the card's names so far leading to another. The card itself is not changed."""
        renamed = [
            each.but(now=name) if (each.kind, fold(each.now)) == _key(card) else each
            for each in self.renamed
        ]
        return self.but(renamed=[*renamed, Renamed(kind=card.KIND, was=card.name, now=name)])


def _key(card: Card) -> tuple[Kind, str]:
    return card.KIND, fold(card.name)


def _field(kind: Kind) -> str:
    return "callings" if kind == "calling" else kind


@cache
def starter_pack() -> CardPack:
    text = Path(__file__).with_name("starter.toml").read_text(encoding="utf-8")
    return CardPack(**tomli.loads(text))


def own_cards(library: Library, kind: Kind) -> list[Card]:
    """The cards in the folder's packs. Of two with one name, the later stands."""
    packs = (pack for pack in library.packs if isinstance(pack, CardPack))
    return list({fold(card.name): card for pack in packs for card in pack.cards(kind)}.values())


def listing(library: Library, kind: Kind) -> list[Card]:
    """The folder's cards, then the starter cards that they don't replace."""
    own = own_cards(library, kind)
    names = {fold(card.name) for card in own}
    return own + [card for card in starter_pack().cards(kind) if fold(card.name) not in names]


def search(library: Library, kind: Kind, query: str) -> list[Card]:
    """The cards of a kind that match, best first. A blank query lists them all."""
    cards = listing(library, kind)
    return [cards[n] for n in _index(cards).search(query)] if query.strip() else cards


def fitting(concept: str, cards: list[Card]) -> list[Card]:
    """The cards that a concept mentions by name or keyword, best first."""
    return [cards[n] for n in _index(cards).mentioned(concept)] if concept.strip() else []


def _index(cards: list[Card]) -> "Index":
    from tales_tui.tails.keywords import card_index  # only a search loads the engine

    return card_index(tuple(cards))


def newer(library: Library, held: Card) -> Card | None:
    """A pack's version of a card, if the sheet's copy differs from it."""
    if isinstance(held, Gear):  # how many a hero has is no difference of version
        return None
    own = {fold(card.name): card for card in own_cards(library, held.KIND)}
    packed = own.get(fold(held.name)) or own.get(_present_name(library, held))
    return None if packed == held else packed


def _present_name(library: Library, held: Card) -> str:
    """Folded, if a pack has renamed the card. An old name never captures one of ours."""
    packs = (pack for pack in library.packs if isinstance(pack, CardPack))
    found = [r.now for pack in packs for r in pack.renamed if (r.kind, fold(r.was)) == _key(held)]
    if not found or _key(held) in map(_key, starter_pack().cards(held.KIND)):
        return ""
    return fold(found[-1])


def with_card(pack: CardPack, card: Card) -> CardPack:
    """The pack with a card added, in place of any that has its name."""
    others = [other for other in pack.cards(card.KIND) if fold(other.name) != fold(card.name)]
    return pack.with_cards(card.KIND, (*others, card))
