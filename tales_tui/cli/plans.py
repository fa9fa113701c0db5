"""`tales plan` and `tales compare`."""

import click

from tales_tui.app.comparing import compared
from tales_tui.app.workspace import Workspace
from tales_tui.cli.common import echo, echo_json, folder_option, sheet_argument
from tales_tui.core.side_by_side import Pair
from tales_tui.core.text import listed


def _echo_pairs(found: dict[str, list[Pair]], first: str, second: str, everything: bool) -> None:
    """In sentences and not columns, so that it reads aloud and pastes into a post."""
    for title, pairs in found.items():
        shown = [pair for pair in pairs if everything or pair.first != pair.second]
        if shown and title:
            echo(title, bold=True)
        for label, ours, theirs in shown:
            ours, theirs = ("none" if value == "-" else value for value in (ours, theirs))
            echo(
                f"  {label}: "
                + (f"both {ours}" if ours == theirs else f"{first} {ours}; {second} {theirs}")
            )


@click.command(short_help="Print a plan's steps, their prices and the XP still to earn.")
@sheet_argument("sheet")
@click.argument("name", required=False)
@click.option("--versus", metavar="PLAN", help="Set it against this plan, not the hero now.")
@click.option("--json", "as_json", is_flag=True, help="Print the steps and xp_short.")
@folder_option
def plan(
    workspace: Workspace, sheet: str, name: str | None, versus: str | None, as_json: bool
) -> None:
    """Print the sheet's first plan, or the one with this NAME, and what it would change.

    \b
    Examples:
      tales do ione raise finesse --plan
      tales plan ione
      tales plan ione duelist --versus diplomat
    """
    from tales_tui.app.planning import forecast, plan_names

    session = workspace.open(workspace.find_sheet(sheet))
    found, names = forecast(session, name), plan_names(session)
    other = None if versus is None else forecast(session, versus)
    if as_json:
        echo_json({**found.as_json(), "plans": names})
        return
    echo(f"{session.character.name}: {found.name or 'no plan yet'}", bold=True)
    for number, step in enumerate(found.steps, 1):
        reach = f"{step.short} to earn first" if step.short else "within reach now"
        fate = f"does not apply now. {step.problem}" if step.problem else f"{step.price}, {reach}."
        echo(f"{number}. {step.text}: {fate}")
    if found.steps:
        echo(f"Still to earn: {found.steps[-1].short or 'nothing'}.")
    else:
        echo("To plan a purchase, add --plan to its `tales do` command.")
    if others := [each for each in names if each != found.name]:
        echo(f"Other plans: {listed(others)}.")
    labels = (other.name, found.name) if other else ("now", "as planned")
    _echo_pairs(compared(other.hero if other else session.character, found.hero), *labels, False)


@click.command(short_help="Set two characters side by side.")
@sheet_argument("first")
@sheet_argument("second")
@click.option("--json", "as_json", is_flag=True, help="Print a list, an object for each line.")
@folder_option
def compare(workspace: Workspace, first: str, second: str, as_json: bool) -> None:
    """Set the stats, odds, traits and items of two characters of one game side by side.

    \b
    Example:
      tales compare ione maud
    """
    ours, theirs = workspace.character(first), workspace.character(second)
    found = compared(ours, theirs)
    if as_json:
        echo_json(
            [{"section": title, **pair._asdict()} for title in found for pair in found[title]]
        )
    else:
        names = (ours.name, theirs.name) if ours.name != theirs.name else ("first", "second")
        _echo_pairs(found, *names, True)
