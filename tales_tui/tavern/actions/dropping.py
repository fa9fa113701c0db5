"""Giving up a trait or an item trait, and upgrading a trait."""

from typing import Any

from tales_tui.core.actions import Action, Context, Form, action
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.params import ref, text
from tales_tui.tavern.actions import trait_params as asked
from tales_tui.tavern.actions import when
from tales_tui.tavern.actions.refunds import refund_field
from tales_tui.tavern.edits import traits as edits
from tales_tui.tavern.edits.stats import noting_no_refund
from tales_tui.tavern.model import Hero
from tales_tui.tavern.offers import holder_at
from tales_tui.tavern.prices import refunds_in_full

_EFFECT = text("effect", "What it adds", "What the upgrade adds.", hint="As agreed with your GM")
_UPGRADE = ref(
    "upgrade",
    "Upgrade",
    lambda hero, context, args: [effect or "upgrade" for effect in _upgrades(hero, args)],
    "Its words, or its number.",
)


def _upgrades(hero: Hero, args: dict[str, Any]) -> tuple[str, ...]:
    return hero.traits[args["trait"]].upgrades if "trait" in args else ()


_NO_TRAITS = when.lacking(lambda hero: hero.traits, "traits")
_NO_UPGRADES = when.lacking(lambda hero: any(t.upgrades for t in hero.traits), "upgrades")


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
    owned = asked.owned_at(hero, trait, item)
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
        when.lacking(lambda hero: asked.all_traits(hero)[len(hero.traits) :], "item traits"),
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
