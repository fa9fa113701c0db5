"""The Gifts and Trickles on a pack's cards: three actions for each."""

from collections.abc import Mapping
from typing import Any

from tales_tui.core.actions import Action, Context, Form, filled
from tales_tui.core.edits import Outcome
from tales_tui.core.params import ref
from tales_tui.core.tuples import replaced, without
from tales_tui.tails.actions.abilities import NAME, TEXT
from tales_tui.tails.cards import Ability, Calling, Origin, Species
from tales_tui.tails.catalogue import CardPack
from tales_tui.tails.homebrew.cards import changed


def _actions(origin: type[Origin]) -> list[Action]:
    noun = origin.ABILITY

    def cards(pack: CardPack) -> list[Origin]:
        return [card for card in pack.cards(origin.KIND) if isinstance(card, Origin)]

    def names(pack: CardPack, context: Context, args: Mapping[str, Any]) -> list[str]:
        return [a.name for a in cards(pack)[args["card"]].abilities] if "card" in args else []

    def no_card(pack: CardPack) -> str:
        return "" if cards(pack) else f"This pack has no {origin.NOUN} yet."

    def none(pack: CardPack) -> str:
        return "" if any(card.abilities for card in cards(pack)) else f"This pack has no {noun}s."

    def add(pack: CardPack, context: Context, card: int, **words: str) -> Outcome[CardPack]:
        old, ability = cards(pack)[card], Ability(**words)
        new = old.with_abilities((*old.abilities, ability))
        return changed(pack, old, new, f"Added the {noun} {ability.name} to {old.name}")

    def change(
        pack: CardPack, context: Context, card: int, which: int, **words: str
    ) -> Outcome[CardPack]:
        old = cards(pack)[card]
        ability = old.abilities[which].but(**words)
        new = old.with_abilities(replaced(old.abilities, which, ability))
        return changed(pack, old, new, f"Rewrote the {noun} {ability.name}")

    def change_form(pack: CardPack, context: Context, card: int, which: int) -> Form:
        ability = cards(pack)[card].abilities[which]
        return Form(ability.name, filled((NAME, TEXT), ability))

    def remove(pack: CardPack, context: Context, card: int, which: int) -> Outcome[CardPack]:
        old = cards(pack)[card]
        new = old.with_abilities(without(old.abilities, which))
        return changed(pack, old, new, f"Removed the {noun} {old.abilities[which].name}")

    card = ref("card", origin.NOUN.title(), lambda p, *_: [c.name for c in cards(p)], "Whose.")
    which = ref("which", noun, names, "Its name.")
    return [
        Action(
            f"add-{noun.lower()}",
            f"Add a {noun} to a {origin.NOUN}",
            f"Something that the {origin.NOUN} lets a hero do.",
            add,
            (card, NAME.main(), TEXT),
            no_card,
            lambda *_, **__: Form(f"A new {noun}", (NAME, TEXT)),
            gm=True,
        ),
        Action(
            f"change-{noun.lower()}",
            f"Rewrite a {noun}",
            "What you leave out stays.",
            change,
            (card, which, NAME, TEXT),
            none,
            change_form,
            gm=True,
        ),
        Action(
            f"remove-{noun.lower()}",
            f"Remove a {noun}",
            "It leaves the card.",
            remove,
            (card, which),
            none,
            gm=True,
        ),
    ]


ACTIONS = [*_actions(Calling), *_actions(Species)]
