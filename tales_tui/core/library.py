"""What a characters folder offers a game besides sheets: homebrew packs and a campaign."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from tales_tui.core.model import Names, OneLine, Prose, Stored


class Pack(Stored):
    """The head of a pack file. Each game adds its own lists."""

    ALWAYS_SAVED = ("format", "game")

    game: str
    name: OneLine = ""
    description: Prose = ""


class PackEdit(NamedTuple):
    """What an action returns to have a pack changed, since a game touches no file."""

    name: str
    blank: Pack
    change: Callable[[Any], Pack]
    what: str


class Campaign(Stored):
    """The head of a campaign file. `games.campaign_model` adds a table for each game's settings."""

    name: OneLine = ""
    packs: Names | None = None
    """The packs in use, by file name. Left out, every pack in the folder is."""


@dataclass(frozen=True, eq=False)
class Library:
    packs: tuple[Pack, ...] = ()
    campaign: Campaign | None = None
    faults: tuple[str, ...] = ()
    """A message for each pack or campaign file that could not be read."""


NO_LIBRARY = Library()
