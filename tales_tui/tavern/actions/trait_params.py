"""What the actions on traits ask for, and reading the answers."""

from collections.abc import Mapping, Sequence
from typing import Any

from tales_tui.core.actions import Context
from tales_tui.core.names import candidates, matching
from tales_tui.core.params import Param, choice, flag, number, read, ref, text
from tales_tui.core.text import did_you_mean, split_choice
from tales_tui.core.typed import Mistyped, NotThere, quoted
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.choices import answers_of, parts, questions
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.offers import holder_at, holder_names
from tales_tui.tavern.traits import OwnedTrait, Question, Trait


def _owned(hero: Hero, context: Context, args: Mapping[str, Any]) -> list[str]:
    return [trait.title for trait in hero.traits_on(holder_at(hero, args.get("item")))]


def _listed(hero: Hero, context: Context, args: Mapping[str, Any]) -> list[str]:
    return [t.name for t in catalogue(context.library).listing(holder_at(hero, args.get("item")))]


HOLDER = ref("item", "Item", lambda hero, *_: holder_names(hero), "One of your items, or Body.")
ITEM = ref("item", "Item", lambda hero, *_: [i.name for i in hero.items], "One of your items.")
ON_ITEM = HOLDER.but(positional=False, required=False, help="For an item trait: its item, or Body.")
OWNED = ref("trait", "Trait", _owned, "A trait on the sheet.")
LISTED = text("trait", "Trait", "Its name. Search with: tales traits", among=_listed).main()
POWER = LISTED.but(among=lambda hero, context, args: _listed(hero, context, {}))
CHOICE = text(
    "choice",
    "Choice",
    'Its subject or style, if it asks. Name each of several: "Deity: Ra; Foes: demons".',
)
FREE = flag("free", "How", "It is a gift or temporary: no price.", "Bought", "Free or temporary")
FOUND = flag("found", "How", "In play: it came with the item.", "Bought", "Found with the item")
REFUND = number("refund", "Refund", "In play: what your GM gives back.", blank=None)


def _field(question: Question, start: str, may_wait: bool) -> Param:
    if not question.options:
        hint = "Or leave it open, to agree with your GM" if may_wait else ""
        return CHOICE.but(label=question.name, default=start, hint=hint)
    options = {option: option for option in question.options}
    options |= {"": "Leave it open"} if may_wait else {}
    return choice("choice", question.name, options, default=start)


def choice_fields(hero: Hero, trait: OwnedTrait) -> list[Param]:
    """One for each of its choices, starting with the answer so far."""
    asked, so_far = questions(trait), answers_of(hero, trait)
    fields = [_field(q, so_far[q.name], q in trait.questions) for q in asked]
    return [field.but(part=field.label) for field in fields] if fields[1:] else fields


def chosen(trait: Trait, typed: str, context: Context) -> tuple[str | None, dict[str, str]]:
    """The choice in its title if that was given, and its other answers. Raises `Mistyped`."""
    asked = {question.name: question for question in questions(trait)}
    if not asked:
        if typed.strip():
            raise Mistyped(f"{trait.name} has no choice to make. Leave it out.")
        return "", {}
    first, others = None, {}
    for name, said in parts(typed, [*asked]).items():
        own = asked[name] not in trait.questions
        said = trait.spell_choice(said) if own else said
        said = said and read(_field(asked[name], "", False), said, context.today)
        if own:
            first = said
        else:
            others[name] = said
    return first, others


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


def all_traits(hero: Hero) -> list[OwnedTrait]:
    return [trait for holder in hero.holders() for trait in hero.traits_on(holder)]


def owned_at(hero: Hero, trait: int, item: int | None) -> OwnedTrait:
    """The trait that `OWNED` and `ON_ITEM` name."""
    return hero.traits_on(holder_at(hero, item))[trait]
