"""`tales actions`."""

import click

from tales_tui.app.workspace import Workspace
from tales_tui.cli.acting import list_actions
from tales_tui.cli.common import echo, echo_json, folder_option, sheet_argument
from tales_tui.core.text import listed


@click.command(short_help="List what can be done to a sheet now.")
@sheet_argument("sheet")
@click.option("--minion", metavar="NAME", help="List them for one of the sheet's minions.")
@click.option("--json", "as_json", is_flag=True, help="Print a list, an object for each action.")
@folder_option
def actions(workspace: Workspace, sheet: str, minion: str | None, as_json: bool) -> None:
    """List the actions that `tales do` takes for this sheet, as it stands.

    \b
    Examples:
      tales actions ione
      tales actions maud --minion Bracken --json
    """
    session = workspace.open(workspace.find_sheet(sheet))
    session = session if minion is None else session.minion(minion)
    if as_json:
        echo_json([action.as_json() for action in session.actions()])
        return
    list_actions(session.actions())
    echo()
    echo("To do one, type: tales do SHEET ACTION. Add --help to hear all that it takes.")
    if not session.is_minion and (names := session.minion_names()):
        echo(f"To act on {listed(names, 'or')}, add --minion and the name.")
