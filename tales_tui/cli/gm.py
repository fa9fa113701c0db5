"""The GM's commands: `tales party` and `tales diff`."""

import sys
from collections.abc import Sequence
from os.path import isdir
from pathlib import Path
from typing import Any

import click

from tales_tui.app.audit import Audit, members
from tales_tui.app.comparing import differences
from tales_tui.app.exporting import Exporter
from tales_tui.app.table.figures import Figure
from tales_tui.app.table.post import standing
from tales_tui.app.workspace import Workspace
from tales_tui.cli.common import (
    audits,
    echo,
    folder_option,
    sheet_argument,
    warn,
)
from tales_tui.cli.output import with_output_flags, write_out
from tales_tui.core.edits import errors
from tales_tui.core.errors import Unreadable
from tales_tui.formats import text
from tales_tui.games import game_of


@with_output_flags(characters=True)
@click.command(short_help="Print the GM's overview of the party.")
@sheet_argument("paths", nargs=-1, metavar="[PATH]...")
@folder_option
def party(workspace: Workspace, paths: tuple[str, ...], **flags: Any) -> None:
    """Print each character's approval, stats, boxes, Conditions, balances and problems.

    With a format, a template or a FILE, write their whole sheets instead, as export does.
    The foes at the table follow, hidden or not. A monster's copies there stand for its sheet.

    \b
    Examples:
      tales party
      tales party ione tam moss
      tales party --format discord
    """
    found = [*audits(paths, workspace)]
    characters = [(audit.character, audit) for audit in members(found) if audit.character]
    warn(
        *(
            f"Left out {audit.title}, which is a sync tool's copy."
            for audit in found
            if audit.original
        )
    )
    characters.sort(key=lambda each: not game_of(each[0]).overview(each[0]).in_party)
    whole = flags["format"] or flags["template"] or flags["output"]
    if whole and characters:
        heroes, files = [each for each, _ in characters], [audit.path for _, audit in characters]
        write_out(Exporter(workspace.around, heroes, "party", files), **flags)
    foes, faults = ([], []) if whole else _foes(workspace, paths, [each for _, each in characters])
    for character, audit in [] if whole else characters:
        game = game_of(character)
        overview = game.overview(character)
        if not overview.in_party and any(foe.copies(character) for foe in foes):
            continue  # its copies stand for it
        player = f", played by {character.player}" if character.player else ""
        status = f": {workspace.status(audit)}" if workspace.badge(audit) else ""
        echo(f"{character.name} ({game.title}, {overview.kind}{player}){status}", bold=True)
        facts = [
            overview.stats,
            f"{overview.health}; {overview.balances}" if overview.in_party else "",
        ]
        facts.append(overview.boxes if overview.in_party else f"{overview.health} {overview.boxes}")
        facts.append(
            "; ".join(overview.conditions) and f"Conditions: {'; '.join(overview.conditions)}"
        )
        facts += [f"Problem: {problem.message}" for problem in errors(game.problems(character))]
        _print(facts)
    for foe in foes:
        hidden = {"nothing": "", "numbers": ", numbers hidden", "all": ", hidden"}[foe.hidden]
        echo(f"{foe.name} ({foe.game.title}, at the table{hidden})", bold=True)
        _print([standing(foe, public=False)])
    warn(*faults)
    if unreadable := [audit.problems[0].message for audit in found if not audit.character]:
        warn(*unreadable)
        sys.exit(2)


def _foes(
    workspace: Workspace, paths: Sequence[str], shown: Sequence[Audit]
) -> tuple[list[Figure], list[str]]:
    """At the table of each folder that is listed, and those that copy a sheet that is."""
    whole = [Path(path) for path in paths if isdir(path)] if paths else [workspace.path]  # noqa: PTH112
    foes, faults = [], []
    for folder in dict.fromkeys([*whole, *(audit.path.parent for audit in shown)]):
        sheets = [a.character for a in shown if a.character and a.path.parent == folder]
        try:
            figures = Workspace(folder).table().everyone.figures.values()
        except Unreadable as error:
            faults.append(f"The foes at the table are left out. {error}")
            continue
        foes += [f for f in figures if f.listed and (folder in whole or any(map(f.copies, sheets)))]
    return foes, faults


def _print(facts: Sequence[str]) -> None:
    for fact in filter(None, facts):
        for line in text.wrap(fact, text.WIDTH, "  ", "    "):
            echo(line)


@click.command(short_help="Tell what changed between two sheets, and what it cost.")
@sheet_argument("old", metavar="OLD")
@sheet_argument("new", metavar="[NEW]", required=False)
@folder_option
def diff(workspace: Workspace, old: str, new: str | None) -> None:
    """Tell what was bought, dropped, awarded or house-ruled, ready to post for approval.

    Given only a sync tool's copy of a sheet, it tells what the copy has that its original lacks.

    \b
    Example:
      tales diff approved/ione.toml ione
    """
    of_a_copy = new is None
    if new is None:
        if (original := workspace.audit(workspace.find_sheet(old)).original) is None:
            raise click.UsageError("Give the OLD sheet and the NEW one.")
        old, new = str(original), old
    title, *lines = differences(workspace.character(old), workspace.character(new), of_a_copy)
    echo(title, bold=True)
    for line in lines:
        echo(line)
