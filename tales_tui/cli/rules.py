"""`tales rules`."""

from typing import Any

import click

from tales_tui.app.posting import application_exporter, games_played, rules_exporter
from tales_tui.app.workspace import Workspace
from tales_tui.cli.common import Failure, LooseChoice, folder_option, warn
from tales_tui.cli.output import with_output_flags, write_out
from tales_tui.games import GAMES


@with_output_flags()
@click.command(short_help="Print the house rules and homebrew, or a blank application.")
@click.option("--application", is_flag=True, help="A blank application, for a player to fill in.")
@click.option("--game", type=LooseChoice(GAMES), help="Else those that the folder plays.")
@folder_option
def rules(workspace: Workspace, application: bool, game: str | None, **flags: Any) -> None:
    """Write the campaign's house rules, bans, DCs and homebrew to FILE, or to standard output.

    `tales import` and `tales review --post` read an application that has been filled in.

    \b
    Examples:
      tales rules --format bbcode
      tales rules -o rules.pdf
      tales rules --application --format markdown
    """
    if faults := workspace.faults():  # rules with a part missing would mislead the players
        raise Failure("\n".join(faults))
    if application and not game and (played := games_played(workspace.around.folder))[1:]:
        warn(f"This is for {played[0].title}. For {played[1].title}, add --game {played[1].id}.")
    exporter = application_exporter if application else rules_exporter
    write_out(exporter(workspace.around, game or ""), **flags)
