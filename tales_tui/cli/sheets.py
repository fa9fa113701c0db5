"""`tales new`, `tales edit` and `tales show`."""

import shutil
import sys
from pathlib import Path
from random import Random

import click

from tales_tui.cli.common import (
    NUMBER,
    LooseChoice,
    accepted,
    echo,
    folder_option,
    home_of,
    launch,
    new_file,
    open_sheet,
    sheet_argument,
    warn,
)
from tales_tui.formats import text
from tales_tui.games import DEFAULT_GAME, GAMES, game_named, game_of, new_character
from tales_tui.storage.folder import Folder


@click.command(short_help="Build a new character.")
@click.argument("name", default="")
@click.option("--game", "game_name", type=LooseChoice(GAMES), default=DEFAULT_GAME)
@click.option("--monster", is_flag=True, help="Traits and a Challenge Number, and no stats.")
@click.option("--random", "by_chance", is_flag=True, help="Write a legal hero, with no interface.")
@click.option("--theme", "themes", multiple=True, metavar="T", help="With --random. Repeatable.")
@click.option("--seed", type=NUMBER, help="With --random: the same seed gives the same hero.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE")
@folder_option
def new(
    folder: Folder,
    name: str,
    game_name: str,
    monster: bool,
    by_chance: bool,
    themes: tuple[str, ...],
    seed: int | None,
    output: Path | None,
) -> None:
    """Build a new character, starting from the folder's campaign.

    \b
    Examples:
      tales new "Captain Ione"
      tales new Moss --game tales-and-tails
      tales new Brakka --random --theme Savagery --seed 7
    """
    if not by_chance and (themes or seed is not None):
        raise click.UsageError("--theme and --seed go with --random.")
    if by_chance and monster:
        raise click.UsageError("--random makes heroes. Build a monster without it.")
    if not (name.strip() or by_chance):
        if monster or output:
            raise click.UsageError("Give a NAME to go with --monster or --output.")
        launch(folder, new=game_name)
    output = new_file(output)
    game, library = game_named(game_name), folder.library
    warn(*library.faults)
    if by_chance:
        hero = accepted(game.surprise(name.strip(), library, Random(seed), themes)).value
        document = folder.new_sheet(hero, output)
        document.save(hero)
        warn(f"Made {hero.name}.")
        echo(str(document.path))
    else:
        made = accepted(new_character(game, name, library, "monster" if monster else "hero"))
        launch(folder, folder.new_sheet(made.value, output))


@click.command(short_help="Open a saved sheet in the builder.")
@sheet_argument("sheet")
@folder_option
def edit(folder: Folder, sheet: str) -> None:
    """Open a saved sheet. Every edit is saved as you make it.

    \b
    Examples:
      tales edit "Captain Ione"
      tales edit ~/Downloads/ione.toml
    """
    document = open_sheet(sheet, folder)
    launch(home_of(document.path, folder), document)


@click.command(short_help="Print a sheet's summary.")
@sheet_argument("sheets", nargs=-1, required=True)
@click.option("--private", is_flag=True, help="Include the private notes.")
@click.option("--brief", "--cards", is_flag=True, help="Name traits and abilities, without text.")
@folder_option
def show(folder: Folder, sheets: tuple[str, ...], private: bool, brief: bool) -> None:
    """Print the summary of each sheet.

    \b
    Examples:
      tales show "Captain Ione"
      tales show ione.toml tam.toml --brief
    """
    characters = [open_sheet(sheet, folder).value for sheet in sheets]
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else text.WIDTH
    for number, character in enumerate(characters):
        if number:
            echo()
        sheet = game_of(character).sheet(character, private=private, brief=brief)
        for line in text.lines(sheet, max(min(columns, text.WIDTH), 30)):
            echo(line.text, **({"bold": True} if line.role in ("title", "heading") else {}))
