"""`tales guide`."""

import click

from tales_tui.cli.common import LooseChoice, echo
from tales_tui.formats import text
from tales_tui.games import DEFAULT_GAME, GAMES, game_named


@click.command(short_help="Tell how a game is played, in one page.")
@click.option("--game", "name", type=LooseChoice(GAMES), default=DEFAULT_GAME)
def guide(name: str) -> None:
    """Tell how a game is played, in one page.

    \b
    Example:
      tales guide --game tales-and-tails
    """
    game = game_named(name)
    echo(f"How {game.title} is played", bold=True)
    for paragraph in game.guide().split("\n\n"):
        echo()
        for line in text.wrap(paragraph.strip(), text.WIDTH, "", ""):
            echo(line)
