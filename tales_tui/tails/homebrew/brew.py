"""A pack of cards, as its editor and the campaign's rules show it."""

from collections.abc import Iterator, Sequence
from datetime import date

from tales_tui.core.actions import Action, declared_in
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.homebrew import Entry, Homebrew, Part
from tales_tui.core.library import Library
from tales_tui.core.offers import Menu, Offer, Step
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import fold
from tales_tui.tails.cards import CARDS, Card, Origin, Thing
from tales_tui.tails.catalogue import CardPack, newer, starter_pack
from tales_tui.tails.edits.building import change_card
from tales_tui.tails.homebrew.cards import all_in
from tales_tui.tails.model import Hero


def _entry(card: Card) -> Entry:
    text = card.notes if isinstance(card, Thing) else ""
    if isinstance(card, Origin):
        text = "\n".join(f"{a.name}: {a.text}".removesuffix(": ") for a in card.abilities)
    numbers = card.numbers()
    return Entry(
        card.name,
        "Callings" if card.KIND == "calling" else card.KIND.title(),
        ("homebrew",) if card.homebrew else (),
        numbers and f"{numbers[0].upper()}{numbers[1:]}.",
        text,
        any(fold(ours.name) == fold(card.name) for ours in starter_pack().cards(card.KIND)),
    )


def _own_ref(pack: CardPack, card: Card) -> Ref:
    """Among the cards of its kind."""
    cards = pack.cards(card.KIND)
    return next(r for c, r in zip(cards, refs(c.name for c in cards), strict=True) if c is card)


def _copies(pack: CardPack, hero: Hero) -> Iterator[tuple[int, int]]:
    """Each copy that differs: its position among its kind, and that of the pack's entry."""
    library = Library((pack,))
    for held, index in hero.held():
        if packed := newer(library, held):
            yield index, next(n for n, card in enumerate(all_in(pack)) if card is packed)


class CardBrew(Homebrew[CardPack, Hero]):
    noun = "card"

    def actions(self) -> Iterator[Action]:
        return declared_in(__package__, ("cards", "abilities"))

    def entries(self, pack: CardPack) -> Sequence[Entry]:
        return [*map(_entry, all_in(pack))]

    def adding(self) -> Menu:
        steps = [
            Offer(f"add-{card.NOUN.lower()}", label=card.NOUN.title()) for card in CARDS.values()
        ]
        override = Offer("override-card", label="Override one of our homebrew cards")
        return Menu("Add to the pack", [*steps, override])

    def parts(self, pack: CardPack, entry: int, ref: Ref) -> Sequence[Part]:
        card = all_in(pack)[entry]
        which = {"card": _own_ref(pack, card)}
        change = Offer(f"change-{card.NOUN.lower()}", which)
        parts = [Part("Numbers", card.numbers() or "none", change, about=card.numbers())]
        if isinstance(card, Thing):
            parts.append(Part("Notes", card.notes or "none", change, about=card.notes))
        if isinstance(card, Origin):
            noun, known = card.ABILITY, card.abilities
            for ability, its in zip(known, refs(each.name for each in known), strict=True):
                change, remove = (
                    Offer(f"{verb}-{noun.lower()}", {**which, "which": its})
                    for verb in ("change", "remove")
                )
                parts.append(Part(noun, ability.name, change, remove, ability.text))
        return parts

    def extending(self, pack: CardPack, entry: int, ref: Ref) -> Step | None:
        if not isinstance(card := all_in(pack)[entry], Origin):
            return None
        which = {"card": _own_ref(pack, card)}
        return Offer(f"add-{card.ABILITY.lower()}", which, f"Add a {card.ABILITY}")

    def older(self, pack: CardPack, character: Hero) -> set[int]:
        return {entry for _, entry in _copies(pack, character)}

    def updated(
        self, pack: CardPack, character: Hero, entries: set[int], on: date
    ) -> Outcome[Hero]:
        for index, entry in [*_copies(pack, character)]:
            if entry in entries:
                if isinstance(done := change_card(character, index, all_in(pack)[entry]), Refusal):
                    return done
                character = done.value
        return Done(character, "")
