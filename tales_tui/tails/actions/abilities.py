"""A Calling's Gifts and a species' Trickles: three actions for each."""

from tales_tui.core.actions import Action, Context, Form, filled
from tales_tui.core.edits import Outcome
from tales_tui.core.params import prose, ref, text
from tales_tui.tails.cards import Ability, Calling, Origin, Species
from tales_tui.tails.edits.building import remove_ability, write_ability
from tales_tui.tails.model import Hero

NAME = text("name", "Name", "What it is called.")
TEXT = prose("text", "What it does", "What it does.", lines=5)


def _actions(origin: type[Origin]) -> list[Action]:
    noun = origin.ABILITY

    def card(hero: Hero) -> Origin:
        held: Origin = getattr(hero, origin.KIND)
        return held

    def known(hero: Hero) -> tuple[Ability, ...]:
        return card(hero).abilities if card(hero) else ()

    def no_card(hero: Hero) -> str:
        return "" if card(hero) else f"A {noun} comes with a {origin.NOUN}. Choose that first."

    def none(hero: Hero) -> str:
        return "" if known(hero) else f"{hero.name} has no {noun}s."

    def add(hero: Hero, context: Context, **words: str) -> Outcome[Hero]:
        return write_ability(hero, card(hero), None, **words)

    def change(hero: Hero, context: Context, which: int, **words: str) -> Outcome[Hero]:
        return write_ability(hero, card(hero), which, **(vars(known(hero)[which]) | words))

    def change_form(hero: Hero, context: Context, which: int) -> Form:
        return Form(known(hero)[which].name, filled((NAME, TEXT), known(hero)[which]))

    def remove(hero: Hero, context: Context, which: int) -> Outcome[Hero]:
        return remove_ability(hero, card(hero), which)

    which = ref("which", noun, lambda hero, *_: [each.name for each in known(hero)], "Its name.")
    return [
        Action(
            f"add-{noun.lower()}",
            f"Add a {noun}",
            f"Something that your {origin.NOUN} lets you do.",
            add,
            (NAME.main(), TEXT),
            no_card,
            lambda hero, context: Form(f"A new {noun}", (NAME, TEXT), on_quit="do"),
        ),
        Action(
            f"change-{noun.lower()}",
            f"Rewrite a {noun}",
            "What you leave out stays.",
            change,
            (which, NAME, TEXT),
            none,
            change_form,
        ),
        Action(
            f"remove-{noun.lower()}",
            f"Remove a {noun}",
            "It leaves the sheet.",
            remove,
            [which],
            none,
        ),
    ]


ACTIONS = [*_actions(Calling), *_actions(Species)]
