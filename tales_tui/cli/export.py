"""`tales export`."""

from typing import Any

import click

from tales_tui.app.exporting import Exporter
from tales_tui.app.workspace import Workspace
from tales_tui.cli.common import LooseChoice, folder_option, progress, sheet_argument
from tales_tui.cli.output import with_output_flags, write_out
from tales_tui.core.text import listed
from tales_tui.core.typed import spelled_as
from tales_tui.formats.export import BUILT_IN
from tales_tui.games import DEFAULT_GAME, GAMES, game_named


def _one_format(*given: str | None) -> str | None:
    named = {spelled_as(name, BUILT_IN) or name for name in given if name}
    if len(named) > 1:
        named -= {"text"}  # which --ascii and --short are forms of
    if len(named) > 1:
        raise click.UsageError(f"Choose one format, not {listed(sorted(named))}.")
    return named.pop() if named else None


@with_output_flags(characters=True)
@click.command(short_help="Write sheets to print or post.")
@sheet_argument("sheets", nargs=-1)
@click.option("--ascii", "only_ascii", is_flag=True, help="The same as --format ascii.")
@click.option("--short", is_flag=True, help="Two lines, for a signature or a chat.")
@click.option("--blank", is_flag=True, help="A sheet to fill in by hand, in place of any SHEET.")
@click.option("--game", type=LooseChoice(GAMES), help="With --blank.")
@folder_option
def export(
    workspace: Workspace,
    sheets: tuple[str, ...],
    format: str | None,
    only_ascii: bool,
    short: bool,
    blank: bool,
    game: str | None,
    **flags: Any,
) -> None:
    """Write one or more sheets to FILE, or to standard output.

    \b
    Examples:
      tales export ione --format bbcode
      tales export ione tam moss -o party.pdf --paper letter
      tales export ione --short
      tales export ione --template application.bbcode
      tales export --blank --game tales-and-tails -o blank.pdf
    """
    if blank == bool(sheets) or (game and not blank):
        raise click.UsageError("Give a SHEET, or else --blank and perhaps --game.")
    format = _one_format(format, "ascii" if only_ascii else None, "short" if short else None)
    if blank:
        empty = game_named(game or DEFAULT_GAME).blank_sheet()
        exporter = Exporter(workspace.around, [empty], "blank")
    else:
        paths = [workspace.find_sheet(sheet) for sheet in sheets]
        read = [workspace.character(str(path)) for path in progress(paths, "Reading sheets")]
        stem = paths[0].stem if len(paths) == 1 else "party"
        home = workspace if paths[1:] else workspace.home_of(paths[0])
        exporter = Exporter(home.around, read, stem, paths)
    write_out(exporter, format, **flags)
