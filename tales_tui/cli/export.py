"""`tales export`."""

import sys
from pathlib import Path
from typing import Any

import click

from tales_tui.app.exporting import format_of, write
from tales_tui.app.workspace import Workspace
from tales_tui.cli.common import (
    Failure,
    LooseChoice,
    folder_option,
    progress,
    sheet_argument,
    warn,
)
from tales_tui.core.errors import AlreadyThere
from tales_tui.core.text import listed
from tales_tui.formats.export import (
    FORMATS,
    ExportFailed,
    ExportOptions,
    render,
    render_blank,
)
from tales_tui.games import DEFAULT_GAME, GAMES, game_named


def _chosen_format(named: set[str], output: Path | None) -> str:
    if len(named) > 1:
        named -= {"text"}  # which --ascii and --short are forms of
    if len(named) > 1:
        raise click.UsageError(f"Choose one format, not {listed(sorted(named))}.")
    if named or output is None:
        return named.pop() if named else "text"
    return format_of(output)


@click.command(short_help="Write sheets to print or post.")
@sheet_argument("sheets", nargs=-1)
@click.option("-f", "--format", "name", type=LooseChoice(FORMATS), help="Else by FILE's ending.")
@click.option("-o", "--output", type=click.Path(path_type=Path, allow_dash=True), metavar="FILE")
@click.option("--ascii", "only_ascii", is_flag=True, help="The same as --format ascii.")
@click.option("--short", is_flag=True, help="Two lines, for a signature or a chat.")
@click.option(
    "--private",
    is_flag=True,
    help="Include the private notes, what unidentified items do and, in JSON, the plans.",
)
@click.option("--brief", "--cards", is_flag=True, help="Name traits and abilities, without text.")
@click.option("--paper", type=LooseChoice(["a4", "letter"]), default="a4", help="For a PDF.")
@click.option("--blank", is_flag=True, help="A sheet to fill in by hand, in place of any SHEET.")
@click.option("--game", type=LooseChoice(GAMES), help="With --blank.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists, unless it is a sheet.")
@folder_option
def export(
    workspace: Workspace,
    sheets: tuple[str, ...],
    name: str | None,
    output: Path | None,
    only_ascii: bool,
    short: bool,
    blank: bool,
    game: str | None,
    force: bool,
    **options: Any,
) -> None:
    """Write one or more sheets to FILE, or to standard output.

    \b
    Examples:
      tales export ione --format bbcode
      tales export ione tam moss -o party.pdf --paper letter
      tales export ione --short
      tales export --blank --game tales-and-tails -o blank.pdf
    """
    if blank == bool(sheets) or (game and not blank):
        raise click.UsageError("Give a SHEET, or else --blank and perhaps --game.")
    to_file = output if output and str(output) != "-" else None
    named = {
        each for each, given in ((name, name), ("ascii", only_ascii), ("short", short)) if given
    }
    name = _chosen_format({*filter(None, named)}, to_file)
    paths = [workspace.find_sheet(sheet) for sheet in sheets]
    characters = [workspace.character(str(path)) for path in progress(paths, "Reading sheets")]
    if not (to_file or FORMATS[name].is_text) and sys.stdout.isatty():
        stem = paths[0].stem if len(paths) == 1 else "blank" if blank else "party"
        to_file = Path(stem + FORMATS[name].suffix)
    try:
        if blank:
            rendered = render_blank(
                game_named(game or DEFAULT_GAME), name, ExportOptions(**options)
            )
        else:
            rendered = render(characters, name, ExportOptions(**options))
        if to_file:
            write(to_file, rendered.content, force)
            warn(f"Wrote {to_file}")
        else:
            click.echo(rendered.content, nl=False)
    except AlreadyThere:
        raise Failure(f"{to_file} already exists. Choose another name, or add --force.") from None
    except ExportFailed as error:
        raise Failure(str(error)) from None
    warn(*rendered.warnings)
