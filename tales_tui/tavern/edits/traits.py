"""Taking, upgrading and giving up traits, on a hero, an item or the body."""

from collections.abc import Mapping
from datetime import date

from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.text import fold, listed
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tavern.checks import repeats
from tales_tui.tavern.choices import answered
from tales_tui.tavern.edits.holding import public_name, with_traits
from tales_tui.tavern.edits.settling import checked, settle, warned
from tales_tui.tavern.edits.stats import refund_refused
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.prices import Price, quote, refunds_in_full
from tales_tui.tavern.traits import Category, OwnedTrait, Trait


def _where(hero: Hero, holder: Holder, word: str) -> str:
    if holder == "self":
        return ""
    return f" {word} {'the body' if holder == 'body' else hero.holder_name(holder)}"


def _second_copy(hero: Hero, holder: Holder, trait: OwnedTrait) -> str:
    if trait.repeatable:
        way_out = f"Choose another {trait.asks.lower()}."
    elif holder == "self":
        way_out = f"Upgrade it instead, for {next_price(hero, trait.category)[0]}."
    else:
        way_out = "Put it on another item."
    name = trait.title if trait.repeatable else trait.name
    return f"You already have {name}{_where(hero, holder, 'on')}. {way_out}"


@edit
def take_trait(
    hero: Hero,
    trait: Trait,
    holder: Holder = "self",
    *,
    choice: str = "",
    free: bool = False,
    found: bool = False,
    power: bool = False,
    answers: Mapping[str, str] | None = None,
    on: date | None = None,
) -> Outcome[Hero]:
    """Buy a trait. A `free` one stays off the ladder; one `found` on an item in play climbs it."""
    owned = OwnedTrait.of(trait, choice, free)
    if power:
        owned = owned.but(power=True, free=True)
    if repeats(owned, hero.traits_on(holder)):
        return Refusal(_second_copy(hero, holder, owned))
    if found and hero.phase == "building":
        return Refusal("Things are found once play has begun. Buy it, or begin play first.")
    after = with_traits(hero, holder, (*hero.traits_on(holder), owned))
    if answers:
        after = answered(after, holder, len(hero.traits_on(holder)), answers)
    name = public_name(hero, holder, owned)
    if power and isinstance(holder, int):
        item = after.items[holder].but(magic=True)
        after = after.but(items=replaced(after.items, holder, item))
        return settle(hero, after, f"Gave {item.name} {name} as its power", on, "note")
    if found:
        label = f"Found {name}{_where(hero, holder, 'on')}"
        return settle(hero, after, label, on, "found", agreed=Price())
    if free:
        return settle(hero, after, f"Gained {name}{_where(hero, holder, 'on')}, free", on)
    verb = "Added" if hero.kind == "monster" else "Bought"
    return settle(hero, after, f"{verb} {name}{_where(hero, holder, 'for')}", on)


def next_price(hero: Hero, category: Category, holder: Holder = "self") -> tuple[Price, bool]:
    """The price of one more trait in a category, and whether it can be afforded."""
    outcome = take_trait(hero, Trait(name="?", category=category, repeatable=True), holder)
    return quote(hero, outcome) or Price(), isinstance(outcome, Done)


def _give_up(
    hero: Hero, after: Hero, holder: Holder, what: str, refund: int | None, on: date | None
) -> Outcome[Hero]:
    if hero.phase == "building" or hero.kind == "monster":
        return settle(hero, after, f"Removed {what}", on, insist=True)
    listed_price = Price.between(hero, after)
    if refund is None:
        refund = max(-listed_price.xp, 0) if holder == "self" and refunds_in_full(hero) else 0
    if holder == "self":
        most, unit, agreed = -listed_price.xp, "XP", Price(-refund, max(listed_price.treasure, 0))
    else:
        most, unit, agreed = -listed_price.treasure, "Treasure", Price(treasure=-refund)
    return refund_refused(refund, most, unit) or settle(
        hero, after, f"Gave up {what}", on, "retrained", agreed=agreed, insist=True
    )


@edit
def drop_trait(
    hero: Hero,
    index: int,
    holder: Holder = "self",
    *,
    refund: int | None = None,
    on: date | None = None,
) -> Outcome[Hero]:
    """Remove a trait: for its full price while building, and for `refund` in play."""
    traits = hero.traits_on(holder)
    trait = at(traits, index)
    after = with_traits(hero, holder, without(traits, index))
    what = public_name(hero, holder, trait) + _where(hero, holder, "from")
    outcome = _give_up(hero, after, holder, what, refund, on)
    left = [minion.name for minion in hero.minions if fold(minion.granted_by) == fold(trait.name)]
    if left:
        return warned(outcome, f"{listed(left)} stays on the sheet until you dismiss the minion.")
    return outcome


@edit
def upgrade_trait(hero: Hero, index: int, effect: str, *, on: date | None = None) -> Outcome[Hero]:
    trait = at(hero.traits, index)
    after = hero.with_trait("self", index, trait.but(upgrades=(*trait.upgrades, effect)))
    return settle(hero, after, f"Upgraded {trait.title}", on)


@edit
def reword_upgrade(hero: Hero, index: int, upgrade: int, effect: str) -> Outcome[Hero]:
    trait = at(hero.traits, index)
    reworded = trait.but(upgrades=replaced(trait.upgrades, upgrade, effect))
    return checked(hero, hero.with_trait("self", index, reworded), f"Reworded {trait.title}")


@edit
def drop_upgrade(
    hero: Hero, index: int, upgrade: int, *, refund: int | None = None, on: date | None = None
) -> Outcome[Hero]:
    trait = at(hero.traits, index)
    after = hero.with_trait("self", index, trait.but(upgrades=without(trait.upgrades, upgrade)))
    return _give_up(hero, after, "self", f"an upgrade of {trait.title}", refund, on)
