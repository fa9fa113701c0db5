"""Catalogue traits with what each would cost a hero right now."""

from collections.abc import Callable
from typing import NamedTuple

from tales_tui.core.edits import Done
from tales_tui.tavern.edits.traits import next_price, take_trait
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.prices import quote
from tales_tui.tavern.traits import CATEGORIES, Trait


class Offer(NamedTuple):
    trait: Trait
    tag: str
    """The price, or why the trait is not for sale."""
    available: bool


def pricer(hero: Hero, holder: Holder) -> Callable[[Trait], Offer]:
    """A price depends only on the category, so one trial purchase prices each whole category."""
    prices = {}
    for category in CATEGORIES:
        price, affordable = next_price(hero, category, holder)
        prices[category] = str(price), affordable
    owned = {trait.name for trait in hero.traits_on(holder)}
    has_bans = hero.kind != "monster" and (hero.rules.banned_themes or hero.rules.banned_traits)

    def offer(trait: Trait) -> Offer:
        if trait.name in owned and not trait.repeatable:
            return Offer(trait, "owned", False)
        if has_bans and hero.rules.bans(trait):
            return Offer(trait, "banned", False)
        if trait.effects.body_traits and hero.body:  # it can make what was paid for free
            outcome = take_trait(hero, trait, holder)
            return Offer(trait, str(quote(hero, outcome) or "free"), isinstance(outcome, Done))
        return Offer(trait, *prices[trait.category])

    return offer
