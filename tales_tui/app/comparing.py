"""Two sheets set against each other."""

from tales_tui.core.edits import errors
from tales_tui.core.model import Character
from tales_tui.core.side_by_side import Pair, facts, pair_rows, side_by_side
from tales_tui.core.typed import Mistyped
from tales_tui.core.views import RowList
from tales_tui.games import game_of


def _same_game(first: Character, second: Character) -> None:
    if first.game != second.game:
        raise Mistyped(
            f"{first.name} plays {game_of(first).title} and {second.name} plays "
            f"{game_of(second).title}, so their sheets can't be compared."
        )


def differences(before: Character, after: Character, texts: bool = False) -> list[str]:
    """A title, what changed and what it cost, and the verdict.

    With `texts`, any prose that differs too. Raises `Mistyped`.
    """
    _same_game(before, after)
    game = game_of(after)
    changes, broken = game.changes(before, after), errors(game.problems(after))
    lines = [f"{after.name}: {'changes' if changes else 'no changes'}"]
    lines += [f"- {change}" for change in changes]
    for field in ("background", "notes", "private_notes") if texts else ():
        if (old := getattr(before, field)) != (new := getattr(after, field)):
            title = field.replace("_", " ").capitalize()
            lines += [
                f"{title} in the original: {old or 'none'}",
                f"{title} in the copy: {new or 'none'}",
            ]
    lines += [f"Problem: {problem.message}" for problem in broken]
    return [*lines, "The sheet is legal."] if changes and not broken else lines


def compared(first: Character, second: Character) -> dict[str, list[Pair]]:
    """Raises `Mistyped`."""
    _same_game(first, second)
    game = game_of(first)
    return side_by_side(*(facts(game.sheet(c, brief=True), game.odds(c)) for c in (first, second)))


def comparison(first: Character, second: Character) -> RowList:
    rows = pair_rows(compared(first, second))
    return RowList("Side by side", rows, headings=("", first.name, second.name))
