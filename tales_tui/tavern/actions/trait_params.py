"""What the actions on traits ask for, and reading the answers."""

from collections.abc import Mapping, Sequence
from typing import Any

from tales_tui.core.actions import Context
from tales_tui.core.names import candidates, matching
from tales_tui.core.params import Param, choice, flag, number, prose, read, ref, text, titled
from tales_tui.core.text import did_you_mean, split_choice
from tales_tui.core.typed import Mistyped, NotThere, quoted
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.offers import holder_at, holder_names
from tales_tui.tavern.traits import CATEGORIES, ITEM_CATEGORIES, Defense, Trait


def _owned(hero: Hero, context: Context, args: Mapping[str, Any]) -> list[str]:
    return [trait.title for trait in hero.traits_on(holder_at(hero, args.get("item")))]


def _listed(hero: Hero, context: Context, args: Mapping[str, Any]) -> list[str]:
    return [t.name for t in catalogue(context.library).listing(holder_at(hero, args.get("item")))]


HOLDER = ref("item", "Item", lambda hero, *_: holder_names(hero), "One of your items, or Body.")
ON_ITEM = HOLDER.but(positional=False, required=False, help="For an item trait: its item, or Body.")
OWNED = ref("trait", "Trait", _owned, "A trait on the sheet.")
LISTED = text("trait", "Trait", "Its name. Search with: tales traits", among=_listed).main()
CHOICE = text("choice", "Choice", "Its subject or style, if the trait asks for one.")
FREE = flag("free", "How", "It is a gift or temporary: no price.", "Bought", "Free or temporary")
FOUND = flag("found", "How", "In play: it came with the item.", "Bought", "Found with the item")
REFUND = number("refund", "Refund", "In play: what your GM gives back.")

NAME = text("name", "Name", "What it is called.")
CATEGORY = choice("category", "Category", titled(CATEGORIES), "The ladder that prices it.")
SUMMARY = prose("summary", "What it does", "What it does, in your own words.", lines=4)
BOXES = number("boxes", "Defense boxes", "How many defense boxes it gives.", least=0)


def categories(holder: Holder) -> Param:
    return CATEGORY if holder == "self" else CATEGORY.but(choices=titled(ITEM_CATEGORIES))


def wording_fields(trait: Trait, name: str, holder: Holder) -> list[Param]:
    defense = trait.effects.defense
    return [
        NAME.but(default=name),
        categories(holder).but(default=trait.category),
        SUMMARY.but(default=trait.summary),
        BOXES.but(default=defense.boxes if defense else 0),
    ]


def reworded(trait: Trait, boxes: int | None = None, **wording: str) -> Trait:
    trait = trait.but(**wording)
    if boxes is None:
        return trait
    defense = trait.effects.defense or Defense(name=trait.name)
    return trait.but(effects=trait.effects.but(defense=defense.but(boxes=boxes) if boxes else None))


def choice_fields(trait: Trait, start: str) -> list[Param]:
    if trait.choices:
        options = {option: option for option in trait.choices}
        return [choice("choice", trait.asks or "Choice", options, default=start)]
    return [CHOICE.but(label=trait.asks, default=start)] if trait.asks else []


def chosen(trait: Trait, typed: str, context: Context) -> str:
    """The choice as the trait spells it. Raises `Mistyped`."""
    fields = choice_fields(trait, "")
    if not typed.strip():
        return ""
    if not fields:
        raise Mistyped(f"{trait.name} has no choice to make. Leave it out.")
    spelled: str = read(fields[0], trait.spell_choice(typed), context.today)
    return spelled


def _spellings(trait: Trait) -> Sequence[str]:
    return trait.name, *trait.aliases


def from_catalogue(typed: str, holder: Holder, context: Context) -> tuple[Trait, str]:
    """The trait, and its choice if that was typed too, as in 'Melee (Light)'."""
    known = catalogue(context.library)
    listing = known.listing(holder)
    if trait := listing.find(typed):
        return trait, ""
    name, option = split_choice(typed)
    if other := None if listing.find(name) else known.listing(_other(holder)).find(name):
        if holder == "self":
            raise NotThere(f"{other.name} is an item trait. Buy it for an item, with Treasure.")
        raise NotThere(f"{other.name} is not an item trait. Buy it for yourself, with XP.")
    found = matching(name, listing, _spellings, inside=False)
    if len(found) > 1:
        raise Mistyped(f"{quoted(name)} could be {candidates(t.name for t in found)}. Say which.")
    if not found:
        hint = did_you_mean(name, (trait.name for trait in listing))
        way_out = hint or " Search for what you mean, or write a trait of your own."
        raise Mistyped(f"{quoted(name)} is not in the catalogue.{way_out}")
    return found[0], option


def _other(holder: Holder) -> Holder:
    return "body" if holder == "self" else "self"
