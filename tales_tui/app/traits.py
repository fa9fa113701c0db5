"""Looking traits up in the Tavern Tales catalogue, with or without a sheet."""

from typing import NamedTuple

from tales_tui.app.workspace import Workspace
from tales_tui.core.model import Character
from tales_tui.core.refs import position
from tales_tui.core.typed import Mistyped, one_of
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.offers import pricer
from tales_tui.tavern.traits import CATEGORIES

__all__ = ["CATEGORIES", "Found", "find_traits", "theme_blurbs"]


class Found(NamedTuple):
    name: str
    theme: str
    category: str
    summary: str
    why: str
    """The keywords by which it matches."""
    price: str = ""


def find_traits(
    workspace: Workspace,
    query: str,
    theme: str = "",
    category: str = "",
    *,
    items: bool = False,
    buyer: Character | None = None,
    affordable: bool = False,
    like: str = "",
) -> list[Found]:
    """Best match first. Raises `Mistyped`."""
    holder: Holder = "body" if items else "self"
    listing = catalogue(workspace.around.folder.library).listing(holder)
    if theme and not listing.themes:
        raise Mistyped("Item traits have no themes. Use --category.")
    traits = listing.search(query, theme and one_of(theme, listing.themes), category)
    if like:
        model = listing.find(like) or [*listing][position(like, listing.names, "trait")]
        wanted = {id(trait) for trait in traits}
        traits = [trait for trait in listing.like(model) if id(trait) in wanted]
    found = [
        Found(trait.name, trait.theme, trait.category, trait.summary, listing.why(query, trait))
        for trait in traits
    ]
    if buyer is None:
        return found
    if not isinstance(buyer, Hero):
        raise Mistyped(f"{buyer.name} is not a Tavern Tales character, and buys no traits.")
    offers = zip(found, map(pricer(buyer, holder), traits), strict=True)
    return [
        f._replace(price=offer.aside) for f, offer in offers if not (affordable and offer.refusal)
    ]


def theme_blurbs(workspace: Workspace) -> dict[str, str]:
    listing = catalogue(workspace.around.folder.library).traits
    return {theme: listing.blurb(theme) for theme in listing.themes}
