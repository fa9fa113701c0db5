"""The verdict on a sheet, as `tales check` and the roster give it."""

from pathlib import Path
from typing import Any, NamedTuple

from tales_tui.core.edits import Problem, errors
from tales_tui.core.errors import Unreadable
from tales_tui.core.library import Campaign, Library
from tales_tui.core.model import Character
from tales_tui.games import game_of


class Audit(NamedTuple):
    path: Path
    character: Character | None
    problems: tuple[Problem, ...]

    @classmethod
    def of(
        cls, path: Path, read: Character | Unreadable, library: Library | None = None
    ) -> "Audit":
        """With a library, also remark on where the sheet differs from it."""
        if isinstance(read, Unreadable):
            return cls(path, None, (Problem("error", "unreadable", str(read)),))
        game = game_of(read)
        remarks = game.remarks(read, library) if library else ()
        return cls(path, read, (*game.problems(read), *remarks))

    def under(self, campaign: Campaign) -> "Audit":
        """The audit that the sheet would get under another campaign, and what would change."""
        if self.character is None:
            return self
        character, effects = game_of(self.character).under_campaign(self.character, campaign)
        after = Audit.of(self.path, character)
        return after._replace(problems=(*effects, *after.problems))

    @property
    def legal(self) -> bool:
        return not errors(self.problems)

    @property
    def verdict(self) -> str:
        return "unreadable" if self.character is None else "legal" if self.legal else "has problems"

    def as_json(self) -> dict[str, Any]:
        character = self.character
        return {
            "file": str(self.path),
            "name": character.name if character else None,
            "game": character.game if character else None,
            "legal": self.legal,
            "problems": [problem.as_json() for problem in self.problems],
            "totals": game_of(character).totals(character) if character else {},
        }
