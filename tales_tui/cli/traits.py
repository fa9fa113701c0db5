"""`tales traits`."""

import click

from tales_tui.app.traits import CATEGORIES, find_traits, theme_blurbs
from tales_tui.app.workspace import Workspace
from tales_tui.cli.common import (
    LooseChoice,
    echo,
    echo_json,
    folder_option,
    warn,
)
from tales_tui.formats import text


@click.command(short_help="Search the Tavern Tales trait catalogue.")
@click.argument("query", nargs=-1, metavar="[QUERY]")
@click.option("--theme", default="", metavar="T", help="Only this theme.")
@click.option("--category", type=LooseChoice(CATEGORIES), help="Only this category.")
@click.option("--like", default="", metavar="TRAIT", help="Only traits like this one.")
@click.option("--themes", is_flag=True, help="List the themes instead, each with a line about it.")
@click.option("--items", is_flag=True, help="Item traits instead.")
@click.option(
    "--for", "sheet", metavar="SHEET", help="Show what each would cost this character now."
)
@click.option("--affordable", is_flag=True, help="With --for: only what can be bought.")
@click.option("--json", "as_json", is_flag=True, help="Print a list of objects.")
@folder_option
def traits(
    workspace: Workspace,
    query: tuple[str, ...],
    theme: str,
    category: str | None,
    like: str,
    themes: bool,
    items: bool,
    sheet: str | None,
    affordable: bool,
    as_json: bool,
) -> None:
    """Say what you imagine, in your own words. The best match comes first, and typos are forgiven.

    \b
    Examples:
      tales traits talk to ghosts
      tales traits --like Tumble
      tales traits --theme Thievery --category combat
      tales traits --for "Captain Ione" --affordable
      tales traits --items
    """
    if affordable and not sheet:
        raise click.UsageError("--affordable needs --for SHEET, to know what there is to spend.")
    warn(*workspace.faults())
    if themes:
        blurbs = theme_blurbs(workspace)
        if as_json:
            echo_json([{"theme": theme, "blurb": blurb} for theme, blurb in blurbs.items()])
        else:
            echo(
                "\n".join(f"{theme}: {blurb}".removesuffix(": ") for theme, blurb in blurbs.items())
            )
        return
    buyer = workspace.character(sheet) if sheet else None
    found = find_traits(
        workspace,
        " ".join(query),
        theme,
        category or "",
        items=items,
        buyer=buyer,
        affordable=affordable,
        like=like,
    )
    if as_json:
        keys = ("name", "theme", "category", "summary")
        echo_json([{key: getattr(trait, key) for key in keys} for trait in found])
        return
    for trait in found:
        facts = (trait.theme, trait.category.title(), trait.price)
        echo(f"{trait.name} ({', '.join(dict.fromkeys(filter(None, facts)))})", bold=True)
        for line in text.wrap(trait.summary, text.WIDTH, "    ", "    "):
            echo(line)
        if trait.why:
            echo(f"    Matches: {trait.why}")
    if not found:
        warn("No trait matches. Try fewer words, or no filter.")
