"""What a characters folder offers a game besides sheets: homebrew packs and house rules."""

from dataclasses import dataclass

from tales_tui.core.model import FORMAT, Count, Frozen, Line, Prose


class Pack(Frozen):
    """The head of a pack file. Each game adds its own lists."""

    ALWAYS_SAVED = ("format", "game")

    format: Count = FORMAT
    game: str
    name: Line = ""
    description: Prose = ""


@dataclass(frozen=True, eq=False)
class Library:
    packs: tuple[Pack, ...] = ()
    rules: Frozen | None = None
    """The campaign's house rules, where the folder has a campaign."""
    faults: tuple[str, ...] = ()
    """A message for each pack or campaign file that could not be read."""


NO_LIBRARY = Library()
