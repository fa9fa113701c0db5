"""The traits that fit a hero's concept, while there is XP to build with."""

from functools import lru_cache

from tales_tui.tavern.listing import Listing
from tales_tui.tavern.model import Hero
from tales_tui.tavern.prices import tally
from tales_tui.tavern.rules import Rules
from tales_tui.tavern.traits import Trait


def wants_suggestions(hero: Hero) -> bool:
    building = hero.kind == "hero" and hero.phase == "building"
    return building and bool(hero.concept) and tally(hero).xp_left > 0


def suggestions(hero: Hero, listing: Listing) -> list[Trait]:
    return _fitting(hero.concept, listing, hero.rules) if wants_suggestions(hero) else []


@lru_cache(maxsize=64)  # a server has a concept for each player
def _fitting(concept: str, listing: Listing, rules: Rules) -> list[Trait]:
    from tales_tui.tavern.concept import fitting  # it loads the search engine

    return fitting(concept, listing, rules, 12)
