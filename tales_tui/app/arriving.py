"""The characters that travel inside one of our PDFs, with the boxes that were ticked since."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tales_tui.core.edits import Refusal, errors
from tales_tui.core.errors import Unreadable
from tales_tui.core.model import Character
from tales_tui.games import game_of
from tales_tui.storage.reading import decode_sheet, within_limit


class Arrival(NamedTuple):
    character: Character
    portrait: bytes
    report: list[str]


def arrivals(raw: bytes, name: Path | str, most: int) -> list[Arrival]:
    """Raises `Unreadable`."""
    from tales_tui.formats.pdf_reading import Unfit, enclosed  # slow to import

    try:
        found = enclosed(raw, most)
    except Unfit as error:
        raise Unreadable(name, str(error)) from None
    inside = Path(f"{name}, the sheet inside")
    return [
        _arrival(decode_sheet(within_limit(each.source, inside), inside), *each[1:])
        for each in found
    ]


def _arrival(character: Character, picture: bytes, ticks: dict[str, int]) -> Arrival:
    game, report = game_of(character), []
    # From the last, since a change to one tracker can add or remove those that follow it.
    for key, more in reversed(ticks.items()):
        outcome = game.ticked(character, key, more)
        if isinstance(outcome, Refusal):
            report.append(f"A tick in the PDF was left out. {outcome.reason}")
        elif outcome.value != character:
            character = outcome.value
            report.append(f"Ticked in the PDF: {outcome.label}.")
    report.reverse()
    portrait = b""
    if character.portrait and picture:
        from tales_tui.storage.portraits import name_for, prepared  # slow to import

        with suppress(Unreadable):
            portrait = prepared(picture, Path(character.portrait))
            character = character.but(portrait=name_for(portrait))
    if character.portrait and not portrait:
        report.append("Its portrait did not come with it.")
    broken = [f"NOT legal: {problem.message}" for problem in errors(game.problems(character))]
    return Arrival(character, portrait, [*(broken or ["The sheet is legal."]), *report])
