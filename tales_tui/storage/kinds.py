"""Telling a sheet from a campaign, a table and a pack, none of which says what it is."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tales_tui.core.game import Game
from tales_tui.core.library import Pack
from tales_tui.core.text import fold
from tales_tui.core.typed import spelled_as
from tales_tui.games import campaign_model
from tales_tui.storage.copy_names import certain_original, possible_originals
from tales_tui.storage.encoding import encode
from tales_tui.storage.loose import tidy
from tales_tui.storage.places import PACKS

Data = dict[str, Any]

A_CAMPAIGN = "a campaign"
A_TABLE = "the GM's table"
A_PACK = "a homebrew pack"
_TABLE_KEYS = ("round", "gm_turn", "order", "away", "challenges")
_MOST_KEYS = 50


class Outline(NamedTuple):
    """Enough of a file to tell whether another is a version of it."""

    kind: str | None
    """None for a sheet, and for whatever can't be told from one."""
    game: str
    name: str
    entries: frozenset[str]

    def same_name(self, other: "Outline | None") -> bool:
        return other is not None and (self.game, self.name) == (other.game, other.name)


def outline(data: Data, game: Game[Any], raw: bytes, path: Path) -> Outline:
    lists = (value for value in data.values() if isinstance(value, list))
    entries = frozenset(_name_in(entry) for entries in lists for entry in entries) - {""}
    return Outline(other_than_sheet(data, game, raw, path), game.id, _name_in(data), entries)


def _name_in(entry: object) -> str:
    if isinstance(entry, dict):
        entry = next((value for key, value in entry.items() if spelled_as(key, ["name"])), "")
    return fold(entry) if isinstance(entry, str) else ""


def other_than_sheet(data: Data, game: Game[Any], raw: bytes, path: Path) -> str | None:
    """What the file is, if it is surely not a sheet. A bare `name` fits three of the four."""
    if "stats" in data or len(data) > _MOST_KEYS:  # every saved sheet has stats
        return None
    if not _has_any(data, ["name"]) and (_has_any(data, _TABLE_KEYS) or _named("table", path)):
        return A_TABLE
    if not _has_any(data, ["game"]) and _is_campaign(data, raw, path):
        return A_CAMPAIGN
    in_packs = path.absolute().parent.name.lower() == PACKS
    return A_PACK if in_packs and _has_only(data, game.pack_model.model_fields) else None


def fits_a_pack(data: Data, game: Game[Any]) -> bool:
    """Whether it reads as a pack with something in it, as some sheets do too."""
    with suppress(ValueError):
        tidied = tidy(game.pack_model, data)
        game.pack_model(**game.complete_pack(tidied))
        return any(entries for key, entries in tidied.items() if key not in Pack.model_fields)
    return False


def _is_campaign(data: Data, raw: bytes, path: Path) -> bool:
    named = _named("campaign", path)
    if not (named or "format" in data or _has_any(data, ["packs"]) or not _has_any(data, ["name"])):
        return False  # before the model is built, which loads both games
    model = campaign_model()
    if not _has_only(data, model.model_fields):
        return False
    if named or _has_any(data, ["packs"]):
        return True
    if not _has_any(data, ["name"]):
        return not _has_only(data, ["format"])
    # A name and house rules could be a hero, unless it is to the letter what we save.
    with suppress(ValueError):
        return raw.replace(b"\r\n", b"\n") == encode(model(**tidy(model, data)))
    return False


def _named(stem: str, path: Path) -> bool:
    """Whether the file has this name, or that of a variant or a copy of it."""
    own = path.stem
    stems = (own.split(".")[0], certain_original(own) or "", *possible_originals(own))
    return stem in map(str.lower, stems)


def _has_any(data: Data, keys: Iterable[str]) -> bool:
    return any(spelled_as(key, keys) for key in data)


def _has_only(data: Data, keys: Iterable[str]) -> bool:
    return all(spelled_as(key, keys) for key in data)
