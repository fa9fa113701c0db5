"""Changing and giving up a trait or an item trait that is on the sheet."""

from functools import partial
from typing import Any

from tales_tui.core.actions import Action, Context, Form, action
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.library import PackEdit
from tales_tui.core.packing import keep, pack_form, pack_param
from tales_tui.core.params import ref, text
from tales_tui.tavern.actions import trait_params as asked
from tales_tui.tavern.actions import when, wording
from tales_tui.tavern.actions.refunds import refund_field
from tales_tui.tavern.catalogue import TraitPack, catalogue, with_trait
from tales_tui.tavern.choices import questions
from tales_tui.tavern.edits import traits as edits
from tales_tui.tavern.edits.stats import noting_no_refund
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.offers import holder_at
from tales_tui.tavern.prices import refunds_in_full
from tales_tui.tavern.traits import OwnedTrait, definition

_EFFECT = text("effect", "What it adds", "What the upgrade adds.", hint="As agreed with your GM")
_UPGRADE = ref(
    "upgrade",
    "Upgrade",
    lambda hero, context, args: [effect or "upgrade" for effect in _upgrades(hero, args)],
    "Its words, or its number.",
)
_PACK = pack_param("homebrew")


def _upgrades(hero: Hero, args: dict[str, Any]) -> tuple[str, ...]:
    return hero.traits[args["trait"]].upgrades if "trait" in args else ()


def _all_traits(hero: Hero) -> list[OwnedTrait]:
    return [trait for holder in hero.holders() for trait in hero.traits_on(holder)]


_NO_TRAITS = when.lacking(lambda hero: hero.traits, "traits")
_NONE_ANYWHERE = when.lacking(_all_traits, "traits")
_NO_UPGRADES = when.lacking(lambda hero: any(t.upgrades for t in hero.traits), "upgrades")


def _owned(hero: Hero, trait: int, item: int | None) -> OwnedTrait:
    return hero.traits_on(holder_at(hero, item))[trait]


def _shelf(hero: Hero, trait: int, item: int | None) -> Holder:
    """Which kind of trait it is: an item's power is a character's trait."""
    return "self" if _owned(hero, trait, item).power else holder_at(hero, item)


def _drop(
    hero: Hero,
    context: Context,
    trait: int,
    item: int | None = None,
    upgrade: int | None = None,
    refund: int | None = None,
) -> Outcome[Hero]:
    if refund is not None and (hero.phase == "building" or hero.kind == "monster"):
        return Refusal("A refund is agreed only in play. Leave it out, and the price comes back.")
    if upgrade is not None:
        done = edits.drop_upgrade(hero, trait, upgrade, refund=refund, on=context.today)
    else:
        holder = holder_at(hero, item)
        done = edits.drop_trait(hero, trait, holder, refund=refund, on=context.today)
    asked_for = _drop_form(hero, context, trait, item, upgrade).fields
    in_full = item is None and refunds_in_full(hero)
    return noting_no_refund(done) if asked_for and refund is None and not in_full else done


def _drop_form(
    hero: Hero, context: Context, trait: int, item: int | None = None, upgrade: int | None = None
) -> Form:
    owned = _owned(hero, trait, item)
    title = f"Give up {owned.title}" if upgrade is None else f"Give up an upgrade of {owned.title}"
    nothing_paid = owned.free and not owned.upgrades
    if hero.phase == "building" or hero.kind == "monster" or nothing_paid:
        return Form(title)
    refund = asked.REFUND.but(label="Treasure refunded", default=0)
    if item is None:
        refund = refund_field(hero, asked.REFUND.but(label="XP refunded"))
    return Form(title, [refund], "Play has begun, so only what your GM allows comes back.")


_REFUNDS = "While you build, its price comes back. In play, your GM says how much."
DROPPING = [
    Action(
        "drop",
        "Drop a trait",
        _REFUNDS,
        _drop,
        (asked.OWNED, asked.REFUND),
        _NO_TRAITS,
        _drop_form,
        plannable=True,
    ),
    Action(
        "drop-item-trait",
        "Take a trait off an item",
        _REFUNDS,
        _drop,
        (asked.HOLDER, asked.OWNED, asked.REFUND),
        when.lacking(lambda hero: _all_traits(hero)[len(hero.traits) :], "item traits"),
        _drop_form,
        plannable=True,
    ),
    Action(
        "drop-upgrade",
        "Drop an upgrade",
        _REFUNDS,
        _drop,
        (asked.OWNED, _UPGRADE, asked.REFUND),
        _NO_UPGRADES,
        _drop_form,
        plannable=True,
    ),
]
_PRICED = "An upgrade is priced as one more trait of the same category."


@action(
    "upgrade",
    "Upgrade a trait",
    _PRICED,
    asked.OWNED,
    _EFFECT.but(positional=True),
    unless=_NO_TRAITS,
    form=lambda hero, _, trait: Form(f"Upgrade {hero.traits[trait].title}", [_EFFECT], _PRICED),
    plannable=True,
)
def upgrade(hero: Hero, context: Context, trait: int, effect: str = "") -> Outcome[Hero]:
    return edits.upgrade_trait(hero, trait, effect, on=context.today)


def _reword_form(hero: Hero, context: Context, trait: int, upgrade: int) -> Form:
    return Form("Upgrade", [_EFFECT.but(default=hero.traits[trait].upgrades[upgrade], hint="")])


@action(
    "reword-upgrade",
    "Reword an upgrade",
    "Its price stays the same.",
    asked.OWNED,
    _UPGRADE,
    _EFFECT.main(),
    unless=_NO_UPGRADES,
    form=_reword_form,
)
def reword(hero: Hero, context: Context, trait: int, upgrade: int, effect: str) -> Outcome[Hero]:
    return edits.reword_upgrade(hero, trait, upgrade, effect)


def _choice_form(hero: Hero, context: Context, trait: int, item: int | None = None) -> Form:
    owned = _owned(hero, trait, item)
    return Form(owned.name, asked.choice_fields(hero, owned), owned.summary)


@action(
    "change-choice",
    "Make or change a trait's choices",
    "For a trait that asks you to choose, such as Expert or Melee. An empty one stays open.",
    asked.ON_ITEM,
    asked.OWNED,
    asked.CHOICE.main(),
    unless=when.lacking(lambda hero: any(map(questions, _all_traits(hero))), "trait with a choice"),
    form=_choice_form,
)
def change_choice(
    hero: Hero, context: Context, trait: int, choice: str, item: int | None = None
) -> Outcome[Hero]:
    owned, holder = _owned(hero, trait, item), holder_at(hero, item)
    chosen, answers = asked.chosen(owned, choice, context)
    return edits.rewrite_trait(
        hero, trait, owned, holder, choice=chosen, answers=answers, on=context.today
    )


def _rewrite_form(hero: Hero, context: Context, trait: int, item: int | None = None) -> Form:
    owned = _owned(hero, trait, item)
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
    new = wording.reworded(definition(_owned(hero, trait, item)), **typed)
    return edits.rewrite_trait(hero, trait, new, holder_at(hero, item), on=context.today)


@action(
    "update-trait",
    "Update a trait to the catalogue's version",
    "The sheet keeps its own copy of a trait until you do.",
    asked.ON_ITEM,
    asked.OWNED,
    unless=_NONE_ANYWHERE,
)
def update(hero: Hero, context: Context, trait: int, item: int | None = None) -> Outcome[Hero]:
    owned, holder = _owned(hero, trait, item), holder_at(hero, item)
    if newer := catalogue(context.library).listing_for(holder, owned).newer(owned):
        return edits.rewrite_trait(hero, trait, newer, holder, on=context.today)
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
    owned = _owned(hero, trait, item)
    add = partial(with_trait, trait=owned, holder=_shelf(hero, trait, item))
    return keep(owned.name, pack, TraitPack(), add)
