"""Advice on where a sheet differs from its folder's campaign and packs."""

from collections.abc import Iterator

from tales_tui.core.edits import errors
from tales_tui.core.library import Library
from tales_tui.tavern import checks
from tales_tui.tavern.campaign import house_rules
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.model import Hero
from tales_tui.tavern.prices import Price
from tales_tui.tavern.traits import definition
from tales_tui.tavern.updates import gained


def differences(hero: Hero, library: Library) -> Iterator[str]:
    if library.campaign is not None and hero.kind != "monster":
        for name, here, there in hero.rules.differences(house_rules(library)):
            yield f"{name}: {here} on this sheet, {there} in the campaign."
    for holder in hero.holders():
        for trait in hero.traits_on(holder):
            newer = catalogue(library).listing_for(holder, trait).newer(trait)
            if newer and gained(trait, newer) == definition(newer):
                yield f"{trait.name} has gained trackers or choices. To add them: accept-trackers."
            elif newer:
                how = "differs from"
                if newer.category != trait.category:
                    how = f"is {trait.category.title()} here but {newer.category.title()} in"
                yield f"{trait.name} {how} the catalogue's version. The sheet keeps its own."


def effects(before: Hero, after: Hero) -> Iterator[str]:
    was_legal, is_legal = (not errors(checks.problems(hero)) for hero in (before, after))
    if was_legal != is_legal:
        yield f"Would become {'legal' if is_legal else 'illegal'}."
    price = Price.between(before, after)
    for amount, unit in ((price.xp, "XP"), (price.treasure, "Treasure")):
        if amount:
            yield f"Would {'lose' if amount > 0 else 'gain'} {abs(amount)} {unit}."
    for name, old, new in before.rules.differences(after.rules):
        yield f"{name} would go from {old} to {new}."
