"""`tales import`."""

import sys
from datetime import date
from pathlib import Path

import click

from tales_tui.cli.common import Failure, echo, folder_option, new_file, warn
from tales_tui.core.edits import Refusal
from tales_tui.storage.folder import Folder
from tales_tui.storage.reading import MAX_FILE_BYTES, as_text, read_bytes, within_limit


@click.command("import", short_help="Read a sheet that was written as a post.")
@click.argument("post", type=click.Path(allow_dash=True, path_type=Path))
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE")
@click.option("--dry-run", is_flag=True, help="Print the report, and write nothing.")
@folder_option
def import_post(folder: Folder, post: Path, output: Path | None, dry_run: bool) -> None:
    """Read plain text, Markdown or BBCode, work out the prices afresh, and save the sheet.

    POST is a file, or - for standard input. The report lists every near match and assumption,
    and says whether the sheet is legal and its stated totals agree.

    \b
    Examples:
      tales import wren.txt
      tales import - -o wren.toml < wren.txt
      tales import wren.txt --dry-run
    """
    from tales_tui.posts import read_post

    source = "standard input" if str(post) == "-" else post
    if isinstance(source, str):
        raw = within_limit(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), source)
    else:
        raw = read_bytes(source)
    warn(*folder.library.faults)
    outcome = read_post(as_text(raw, source), folder.library, date.today())
    if isinstance(outcome, Refusal):
        raise Failure(f"{source}: {outcome.reason}")
    character = outcome.value.character
    document = folder.new_sheet(character, new_file(output))
    if not dry_run:
        document.save(character)
    echo(f"{character.name}: {'not saved' if dry_run else f'saved as {document.path}'}", bold=True)
    for line in outcome.value.report:
        echo(f"- {line}")
