"""`tales import`."""

import sys
from pathlib import Path

import click

from tales_tui.app.workspace import Workspace, text_in
from tales_tui.cli.common import Failure, echo, folder_option, saved, warn
from tales_tui.core.edits import Refusal


@click.command("import", short_help="Read a sheet that was written as a post.")
@click.argument("post", type=click.Path(allow_dash=True, path_type=Path))
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE")
@click.option("--dry-run", is_flag=True, help="Print the report, and write nothing.")
@folder_option
def import_post(workspace: Workspace, post: Path, output: Path | None, dry_run: bool) -> None:
    """Read plain text, Markdown or BBCode, work out the prices afresh, and save the sheet.

    POST is a file, or - for standard input. The report lists every near match and assumption,
    and says whether the sheet is legal and its stated totals agree.

    \b
    Examples:
      tales import wren.txt
      tales import - -o wren.toml < wren.txt
      tales import wren.txt --dry-run
    """
    source = "standard input" if str(post) == "-" else post
    typed = text_in(post if source is post else sys.stdin.buffer.read)
    warn(*workspace.faults())
    outcome = workspace.perform("import", {"post": typed})
    if isinstance(outcome, Refusal):
        raise Failure(f"{source}: {outcome.reason}")
    session = workspace.start(outcome.value, output)
    fate = "not saved" if dry_run else f"saved as {saved(session)}"
    echo(f"{session.character.name}: {fate}", bold=True)
    echo(outcome.report)
