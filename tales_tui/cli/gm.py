"""The GM's commands: `tales award`, `tales party` and `tales diff`."""

import sys
from datetime import date

import click

from tales_tui.cli.common import (
    NUMBER,
    Failure,
    accepted,
    echo,
    folder_option,
    open_sheet,
    read_sheets,
    sheet_argument,
    warn,
)
from tales_tui.core.edits import errors
from tales_tui.core.errors import Unreadable
from tales_tui.core.typed import calendar_day
from tales_tui.formats import text
from tales_tui.games import game_of
from tales_tui.storage.awards import pay_awards, plan_awards
from tales_tui.storage.folder import Folder


@click.command(short_help="Add a ledger entry to each sheet.")
@sheet_argument("sheets", nargs=-1, required=True)
@click.option("--xp", type=NUMBER, default=0, help="Tavern Tales.")
@click.option("--treasure", type=NUMBER, default=0, help="Tavern Tales.")
@click.option("--gems", type=NUMBER, default=0, help="Tales & Tails.")
@click.option("--shards", type=NUMBER, default=0, help="Tales & Tails.")
@click.option("--drops", type=NUMBER, default=0, help="Tales & Tails.")
@click.option("--reason", required=True, help="What it is for. It goes in the ledger.")
@click.option("--date", "day", metavar="DATE", help="Another day than today.")
@folder_option
def award(
    folder: Folder, sheets: tuple[str, ...], reason: str, day: str | None, **amounts: int
) -> None:
    """Give every SHEET the same award. All are read and checked before any is written.

    \b
    Examples:
      tales award ione tam --xp 2 --treasure 1 --reason "Sank the Gull"
      tales award moss --shards 3 --reason "Found the lost lamb"
    """
    if not any(amounts.values()):
        raise click.UsageError("Give an amount: --xp or --treasure; --gems, --shards or --drops.")
    opened = (open_sheet(sheet, folder) for sheet in sheets)
    documents = {document.path.resolve(): document for document in opened}.values()
    on = calendar_day(day) if day else date.today()
    plan = accepted(plan_awards(documents, amounts, reason, on)).value
    warn(*pay_awards(plan))
    for paid in plan:
        character = paid.edit.value
        balances = game_of(character).overview(character).balances
        echo(f"{character.name}: {paid.edit.label} (now {balances})")


@click.command(short_help="Print the GM's overview of the party.")
@sheet_argument("paths", nargs=-1, metavar="[PATH]...")
@folder_option
def party(folder: Folder, paths: tuple[str, ...]) -> None:
    """Print each character's stats, boxes, Conditions, balances and problems.

    \b
    Examples:
      tales party
      tales party ione tam moss
    """
    sheets = [read for _, read in read_sheets(paths, folder)]
    characters = [read for read in sheets if not isinstance(read, Unreadable)]
    for character in sorted(characters, key=lambda c: not game_of(c).overview(c).in_party):
        game = game_of(character)
        overview = game.overview(character)
        player = f", played by {character.player}" if character.player else ""
        echo(f"{character.name} ({game.title}, {overview.kind}{player})", bold=True)
        facts = [
            overview.stats,
            f"{overview.health}; {overview.balances}" if overview.in_party else "",
        ]
        facts.append(overview.boxes if overview.in_party else f"{overview.health} {overview.boxes}")
        facts.append(
            "; ".join(overview.conditions) and f"Conditions: {'; '.join(overview.conditions)}"
        )
        facts += [f"Problem: {problem.message}" for problem in errors(game.problems(character))]
        for fact in filter(None, facts):
            for line in text.wrap(fact, text.WIDTH, "  ", "    "):
                echo(line)
    if unreadable := [str(read) for read in sheets if isinstance(read, Unreadable)]:
        warn(*unreadable)
        sys.exit(2)


@click.command(short_help="Tell what changed between two sheets, and what it cost.")
@sheet_argument("old", metavar="OLD")
@sheet_argument("new", metavar="NEW")
@folder_option
def diff(folder: Folder, old: str, new: str) -> None:
    """Tell what was bought, dropped, awarded or house-ruled, ready to post for approval.

    \b
    Example:
      tales diff approved/ione.toml ione
    """
    before, after = open_sheet(old, folder).value, open_sheet(new, folder).value
    game = game_of(after)
    if before.game != after.game:
        raise Failure(
            f"{before.name} plays {game_of(before).title} and {after.name} plays {game.title}, "
            "so their sheets can't be compared."
        )
    changes = game.changes(before, after)
    echo(f"{after.name}: {'changes' if changes else 'no changes'}", bold=True)
    for change in changes:
        echo(f"- {change}")
    broken = errors(game.problems(after))
    for problem in broken:
        echo(f"Problem: {problem.message}")
    if changes and not broken:
        echo("The sheet is legal.")
