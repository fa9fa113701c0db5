"""The questions that making a character asks."""

from random import Random
from typing import TYPE_CHECKING

from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.model import Character
from tales_tui.games import DEFAULT_GAME, GAMES, game_named, new_character
from tales_tui.tui.dialogs.fields import Choice, Text
from tales_tui.tui.dialogs.form import Form

if TYPE_CHECKING:
    from tales_tui.tui.roster import Roster


def ask_new(roster: "Roster", game_name: str = DEFAULT_GAME) -> None:
    kinds = {
        (game.id, kind): game.title if kind == "hero" else kind.title()
        for game in map(game_named, GAMES)
        for kind in game.kinds
    }
    heroes_first = dict(sorted(kinds.items(), key=lambda entry: entry[0][1] != "hero"))

    def attempt(name: str, what: tuple[str, str]) -> Outcome[Character]:
        if not name.strip():
            return Refusal("Give the character a name. You can change it later.")
        return new_character(game_named(what[0]), name, roster.folder.library, what[1])

    fields = [Text("name", "Name"), Choice("what", "Game", heroes_first, (game_name, "hero"))]
    roster.app.push_screen(
        Form(
            "A new character",
            fields,
            attempt,
            roster.begin,
            preview=lambda made: f"Will be saved as {roster.folder.unused_path(made.value.name)}",
            kept_on_quit=False,
        )
    )


def ask_surprise(roster: "Roster") -> None:
    library, seed = roster.folder.library, roster.tales.rng.random()

    def attempt(name: str, game: str, themes: str) -> Outcome[Character]:
        chosen = [theme for theme in themes.split(",") if theme.strip()]
        return game_named(game).surprise(name.strip(), library, Random(seed), chosen)

    fields = [
        Text("name", "Name", hint="Leave it empty for a surprise"),
        Choice("game", "Game", {name: game_named(name).title for name in GAMES}),
        Text("themes", "Themes", hint="Any, or such as: Thievery, Arcane"),
    ]
    roster.app.push_screen(
        Form(
            "Surprise me",
            fields,
            attempt,
            roster.begin,
            preview=lambda made: "Press enter for a legal hero. You can change anything after.",
            kept_on_quit=False,
        )
    )
