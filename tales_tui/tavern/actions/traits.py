"""Changing the words or choices of a trait or an item trait that is on the sheet."""

from functools import partial
from typing import Any

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.library import PackEdit
from tales_tui.core.packing import keep, pack_form, pack_param
from tales_tui.tavern.actions import trait_params as asked
from tales_tui.tavern.actions import when, wording
from tales_tui.tavern.catalogue import TraitPack, catalogue, with_trait
from tales_tui.tavern.choices import questions
from tales_tui.tavern.edits.rewriting import rewrite_trait
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.offers import holder_at
from tales_tui.tavern.traits import definition

_PACK = pack_param("homebrew")
_NONE_ANYWHERE = when.lacking(asked.all_traits, "traits")


def _shelf(hero: Hero, trait: int, item: int | None) -> Holder:
    """Which kind of trait it is: an item's power is a character's trait."""
    return "self" if asked.owned_at(hero, trait, item).power else holder_at(hero, item)


def _choice_form(hero: Hero, context: Context, trait: int, item: int | None = None) -> Form:
    owned = asked.owned_at(hero, trait, item)
    return Form(owned.name, asked.choice_fields(hero, owned), owned.summary)


@action(
    "change-choice",
    "Make or change a trait's choices",
    "For a trait that asks you to choose, such as Expert or Melee. An empty one stays open.",
    asked.ON_ITEM,
    asked.OWNED,
    asked.CHOICE.main(),
    unless=when.lacking(
        lambda hero: any(map(questions, asked.all_traits(hero))), "trait with a choice"
    ),
    form=_choice_form,
)
def change_choice(
    hero: Hero, context: Context, trait: int, choice: str, item: int | None = None
) -> Outcome[Hero]:
    owned, holder = asked.owned_at(hero, trait, item), holder_at(hero, item)
    chosen, answers = asked.chosen(owned, choice, context)
    return rewrite_trait(
        hero, trait, owned, holder, choice=chosen, answers=answers, on=context.today
    )


def _rewrite_form(hero: Hero, context: Context, trait: int, item: int | None = None) -> Form:
    owned = asked.owned_at(hero, trait, item)
    return Form(owned.name, wording.fields(owned, owned.name, _shelf(hero, trait, item)))


@action(
    "rewrite-trait",
    "Rewrite a trait",
    "Change this sheet's copy of it. What you leave out stays.",
    *(asked.ON_ITEM, asked.OWNED, wording.NAME, wording.CATEGORY),
    *(wording.SUMMARY, wording.BOXES, wording.CHOICES),
    unless=_NONE_ANYWHERE,
    form=_rewrite_form,
)
def rewrite(
    hero: Hero, context: Context, trait: int, item: int | None = None, **typed: Any
) -> Outcome[Hero]:
    new = wording.reworded(definition(asked.owned_at(hero, trait, item)), **typed)
    return rewrite_trait(hero, trait, new, holder_at(hero, item), on=context.today)


@action(
    "update-trait",
    "Update a trait to the catalogue's version",
    "The sheet keeps its own copy of a trait until you do.",
    asked.ON_ITEM,
    asked.OWNED,
    unless=_NONE_ANYWHERE,
)
def update(hero: Hero, context: Context, trait: int, item: int | None = None) -> Outcome[Hero]:
    owned, holder = asked.owned_at(hero, trait, item), holder_at(hero, item)
    if newer := catalogue(context.library).listing_for(holder, owned).newer(owned):
        return rewrite_trait(hero, trait, newer, holder, on=context.today)
    return Refusal(f"The catalogue has no other version of {owned.name}.")


@action(
    "keep-in-pack",
    "Keep a trait in a pack",
    "Other characters in this folder can then buy it.",
    asked.ON_ITEM,
    asked.OWNED,
    _PACK,
    unless=_NONE_ANYWHERE,
    form=pack_form(_PACK),
    gm=True,
)
def keep_in_pack(
    hero: Hero, context: Context, trait: int, pack: str, item: int | None = None
) -> Outcome[PackEdit]:
    owned = asked.owned_at(hero, trait, item)
    add = partial(with_trait, trait=owned, holder=_shelf(hero, trait, item))
    return keep(owned.name, pack, TraitPack(), add)
