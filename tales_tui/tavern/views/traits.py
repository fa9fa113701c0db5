"""The Traits tab."""

from tales_tui.core.actions import Context
from tales_tui.core.cells import Hint, Span, muted
from tales_tui.core.offers import Link, Offer, Offers, refused
from tales_tui.core.refs import Ref
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.tavern.catalogue import Listing, catalogue
from tales_tui.tavern.model import Hero
from tales_tui.tavern.prices import ladder, rungs
from tales_tui.tavern.traits import CATEGORIES
from tales_tui.tavern.views.owned import owned_name, owned_offers, trait_detail, trait_refs
from tales_tui.tavern.views.shop import Shop

_HELP = """
    Traits are what make your hero special. Most heroes start with at least two.

    Press {search} and say what you imagine, in your own words: "talk to ghosts", "pirate". Press
    {theme} to browse by theme, {like} for traits like the selected one, and {plan} to put one on a
    plan for later.

    Combat, Exploration, Interaction and General traits each climb their own ladder: the first in a
    category costs 1 XP, the second 2, and so on. A theme only groups traits, and never changes a
    price. A cross marks what you can't afford yet.

    A trait is owned once, unless it takes a subject. An upgrade, agreed with your GM, is priced as
    one more trait of its category. A free trait, granted or temporary, costs nothing and raises no
    later price.

    While you build, removing a trait returns the top rung of its ladder. In play it returns what
    your GM allows.

    Your sheet keeps its own copy of each trait. One that differs from the catalogue's is marked,
    and changes only if you ask. The summaries are paraphrases: the rulebook decides.
"""
Key = tuple[Ref, int | None]
"""A trait, and perhaps which of its upgrades."""


def view(hero: Hero, context: Context, query: Query) -> View:
    listing = catalogue(context.library).traits
    shop = Shop(hero, "self", listing, query)
    yours = RowList(
        "Yours",
        _rows(hero, listing),
        lambda key: _detail(hero, listing, key),
        lambda key: _offers(hero, listing, key),
    )
    not_owned = refused("Select a trait that you own first.")
    offers: Offers = {
        "add": Link("search"),
        "theme": shop.themes,
        "remove": not_owned,
        "more": not_owned,
        "like": refused("Select a trait first."),
    }
    if shop.like or shop.theme:
        offers = {**offers, "all": Link("show", {"like": None, "theme": ""})}
    return shop.view(_HELP, yours, offers)


def _rows(hero: Hero, listing: Listing) -> list[ListRow]:
    rows, climbed = [], rungs(hero.traits)
    named = [*zip(trait_refs(hero, "self"), hero.traits, strict=True)]
    for category in CATEGORIES:
        held = [(ref, trait) for ref, trait in named if trait.category == category]
        if held:
            unpriced = hero.kind == "monster" and hero.xp_total is None
            paid = "" if unpriced else f"{ladder(climbed[category])} XP"
            rows.append(ListRow(None, (category.title(), paid), "accent"))
        for ref, trait in held:
            name = owned_name(trait, listing)
            rows.append(ListRow((ref, None), [[*name, muted(" free")] if trait.free else name]))
            rows += [
                ListRow((ref, n), [Span(effect or "upgrade", mark="add")], "muted", indent=1)
                for n, effect in enumerate(trait.upgrades)
            ]
    empty = ("None yet.", Hint("Press {search} to search."))
    return rows or [ListRow(None, [cell], "muted") for cell in empty]


def _detail(hero: Hero, listing: Listing, key: Key | None) -> Detail:
    if key is None:
        how = "Press {search} to search, or {browse} to browse, then {choose} to buy."
        return Detail("No traits", [Hint(how)])
    ref, upgrade = key
    trait = hero.traits[trait_refs(hero, "self").index(ref)]
    if upgrade is None:
        return trait_detail(trait, listing, hero)
    return Detail(f"An upgrade of {trait.title}", [trait.upgrades[upgrade]])


def _offers(hero: Hero, listing: Listing, key: Key | None) -> Offers:
    if key is None:
        return {"choose": Link("search")}
    ref, upgrade = key
    offers = owned_offers(hero, "self", trait_refs(hero, "self").index(ref), listing)
    if upgrade is None:
        return offers
    which = {"trait": ref, "upgrade": upgrade + 1}
    return {
        **offers,
        "choose": Offer("reword-upgrade", which),
        "remove": Offer("drop-upgrade", which),
    }
