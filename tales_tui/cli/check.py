"""`tales check`."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from tales_tui.cli.common import (
    echo,
    echo_json,
    folder_option,
    home_of,
    read_sheets,
    sheet_argument,
    warn,
)
from tales_tui.core.library import Campaign
from tales_tui.core.text import counted
from tales_tui.games import game_of
from tales_tui.storage.audit import Audit
from tales_tui.storage.folder import Folder
from tales_tui.storage.library import read_campaign

_COLOURS = {"legal": "green", "has problems": "red", "unreadable": "red"}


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
def check(folder: Folder, paths: tuple[str, ...], campaign: Path | None, as_json: bool) -> None:
    """Audit sheets, or folders of them; with no PATH, the characters folder.

    Exits with 0 when all are legal, 1 when one breaks a rule, and 2 when one can't be read.

    \b
    Examples:
      tales check
      tales check ione.toml --json
      tales check --campaign gritty.toml
    """
    rules = read_campaign(campaign) if campaign else None
    audits = []
    faults: dict[str, None] = {}
    for path, read in read_sheets(paths, folder):
        library = home_of(path, folder).library
        faults |= dict.fromkeys(library.faults)
        audits.append(
            _under(Audit.of(path, read), rules) if rules else Audit.of(path, read, library)
        )
    warn(*faults)
    if as_json:
        echo_json([audit.as_json() for audit in audits])
    else:
        for audit in audits:
            _report(audit)
        if len(audits) > 1:
            echo(f"{sum(audit.legal for audit in audits)} of {counted(len(audits), 'sheet')} legal")
    unreadable = [audit.problems[0].message for audit in audits if audit.character is None]
    warn(*unreadable)
    sys.exit(2 if unreadable else 0 if all(audit.legal for audit in audits) else 1)


def _under(audit: Audit, rules: Campaign) -> Audit:
    """The audit that the sheet would get under other rules, and what would change."""
    if audit.character is None:
        return audit
    character, effects = game_of(audit.character).under_campaign(audit.character, rules)
    after = Audit.of(audit.path, character)
    return replace(after, problems=(*effects, *after.problems))


def _report(audit: Audit) -> None:
    if audit.character is None:
        echo(f"{audit.path}: unreadable", fg="red")
        return
    balances = game_of(audit.character).overview(audit.character).balances
    summary = f"{audit.path}: {audit.character.name} - {audit.verdict} ({balances})"
    echo(summary, fg=_COLOURS[audit.verdict])
    for problem in audit.problems:
        echo(f"  {problem.severity}: {problem.message}")
