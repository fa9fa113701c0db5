"""`tales traits`."""

import click

from tales_tui.cli.common import (
    Failure,
    LooseChoice,
    echo,
    echo_json,
    folder_option,
    open_sheet,
    warn,
)
from tales_tui.core.typed import one_of
from tales_tui.formats import text
from tales_tui.storage.folder import Folder
from tales_tui.tavern.traits import CATEGORIES


@click.command(short_help="Search the Tavern Tales trait catalogue.")
@click.argument("query", nargs=-1, metavar="[QUERY]")
@click.option("--theme", default="", metavar="T", help="Only this theme.")
@click.option("--category", type=LooseChoice(CATEGORIES), help="Only this category.")
@click.option("--items", is_flag=True, help="Item traits instead.")
@click.option(
    "--for", "sheet", metavar="SHEET", help="Show what each would cost this character now."
)
@click.option("--affordable", is_flag=True, help="With --for: only what can be bought.")
@click.option("--json", "as_json", is_flag=True, help="Print a list of objects.")
@folder_option
def traits(
    folder: Folder,
    query: tuple[str, ...],
    theme: str,
    category: str | None,
    items: bool,
    sheet: str | None,
    affordable: bool,
    as_json: bool,
) -> None:
    """Search names, themes and summaries, with the folder's packs. Typos are forgiven.

    \b
    Examples:
      tales traits poison
      tales traits --theme Thievery --category combat
      tales traits --for "Captain Ione" --affordable
      tales traits --items
    """
    from tales_tui.tavern.catalogue import catalogue
    from tales_tui.tavern.model import Hero, Holder
    from tales_tui.tavern.offers import pricer

    if affordable and not sheet:
        raise click.UsageError("--affordable needs --for SHEET, to know what there is to spend.")
    warn(*folder.library.faults)
    holder: Holder = "body" if items else "self"
    listing = catalogue(folder.library).listing(holder)
    if theme and not listing.themes:
        raise click.UsageError("Item traits have no themes. Use --category.")
    found = listing.search(" ".join(query), theme and one_of(theme, listing.themes), category or "")
    prices = {}
    if sheet:
        hero = open_sheet(sheet, folder).value
        if not isinstance(hero, Hero):
            raise Failure(f"{hero.name} is not a Tavern Tales character, and buys no traits.")
        offered = [o for o in map(pricer(hero, holder), found) if o.available or not affordable]
        found, prices = [o.trait for o in offered], {o.trait.name: o.tag for o in offered}
    if as_json:
        keys = ("name", "theme", "category", "summary")
        echo_json([{key: getattr(trait, key) for key in keys} for trait in found])
        return
    for trait in found:
        facts = (trait.theme, trait.category.title(), prices.get(trait.name))
        echo(f"{trait.name} ({', '.join(dict.fromkeys(filter(None, facts)))})", bold=True)
        for line in text.wrap(trait.summary, text.WIDTH, "    ", "    "):
            echo(line)
    if not found:
        warn("No trait matches. Try fewer words, or no filter.")
