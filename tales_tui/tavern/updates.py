"""The trackers and choices that a trait has gained since a sheet copied it in format 1."""

from collections.abc import Iterator
from typing import NamedTuple

from tales_tui.core.model import holds_newer, in_first_format
from tales_tui.tavern.catalogue import Catalogue
from tales_tui.tavern.minions import as_heroes
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.traits import OwnedTrait, Trait, definition


class Update(NamedTuple):
    holder: Holder
    position: int
    trait: Trait
    """The sheet's own copy, with what it lacked."""


def gained(owned: OwnedTrait, listed: Trait | None) -> Trait | None:
    """The copy with the listed trait's newer parts. Its owner's own words and numbers stay."""
    if listed is None or holds_newer(own := definition(owned)):
        return None
    listed = definition(listed)
    # A trait that has come to bring minions has gained their contract with that.
    then = in_first_format(listed).effects.but(contract=own.effects.contract)
    if not holds_newer(listed) or then != own.effects:
        return None
    effects = listed.effects.but(contract=own.effects.contract or listed.effects.contract)
    return own.but(effects=effects, questions=listed.questions)


def updates(hero: Hero, known: Catalogue) -> Iterator[Update]:
    for holder, index, owned in hero.working():
        if trait := gained(owned, known.listing_for(holder, owned).find(owned.name)):
            yield Update(holder, index, trait)


def all_updates(hero: Hero, known: Catalogue) -> list[str]:
    """The traits' names, the minions' among them."""
    sheets = (hero, *as_heroes(hero))
    return [*{update.trait.name: None for sheet in sheets for update in updates(sheet, known)}]
