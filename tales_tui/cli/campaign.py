"""`tales campaign`."""

import click

from tales_tui.app.campaign import CampaignActor, edit_campaign
from tales_tui.app.folders import campaign_name, recent_folders
from tales_tui.app.workspace import Workspace
from tales_tui.cli.acting import HELP, PASSED_ON, act, list_actions
from tales_tui.cli.common import echo, echo_json, echo_table, folder_option, warn


@click.command(short_help="Set the campaign's rules, DCs and budget.", context_settings=PASSED_ON)
@click.argument("words", nargs=-1, metavar="[ACTION] [ARG]...")
@folder_option
def campaign(workspace: Workspace, words: tuple[str, ...]) -> None:
    """Do one thing to the folder's campaign and save it or, with no ACTION, list the actions.

    Add --help after an ACTION to hear what it takes. Each form takes --json. `tales rules` prints
    the campaign as it stands.

    \b
    Examples:
      tales campaign
      tales campaign --name "The Salt Coast" --starting-xp 12
      tales campaign dcs "Easy 8; Tricky 12; Hard 15"
      tales campaign bonus-budget 3 --highest 2
      tales campaign apply-rules tales-and-tails
      tales campaign recent         the folders that the roster can switch to
    """
    actor, as_json = CampaignActor(workspace.around), "--json" in words
    plain = [word for word in words if word != "--json"]
    if plain in ([], ["actions"]):
        return list_actions(actor.actions(), as_json)
    if plain == ["recent"]:
        return _recent(as_json)
    if plain[0] in HELP or (plain[0] in ("actions", "recent") and plain[-1] in HELP):
        return echo(click.get_current_context().get_help())
    if plain[0].startswith("-"):  # the house rules need no action's name
        plain.insert(0, edit_campaign.id)
    return act(actor, [*plain, *["--json"] * as_json])


def _recent(as_json: bool) -> None:
    rows = [(campaign_name(path), str(path)) for path in recent_folders()]
    if as_json:
        echo_json([{"name": name, "folder": folder} for name, folder in rows])
    elif rows:
        echo_table([("Campaign", "Folder"), *rows])
    else:
        warn("No folder is remembered yet. The roster remembers each that it opens.")
