"""`tales new`, `tales edit` and `tales show`."""

import shutil
import sys
from pathlib import Path

import click

from tales_tui.app.workspace import Workspace
from tales_tui.cli.common import (
    NUMBER,
    LooseChoice,
    accepted,
    echo,
    folder_option,
    launch,
    saved,
    sheet_argument,
    warn,
)
from tales_tui.formats import text
from tales_tui.games import DEFAULT_GAME, GAMES, game_of


@click.command(short_help="Build a new character.")
@click.argument("name", default="")
@click.option("--game", "game_name", type=LooseChoice(GAMES), default=DEFAULT_GAME)
@click.option("--monster", is_flag=True, help="Traits and a Challenge Number, and no stats.")
@click.option("--xp", type=NUMBER, help="With --monster: its XP total. Half is for traits.")
@click.option("--empty", is_flag=True, help="Write a blank character, to build with `tales do`.")
@click.option("--random", "by_chance", is_flag=True, help="Write a legal hero, with no interface.")
@click.option(
    "--concept", default="", metavar="TEXT", help="Who they are. --random builds around it."
)
@click.option("--theme", "themes", multiple=True, metavar="T", help="With --random. Repeatable.")
@click.option("--seed", type=NUMBER, help="With --random: the same seed gives the same hero.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE")
@folder_option
def new(
    workspace: Workspace,
    name: str,
    game_name: str,
    monster: bool,
    xp: int | None,
    empty: bool,
    by_chance: bool,
    concept: str,
    themes: tuple[str, ...],
    seed: int | None,
    output: Path | None,
) -> None:
    """Build a new character, starting from the folder's campaign.

    \b
    Examples:
      tales new "Captain Ione"
      tales new Moss --game tales-and-tails
      tales new Ash --empty
      tales new Isolde --random --concept "a frost-knight who talks to ghosts"
      tales new Brakka --random --theme Savagery --seed 7
      tales new --monster --random --xp 20 --concept "a frost giant who hurls ice"
    """
    if not by_chance and (themes or seed is not None):
        raise click.UsageError("--theme and --seed go with --random.")
    if xp is not None and not monster:
        raise click.UsageError("--xp goes with --monster.")
    if by_chance and empty:
        raise click.UsageError("Choose --empty or --random, not both.")
    if not (name.strip() or by_chance):
        if monster or output or empty or concept:
            raise click.UsageError(
                "Give a NAME to go with --concept, --empty, --monster or --output."
            )
        launch(workspace, new=game_name)
    warn(*workspace.faults())
    args = {"name": name, "game": game_name, "concept": concept, "xp": xp}
    args["kind"] = "monster" if monster else "hero"
    if by_chance:
        workspace.around.dice.seed(seed)
        outcome = workspace.perform("surprise", {**args, "themes": ",".join(themes)})
    else:
        outcome = workspace.perform("new", args)
    session = workspace.start(accepted(outcome).value, output)
    if not (by_chance or empty):
        launch(workspace, session)
    path = saved(session)
    warn(f"Made {session.character.name}.")
    echo(str(path))


@click.command(short_help="Open a saved sheet in the builder.")
@sheet_argument("sheet")
@folder_option
def edit(workspace: Workspace, sheet: str) -> None:
    """Open a saved sheet. Every edit is saved as you make it.

    \b
    Examples:
      tales edit "Captain Ione"
      tales edit ~/Downloads/ione.toml
    """
    path = workspace.find_sheet(sheet)
    launch(workspace.home_of(path), workspace.open(path))


@click.command(short_help="Print a sheet's summary.")
@sheet_argument("sheets", nargs=-1, required=True)
@click.option(
    "--private", is_flag=True, help="Include the private notes, and what unidentified items do."
)
@click.option("--brief", "--cards", is_flag=True, help="Name traits and abilities, without text.")
@click.option("--at", type=NUMBER, metavar="ID", help="As that change in `tales log` left it.")
@folder_option
def show(
    workspace: Workspace, sheets: tuple[str, ...], private: bool, brief: bool, at: int | None
) -> None:
    """Print the summary of each sheet.

    \b
    Examples:
      tales show "Captain Ione"
      tales show ione.toml tam.toml --brief
    """
    if at is None:
        characters = [workspace.character(sheet) for sheet in sheets]
    else:
        characters = [
            workspace.open(workspace.find_sheet(s), mending=True).past().at(at) for s in sheets
        ]
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else text.WIDTH
    for number, character in enumerate(characters):
        if number:
            echo()
        sheet = game_of(character).sheet(character, private=private, brief=brief)
        for line in text.lines(sheet, max(min(columns, text.WIDTH), 30)):
            echo(line.text, **({"bold": True} if line.role in ("title", "heading") else {}))
