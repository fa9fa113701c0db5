"""Taking, upgrading, rewriting and giving up traits, on a hero, an item or the body."""

from collections.abc import Mapping, Sequence
from datetime import date

from tales_tui.core.edits import Done, Outcome, Refusal, edit, unchanged
from tales_tui.core.text import fold, listed
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tavern.checks import repeats
from tales_tui.tavern.choices import answered
from tales_tui.tavern.edits.minions import as_forms
from tales_tui.tavern.edits.settling import checked, settle
from tales_tui.tavern.edits.stats import refund_refused
from tales_tui.tavern.marking import renamed_in_lists
from tales_tui.tavern.minions import granted
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.prices import Price, free_body_traits, quote, refunds_in_full
from tales_tui.tavern.trackers import declared, listed_by, with_marks_kept
from tales_tui.tavern.traits import Category, OwnedTrait, Trait, definition


def _where(hero: Hero, holder: Holder, word: str) -> str:
    if holder == "self":
        return ""
    return f" {word} {'the body' if holder == 'body' else hero.holder_name(holder)}"


def _named(hero: Hero, holder: Holder, trait: OwnedTrait) -> str:
    """The ledger is printed, so it must not tell what an unidentified item does."""
    hidden = isinstance(holder, int) and not at(hero.items, holder).identified
    return "a hidden trait" if hidden else trait.title


def without_stray(hero: Hero) -> Hero:
    """Without the shared answers and marks that no trait asks for any more."""
    if not (hero.answers or hero.play.marks):
        return hero
    owned = [trait for holder in hero.holders() for trait in hero.traits_on(holder)]
    asked = {fold(q.name) for trait in owned for q in trait.questions if q.shared}
    kept = {fold(t.name) for trait in owned for t in trait.effects.trackers if t.shared}
    marks = [mark for mark in hero.play.marks if fold(mark.name) in kept]
    if hero.kind == "minion" or any(minion.form for minion in hero.minions):
        marks = [*hero.play.marks]  # another shape may need them
    answers = [answer for answer in hero.answers if fold(answer.name) in asked]
    return hero.but(answers=answers, play=hero.play.but(marks=marks))


def without_borrowed(hero: Hero, names: Sequence[str]) -> Hero:
    """Without the free traits that a list lent. One that has been upgraded stays."""
    lent = {fold(name) for name in names}
    kept = tuple(t for t in hero.traits if not (t.free and fold(t.name) in lent) or t.upgrades)
    return hero if kept == hero.traits else _with_traits(hero, "self", kept)


def _with_traits(hero: Hero, holder: Holder, traits: tuple[OwnedTrait, ...]) -> Hero:
    after = without_stray(with_marks_kept(hero, hero.with_traits_on(holder, traits), holder))
    if isinstance(holder, int):
        # Plain clothes fill no slot, and clothes with a trait fill one unless the player says not.
        old, new = at(hero.items, holder), after.items[holder]
        if old.clothes and old.slots == bool(old.traits):
            new = new.but(slots=int(bool(new.traits)))
            after = after.but(items=replaced(after.items, holder, new))
    elif hero.phase == "play" and free_body_traits(after) and not free_body_traits(hero):
        after = after.but(body=tuple(trait.but(paid=True) for trait in after.body))
    return after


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
    after = _with_traits(hero, holder, (*hero.traits_on(holder), owned))
    if answers:
        after = answered(after, holder, len(hero.traits_on(holder)), answers)
    name = _named(hero, holder, owned)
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
    after = _with_traits(hero, holder, without(traits, index))
    after = without_borrowed(after, listed_by(hero, trait, "catalogue") or ())
    what = _named(hero, holder, trait) + _where(hero, holder, "from")
    outcome = _give_up(hero, after, holder, what, refund, on)
    left = [minion.name for minion in hero.minions if fold(minion.granted_by) == fold(trait.name)]
    if isinstance(outcome, Done) and left:
        warning = f"{listed(left)} stays on the sheet until you dismiss the minion."
        return Done(outcome.value, outcome.label, f"{outcome.warning} {warning}".strip())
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


@edit
def rewrite_trait(
    hero: Hero,
    index: int,
    trait: Trait,
    holder: Holder = "self",
    *,
    choice: str | None = None,
    answers: Mapping[str, str] | None = None,
    label: str = "",
    on: date | None = None,
) -> Outcome[Hero]:
    """Replace a trait's text and effects, with the player's own or the catalogue's."""
    traits = hero.traits_on(holder)
    old = at(traits, index)
    chosen = trait.spell_choice(old.choice if choice is None else choice)
    lost = {rule.name for rule, _ in declared(old)} - {rule.name for rule, _ in declared(trait)}
    marks = [mark for mark in old.marks if mark.name not in lost]
    new = old.but(**definition(trait).__dict__, choice=chosen, marks=marks)
    after = answered(
        _with_traits(hero, holder, replaced(traits, index, new)), holder, index, answers or {}
    )
    if after == hero:
        return unchanged(hero, f"{old.title} is unchanged")
    was, now = _named(hero, holder, old), _named(hero, holder, new)
    if answers and new == old:
        label = f"Chose for {now}: " + "; ".join(t or f"{q} left open" for q, t in answers.items())
    if not label or was != old.title:
        label = f"Rewrote {was}" + (f" as {now}" if now != was else "")
    minions = [
        minion.but(granted_by=new.name) if n in granted(hero, old) else minion
        for n, minion in enumerate(after.minions)
    ]
    after = renamed_in_lists(after.but(minions=minions), "traits", old.title, new.title)
    if new.effects.form and not old.effects.form:
        after = as_forms(after, granted(after, new), on)
        return settle(hero, after, label, on, "note", insist=True)
    return settle(hero, after, label, on, "note")
