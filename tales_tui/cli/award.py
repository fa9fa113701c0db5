"""`tales award`. Its amounts are those that the games declare."""

import sys
from typing import Any

import click

from tales_tui.app.table.party import award_params
from tales_tui.app.workspace import Workspace
from tales_tui.cli import params
from tales_tui.cli.common import accepted, already_saved, echo, folder_option, sheet_argument, warn
from tales_tui.core.edits import Refusal
from tales_tui.core.text import listed
from tales_tui.games import game_of


@click.command(short_help="Add a ledger entry to each sheet.")
@sheet_argument("sheets", nargs=-1)
@click.option("--reason", help="What it is for. It goes in the ledger.")
@click.option("--date", metavar="DATE", help="Another day than today.")
@click.option("--undo", is_flag=True, help="Take the latest award back from all who got it.")
@folder_option
def award(workspace: Workspace, sheets: tuple[str, ...], undo: bool, **values: Any) -> None:
    """Give every SHEET the same award. If it is interrupted, or a save fails, nobody gets it.

    Each sheet takes the amounts that its own game uses. One whose game uses none is passed over.

    \b
    Examples:
      tales award ione tam --xp 2 --treasure 1 --reason "Sank the Gull"
      tales award moss --shards 3 --reason "Found the lost lamb"
      tales award --undo
    """
    args = params.given(values)
    if undo:
        if sheets or args:
            raise click.UsageError("--undo takes the latest award back whole. Give nothing else.")
        _take_back(workspace)
        return
    if not sheets:
        raise click.UsageError("Missing argument 'SHEET...'.")
    if "reason" not in args:
        raise click.UsageError("Missing option '--reason'.")
    if not any(param.name in args for param in award_params()):
        raise click.UsageError(
            f"Give an amount: {listed(map(params.flag_name, award_params()), 'or')}."
        )
    party = workspace.party([workspace.find_sheet(sheet) for sheet in sheets])
    warn(*(f"Nothing for {path}, which is a sync tool's copy." for path in party.copies))
    with party.uninterrupted():  # or else everyone could have the award, and nobody be told
        awarded = accepted(party.perform_or_raise("award", args)).value
        with already_saved():
            for paid in awarded:
                balances = game_of(paid.value).overview(paid.value).balances
                echo(f"{paid.value.name}: {paid.label} (now {balances})")


def _take_back(workspace: Workspace) -> None:
    table = workspace.table()
    with table.party().uninterrupted():
        outcome = table.perform_or_raise("undo-award", {})
        if isinstance(outcome, Refusal):
            warn(outcome.reason)
            sys.exit(1)
        with already_saved():
            echo(accepted(outcome).label)


award.params[:0] = map(params.option, award_params())
