"""Offers whose price and refusal come from trying the purchase itself."""

from collections.abc import Callable
from typing import Any

from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.offers import Offer
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import fold
from tales_tui.core.tuples import memo
from tales_tui.tavern.model import STATS, Hero, Holder
from tales_tui.tavern.prices import quote
from tales_tui.tavern.traits import ATTACK_STATS, Trait

BODY = "Body"


def priced(hero: Hero, outcome: Outcome[Hero], action: str, label: str = "", **args: Any) -> Offer:
    price = quote(hero, outcome)
    return Offer(
        action,
        args,
        label,
        aside=str(price) if price else "",
        price=None if price is None else price.amounts(),
        refusal=outcome.reason if isinstance(outcome, Refusal) else "",
    )


def holder_names(hero: Hero) -> list[str]:
    """All that takes item traits."""
    return [*(item.name for item in hero.items), BODY]


def holder_at(hero: Hero, item: int | None) -> Holder:
    """From a position in `holder_names`."""
    return "self" if item is None else item if item < len(hero.items) else "body"


def holder_args(hero: Hero, holder: Holder) -> dict[str, Ref]:
    if holder == "self":
        return {}
    return {"item": refs(holder_names(hero))[-1 if holder == "body" else holder]}


def usual_choice(hero: Hero, trait: Trait) -> str:
    """A weapon rolls the hero's best stat unless the player says otherwise."""
    if not trait.effects.attack:
        return ""
    best = max(STATS, key=hero.stats.__getitem__)
    return next(style for style, stat in ATTACK_STATS.items() if stat == best)


def open_choice(hero: Hero, trait: Trait, holder: Holder) -> str:
    """A choice that the holder has not made yet, to try the purchase with."""
    made = {fold(t.choice) for t in hero.traits_on(holder) if fold(t.name) == fold(trait.name)}
    options = trait.choices or [f"choice {n}" for n in range(len(made) + 1)]
    return next((option for option in options if fold(option) not in made), options[0])


@memo
def _pricers(hero: Hero) -> dict[Holder, Callable[[Trait], Offer]]:
    return {}


def pricer(hero: Hero, holder: Holder) -> Callable[[Trait], Offer]:
    """The offer of any catalogue trait. Its aside is its price, or "owned" or "banned"."""
    known = _pricers(hero)
    if holder not in known:
        known[holder] = _pricer(hero, holder)
    return known[holder]


def _pricer(hero: Hero, holder: Holder) -> Callable[[Trait], Offer]:
    from tales_tui.tavern.edits.traits import take_trait  # the first frame prices only stats

    owned = {fold(trait.name) for trait in hero.traits_on(holder)}
    has_bans = hero.kind != "monster" and (hero.rules.banned_themes or hero.rules.banned_traits)
    action, where = "buy" if holder == "self" else "buy-item-trait", holder_args(hero, holder)
    tried: dict[object, Offer] = {}

    def offer(trait: Trait) -> Offer:
        held, banned = fold(trait.name) in owned, has_bans and hero.rules.bans(trait)
        # Apart from these two cases a name changes nothing, so one trial serves many traits.
        key = trait.name if held or banned else (trait.category, trait.effects)
        if key not in tried:
            outcome = take_trait(hero, trait, holder, choice=open_choice(hero, trait, holder))
            found = priced(hero, outcome, action)
            aside = found.aside or "free"
            if found.refusal and found.price is None:
                aside = "owned" if held else "full"
            tried[key] = found._replace(aside="banned" if banned and aside != "owned" else aside)
        return tried[key]._replace(args={**where, "trait": trait.name}, label=trait.name)

    return offer
