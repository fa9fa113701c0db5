"""`tales check`."""

import sys
from pathlib import Path

import click

from tales_tui.app.audit import Audit
from tales_tui.app.workspace import Workspace, campaign_in
from tales_tui.cli.common import (
    audits,
    echo,
    echo_json,
    folder_option,
    sheet_argument,
    warn,
)
from tales_tui.core.text import counted
from tales_tui.games import game_of

_COLOURS = {"legal": "green", "has problems": "red", "unreadable": "red", "sync copy": "yellow"}


@click.command(short_help="Audit sheets, or folders of them.")
@sheet_argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "--campaign",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Show what these house rules would do to each sheet. Changes nothing.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a list, an object for each file.")
@folder_option
def check(
    workspace: Workspace, paths: tuple[str, ...], campaign: Path | None, as_json: bool
) -> None:
    """Audit sheets, or folders of them; with no PATH, the characters folder.

    Exits with 0 when all are legal, 1 when one breaks a rule, and 2 when one can't be read.

    \b
    Examples:
      tales check
      tales check ione.toml --json
      tales check --campaign gritty.toml
    """
    other = campaign_in(campaign) if campaign else None
    found = [*audits(paths, workspace, remarks=other is None)]
    if other:
        found = [audit.under(other) for audit in found]
    faults = dict.fromkeys(f for audit in found for f in workspace.home_of(audit.path).faults())
    warn(*faults)
    if as_json:
        echo_json([*map(workspace.checked, found)])
    else:
        for audit in found:
            _report(audit)
        sheets = [audit for audit in found if not audit.original]
        if len(sheets) > 1:
            echo(f"{sum(audit.legal for audit in sheets)} of {counted(len(sheets), 'sheet')} legal")
    unreadable = [audit.problems[0].message for audit in found if audit.character is None]
    warn(*unreadable)
    sys.exit(2 if unreadable else 0 if all(audit.legal for audit in found) else 1)


def _report(audit: Audit) -> None:
    if audit.character is None:
        echo(f"{audit.path}: unreadable", fg="red")
        return
    balances = game_of(audit.character).overview(audit.character).balances
    summary = f"{audit.path}: {audit.character.name} - {audit.verdict} ({balances})"
    echo(summary, fg=_COLOURS[audit.verdict])
    for problem in audit.problems:
        echo(f"  {problem.severity}: {problem.message}")
    for line in audit.to_do:
        echo(f"  still to do: {line}")
