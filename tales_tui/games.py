"""The two games, by the name that a file's `game` key gives."""

from functools import cache
from importlib import import_module
from types import GenericAlias
from typing import TYPE_CHECKING, Any

from pydantic import Field, create_model

from tales_tui.core.edits import C, Done, Outcome, Refusal, edit
from tales_tui.core.game import Game
from tales_tui.core.library import Campaign, Library

if TYPE_CHECKING:
    from tales_tui.core.table import Table

DEFAULT_GAME = "tavern-tales"
# Named and not imported, so that printing a sheet loads one game.
GAMES = {
    "tavern-tales": ("tales_tui.tavern.game", "TavernTales"),
    "tales-and-tails": ("tales_tui.tails.game", "TalesAndTails"),
}


@cache
def game_named(name: str) -> Game[Any]:
    module, class_name = GAMES[name]
    game: Game[Any] = getattr(import_module(module), class_name)()
    return game


def game_of(character: C) -> Game[C]:
    return game_named(character.game)


@cache
def campaign_model() -> type[Campaign]:
    sections: dict[str, Any] = {
        key: (type(standard), standard)
        for game in map(game_named, GAMES)
        for key, standard in game.campaign_sections.items()
    }
    model = create_model("Campaign", __base__=Campaign, **sections)
    spelled_out = [key for key, (section, _) in sections.items() if section.ALWAYS_SAVED]
    model.ALWAYS_SAVED = ("format", "name", *spelled_out)
    return model


@cache
def table_model() -> "type[Table]":
    from tales_tui.core.table import MOST_FOES, Table

    foes = [game.table.foe_model for game in map(game_named, GAMES) if game.table]
    lists: dict[str, Any] = {
        foe.FIELD: (GenericAlias(tuple, (foe, ...)), Field((), max_length=MOST_FOES))
        for foe in foes
    }
    model = create_model("Table", __base__=Table, **lists)
    model.FOES = tuple(lists)
    return model


@edit
def new_character(
    game: Game[C], name: str, library: Library, kind: str = "hero", concept: str = ""
) -> Outcome[C]:
    if kind not in game.kinds:
        return Refusal(f"{game.title} has no {kind} sheets. Make a hero.")
    character = game.new(name, library, kind).but(concept=concept)
    return Done(character, f"Made {character.name}")
