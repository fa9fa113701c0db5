"""The copies that a sheet and its minions hold of a pack's traits."""

from collections.abc import Iterator
from datetime import date

from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.tuples import memo
from tales_tui.tavern.catalogue import Catalogue, TraitPack, catalogue
from tales_tui.tavern.edits.rewriting import rewrite_trait
from tales_tui.tavern.homebrew.entries import all_in
from tales_tui.tavern.minions import as_heroes, put_back
from tales_tui.tavern.model import Hero, Holder


@memo
def _index(pack: TraitPack) -> tuple[Catalogue, dict[int, int]]:
    return Catalogue([pack]), {id(trait): n for n, trait in enumerate(all_in(pack))}


def _copies(pack: TraitPack, hero: Hero) -> Iterator[tuple[Holder, int, int]]:
    """Where each copy that differs is, and which of the pack's entries it is a copy of."""
    known, positions = _index(pack)
    for holder in hero.holders():
        for index, owned in enumerate(hero.traits_on(holder)):
            if newer := known.listing_for(holder, owned).newer(owned):
                ours = catalogue().listing_for(holder, owned).find(owned.name)
                if ours is None or ours.name == newer.name:  # an alias never captures ours
                    yield holder, index, positions[id(newer)]


def older(pack: TraitPack, hero: Hero) -> set[int]:
    return {entry for each in (hero, *as_heroes(hero)) for *_, entry in _copies(pack, each)}


def updated(pack: TraitPack, hero: Hero, entries: set[int], on: date) -> Outcome[Hero]:
    for holder, index, entry in [*_copies(pack, hero)]:
        if entry in entries:
            new = all_in(pack)[entry]
            label = f"Updated {new.name} to the pack's version"
            done = rewrite_trait(hero, index, new, holder, label=label, on=on)
            if isinstance(done, Refusal):
                return Refusal(f"{new.name} can't be updated. {done.reason}")
            hero = done.value
    for index, minion in enumerate(hero.minions):
        before = as_heroes(hero)[index]
        if isinstance(own := updated(pack, before, entries, on), Refusal):
            return Refusal(f"{minion.name}'s {own.reason}")
        hero = hero if own.value is before else put_back(hero, index, own.value)
    return Done(hero, "")
