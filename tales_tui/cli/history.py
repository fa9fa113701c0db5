"""`tales log` and `tales undo`."""

import sys

import click

from tales_tui.app.past import NO_CHANGES
from tales_tui.app.workspace import Workspace
from tales_tui.cli.common import (
    NUMBER,
    accepted,
    echo,
    echo_json,
    echo_table,
    folder_option,
    sheet_argument,
    warn,
)
from tales_tui.core.edits import Refusal


@click.command(short_help="List a sheet's changes, newest first.")
@sheet_argument("sheet")
@click.option("--json", "as_json", is_flag=True, help="Print a list of id, when and text.")
@folder_option
def log(workspace: Workspace, sheet: str, as_json: bool) -> None:
    """List every change to a sheet, newest first.

    \b
    Examples:
      tales log ione
      tales show ione --at 12    the sheet as change 12 left it
      tales undo ione 12         reverse change 12 alone
    """
    session = workspace.open(workspace.find_sheet(sheet), mending=True)
    past = session.past()
    changes = past.log()
    warn(str(session.unreadable or ""), *past.gaps())
    if as_json:
        echo_json([change.as_json() for change in changes])
    elif changes:
        echo_table([("ID", "When", "Change"), *(change.cells() for change in changes)])
    elif not past.gaps():
        warn(NO_CHANGES)


@click.command(short_help="Reverse a sheet's latest change, or an older one.")
@sheet_argument("sheet")
@click.argument("id", type=NUMBER, required=False, metavar="[ID]")
@folder_option
def undo(workspace: Workspace, sheet: str, id: int | None) -> None:
    """Reverse the latest change or, given an ID from `tales log`, that one alone.

    Run it again to go further back. Exits with 1, and writes nothing, if a later change or a
    rule stands in the way. A sheet that can't be read goes back to its last good version.

    \b
    Examples:
      tales undo ione
      tales undo ione 12
    """
    outcome = workspace.open(workspace.find_sheet(sheet), mending=True).do("undo", {"id": id})
    if isinstance(outcome, Refusal):
        warn(outcome.reason)
        sys.exit(2 if outcome.mistyped else 1)
    echo(accepted(outcome).label)
