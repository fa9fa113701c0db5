"""`tales roll` and `tales odds`."""

from random import Random
from typing import Any

import click

from tales_tui.cli.common import (
    NUMBER,
    Failure,
    accepted,
    echo,
    echo_json,
    echo_table,
    folder_option,
    open_sheet,
    sheet_argument,
    warn,
)
from tales_tui.core.game import RollRequest
from tales_tui.core.model import Character
from tales_tui.core.text import listed
from tales_tui.games import game_of
from tales_tui.storage.folder import Folder

_dc_option = click.option("--dc", type=NUMBER, help="Tales & Tails: the number to meet or beat.")


def _check_flags(character: Character, flags: dict[str, Any]) -> None:
    game = game_of(character)
    for flag, value in flags.items():
        if value is not None and value is not False and flag not in game.roll_flags:
            own = listed((f"--{name}" for name in game.roll_flags), "or")
            raise Failure(
                f"--{flag} belongs to the other game. {character.name} plays {game.title}, "
                f"whose rolls take {own}."
            )


@click.command(short_help="Roll a stat or a verb.")
@sheet_argument("sheet")
@click.argument("stat", nargs=-1, required=True, metavar="STAT")
@click.option("--increased", is_flag=True, help="Tavern Tales: keep the highest die.")
@click.option("--decreased", is_flag=True, help="Tavern Tales: keep the lowest die.")
@click.option("--bolster", is_flag=True, help="Tavern Tales: spend a bolster from the sheet.")
@click.option("--advantage", is_flag=True, help="Tales & Tails: keep the higher of two dice.")
@click.option("--disadvantage", is_flag=True, help="Tales & Tails: keep the lower of two dice.")
@_dc_option
@click.option("--dice", default="", metavar="FACES", help='Dice rolled elsewhere, as "4 17 9".')
@click.option("--seed", type=NUMBER, help="The same seed gives the same roll.")
@folder_option
def roll(
    folder: Folder, sheet: str, stat: tuple[str, ...], dice: str, seed: int | None, **flags: Any
) -> None:
    """Roll a stat. For Tales & Tails, STAT may also be a verb, a weapon or "initiative".

    \b
    Examples:
      tales roll ione finesse --increased
      tales roll ione mind --dice "4 17 9"
      tales roll moss "hold fast" --dc 12 --advantage
    """
    document = open_sheet(sheet, folder)
    character = document.value
    _check_flags(character, flags)
    request = RollRequest(
        what=" ".join(stat),
        higher=flags["increased"] or flags["advantage"],
        lower=flags["decreased"] or flags["disadvantage"],
        bolster=flags["bolster"],
        dc=flags["dc"],
        typed=dice,
    )
    rolled = accepted(game_of(character).roll(character, request, Random(seed)))
    if rolled.value != character:
        warn(document.save(rolled.value))
    echo(f"{character.name} rolls {rolled.label}")


@click.command(short_help="Print the exact chances of each roll.")
@sheet_argument("sheet")
@_dc_option
@click.option("--json", "as_json", is_flag=True, help="Print the chances as numbers from 0 to 1.")
@folder_option
def odds(folder: Folder, sheet: str, dc: int | None, as_json: bool) -> None:
    """Print the exact chances for each stat and kind of roll.

    \b
    Examples:
      tales odds ione
      tales odds moss --dc 15 --json
    """
    character = open_sheet(sheet, folder).value
    _check_flags(character, {"dc": dc})
    found = accepted(game_of(character).odds(character, dc)).value
    if as_json:
        echo_json(found.json)
    else:
        echo_table(found.table)
        echo(found.caption)
