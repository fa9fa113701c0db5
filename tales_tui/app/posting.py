"""The campaign's rules and homebrew, and a blank application, as sheets to post or print."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from tales_tui.app.actor import Surroundings
from tales_tui.app.exporting import Exporter
from tales_tui.core.application import application
from tales_tui.core.game import Game
from tales_tui.core.library import Library
from tales_tui.core.model import Character
from tales_tui.core.sheet import Row, Section, Sheet
from tales_tui.core.text import fold, listed
from tales_tui.games import DEFAULT_GAME, GAMES, game_named
from tales_tui.storage.folder import Folder


def games_played(folder: Folder) -> list[Game[Any]]:
    """Those for which the folder has settings, packs or sheets, or else the usual one."""
    library, games = folder.library, [*map(game_named, GAMES)]
    played = {pack.game for pack in library.packs}
    played |= {sheet.game for _, sheet in folder.sheets() if isinstance(sheet, Character)}
    for game in games:
        for key, standard in game.campaign_sections.items():
            played |= {game.id} if getattr(library.campaign, key, standard) != standard else set()
    return [game for game in games if game.id in (played or {DEFAULT_GAME})]


def _homebrew(game: Game[Any], library: Library) -> Iterator[Section]:
    if (brew := game.homebrew()) is None:
        return
    packs = [(pack, brew.entries(pack)) for pack in library.packs if pack.game == game.id]
    # Of two entries with one name, the later stands.
    standing = {(e.group, fold(e.name)): e for _, entries in packs for e in entries}
    for pack, entries in packs:
        shown = [entry for entry in entries if standing[entry.group, fold(entry.name)] is entry]
        title = pack.name or "Homebrew"
        if shown and pack.description:
            yield Section(title, "prose", (Row("", text=pack.description),))
        for group, members in groupby(shown, lambda entry: entry.group):
            yield Section(f"{title}: {group}", "entries", tuple(each.row() for each in members))


def _name(library: Library) -> str:
    return library.campaign.name if library.campaign else ""


def rules_sheet(library: Library, games: list[Game[Any]]) -> Sheet:
    sections: list[Section] = []
    for game in games:
        own = [*game.rule_sections(library), *_homebrew(game, library)]
        sections += [
            replace(each, aside=game.title) if games[1:] and each.title and not each.aside else each
            for each in own
            if each.rows
        ]
    if not sections:
        nothing = Row("", text="There are no house rules, and there is no homebrew.")
        sections.append(Section("House rules", "prose", (nothing,)))
    titles = listed(game.title for game in games)
    return Sheet(_name(library) or "The campaign's rules", titles, (), tuple(sections), ())


def rules_exporter(around: Surroundings, game: str = "") -> Exporter:
    games = [game_named(game)] if game else games_played(around.folder)
    return Exporter(around, [rules_sheet(around.folder.library, games)], "rules")


def application_exporter(around: Surroundings, game: str = "") -> Exporter:
    """Without a game, for the first that the folder plays."""
    library = around.folder.library
    chosen = game_named(game) if game else games_played(around.folder)[0]
    sheet = application(_name(library), chosen.title, *chosen.application(library))
    return Exporter(around, [sheet], "application")
