"""What a printed page takes from the disk: the portrait, and the character's own file."""

from dataclasses import replace
from pathlib import Path

from tales_tui.core.errors import Unreadable
from tales_tui.core.model import PRIVATE, Character
from tales_tui.core.page import page_of
from tales_tui.core.sheet import Sheet
from tales_tui.formats.options import ExportOptions
from tales_tui.games import game_of
from tales_tui.storage.encoding import encode


def for_print(character: Character, folder: Path, options: ExportOptions) -> Sheet:
    """`folder` is where its file is."""
    sheet = game_of(character).sheet(character, private=options.private, brief=options.brief)
    page = replace(
        page_of(sheet), source=encode(character if options.private else _for_others(character))
    )
    if character.portrait:
        from tales_tui.storage.portraits import read_portrait  # slow to import

        try:
            page = replace(page, portrait=read_portrait(folder, character.portrait))
        except Unreadable as error:
            page = replace(page, warning=f"{character.name}'s portrait was left out. {error}")
    return replace(sheet, page=lambda: page)


def _for_others(character: Character) -> Character:
    model = type(character)
    own = {n: f.default for n, f in model.model_fields.items() if model.role_of(n) is PRIVATE}
    shown: Character = game_of(character).public(character)
    return shown.but(**own)
