"""`tales roll`, `rolls` and `odds`. Their flags are those that the games declare."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from tales_tui.app.workspace import Workspace
from tales_tui.cli import params
from tales_tui.cli.common import (
    NUMBER,
    Failure,
    LooseChoice,
    accepted,
    echo,
    echo_json,
    echo_table,
    folder_option,
    sheet_argument,
    warn,
)
from tales_tui.core import dice_lines
from tales_tui.core.commands import placed
from tales_tui.core.game import Game
from tales_tui.core.model import Character
from tales_tui.core.params import Param, by_name, read
from tales_tui.core.text import listed
from tales_tui.games import GAMES, game_named, game_of

Declared = Callable[[Game[Any]], Sequence[Param]]


def _params(game: Game[Any], id: str) -> Sequence[Param]:
    return next((action.params for action in game.actions() if action.id == id), ())


def _roll_params(game: Game[Any]) -> Sequence[Param]:
    """With those that only its line for another site has."""
    own = _params(game, "roll")
    taken = {dice_lines.SITE.name, *(param.name for param in own)}
    return [*own, *(param for param in _params(game, dice_lines.ID) if param.name not in taken)]


def _only(params_: Sequence[Param], args: dict[str, Any], because: str) -> None:
    for name in sorted(args.keys() - {param.name for param in params_}):
        raise Failure(f"--{name} {because}")


def _with_flags(declared: Declared) -> Callable[[click.Command], click.Command]:
    def add(command: click.Command) -> click.Command:
        games = [*map(game_named, GAMES)]
        flags = {p.name: p for game in games for p in declared(game) if not p.positional}
        flags |= {p.name: p for p in declared(games[0]) if not p.positional}
        for position, (name, param) in enumerate(flags.items()):
            own = [game.title for game in games if any(p.name == name for p in declared(game))]
            help = param.help if len(own) == len(games) else f"{listed(own)}: {param.help}"
            command.params.insert(position, params.option(param, help=help))
        return command

    return add


def _own_flags(character: Character, declared: Declared, flags: dict[str, Any]) -> dict[str, Any]:
    game, given = game_of(character), params.given(flags)
    for name in given.keys() - {param.name for param in declared(game)}:
        own = listed((params.flag_name(p) for p in declared(game) if not p.positional), "or")
        raise Failure(
            f"--{name} belongs to the other game. {character.name} plays {game.title}, "
            f"where this command takes {own or 'no such flag'}."
        )
    return given


@_with_flags(_roll_params)
@click.command(short_help="Roll a stat or a verb.")
@sheet_argument("sheet")
@click.argument("words", nargs=-1, required=True, metavar="STAT")
@click.option("--seed", type=NUMBER, help="The same seed gives the same roll.")
@click.option(
    "--for",
    "site",
    type=LooseChoice(dice_lines.SITES),
    help="Print the line to paste there, and roll nothing.",
)
@folder_option
def roll(
    workspace: Workspace,
    sheet: str,
    words: tuple[str, ...],
    seed: int | None,
    site: str | None,
    **flags: Any,
) -> None:
    """Roll a stat. For Tales & Tails, STAT may also be a verb, a weapon or "initiative".

    \b
    Examples:
      tales roll ione finesse --increased
      tales roll ione mind --dice "4 17 9"
      tales roll ione cutlass --for avrae
      tales roll moss "hold fast" --dc 12 --advantage
    """
    workspace.around.dice.seed(seed)
    session = workspace.open(workspace.find_sheet(sheet))
    args = _own_flags(session.character, _roll_params, flags)
    args |= placed([*words], _roll_params(session.game), args)
    if site:
        because = "does not go with --for, which rolls nothing and changes nothing."
        _only(_params(session.game, dice_lines.ID), args, because)
        echo(accepted(session.do(dice_lines.ID, {**args, "site": site})).label)
        return
    _only(_params(session.game, "roll"), args, "goes only with --for.")
    echo(f"{session.character.name} rolls {accepted(session.do('roll', args)).label}")


@click.command(short_help="List a sheet's latest rolls, newest first.")
@sheet_argument("sheet")
@click.option("--json", "as_json", is_flag=True, help="Print a list of when, text and brief.")
@folder_option
def rolls(workspace: Workspace, sheet: str, as_json: bool) -> None:
    """List the latest rolls of a sheet and its minions, newest first.

    \b
    Examples:
      tales rolls ione
    """
    found = workspace.open(workspace.find_sheet(sheet)).rolls()
    if as_json:
        echo_json([each.as_json() for each in found])
    elif found:
        echo("\n".join(map(str, found)))
    else:
        warn("Nothing has been rolled yet.")


@_with_flags(lambda game: game.odds_params)
@click.command(short_help="Print the exact chances of each roll.")
@sheet_argument("sheet")
@click.option("--json", "as_json", is_flag=True, help="Print the chances as numbers from 0 to 1.")
@folder_option
def odds(workspace: Workspace, sheet: str, as_json: bool, **flags: Any) -> None:
    """Print the exact chances for each stat and kind of roll.

    \b
    Examples:
      tales odds ione
      tales odds moss --dc 15 --json
    """
    character = workspace.character(sheet)
    game, given = game_of(character), _own_flags(character, lambda g: g.odds_params, flags)
    context = workspace.home_of(workspace.find_sheet(sheet)).around.context()
    args = {
        p.name: read(p, by_name(p, given[p.name], context.read_library), context.today)
        for p in game.odds_params
        if p.name in given
    }
    found = accepted(game.odds(character, **args)).value
    if as_json:
        echo_json(found.json)
    else:
        echo_table(found.table)
        echo(found.caption)
