"""The verdict on a sheet, as `tales check` and the roster give it, and on a post."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tales_tui.core.cells import Span
from tales_tui.core.edits import Outcome, Problem, errors
from tales_tui.core.errors import Unreadable
from tales_tui.core.game import Game
from tales_tui.core.guidance import needed
from tales_tui.core.library import Campaign, Library
from tales_tui.core.model import Character
from tales_tui.core.text import one_line
from tales_tui.games import game_of
from tales_tui.storage import disk
from tales_tui.storage.sync_copies import original_of

if TYPE_CHECKING:
    from tales_tui.core.findings import Answers, Reading


def read_post(
    post: str, library: Library, today: date, answers: "Answers | None" = None
) -> "Outcome[Reading]":
    """A post as a character, under the library's campaign and packs. Nothing is saved."""
    from tales_tui import posts  # slow to import

    return posts.reading_of(post, library, today)


def titled(character: Character | None, path: Path) -> str:
    """The character's name first, and the file's second."""
    return one_line(f"{character.name} ({path.name})" if character else path.name)


def readiness(game: Game[Any], character: Character) -> Span:
    """Of a sheet that breaks no rule."""
    if waiting := needed(game.to_do(character)):
        return Span(f"{len(waiting)} to do", "caution", "waiting")
    return Span("legal", "good", "yes")


def copy_warning(original: Path) -> str:
    return (
        f"A sync tool made this copy of {one_line(original.name)}, so it takes no turns or awards. "
        "Compare the two, and keep the one that you want."
    )


class Audit(NamedTuple):
    path: Path
    character: Character | None
    problems: tuple[Problem, ...]
    original: Path | None = None
    """The sheet that a sync tool made this copy of. A copy is no member of the party."""

    @classmethod
    def of(
        cls, path: Path, read: Character | Unreadable, library: Library | None = None
    ) -> "Audit":
        """With a library, also remark on where the sheet differs from it."""
        if isinstance(read, Unreadable):
            return cls(path, None, (Problem("error", "unreadable", str(read)),))
        game = game_of(read)
        remarks = game.remarks(read, library) if library else ()
        problems = [*game.problems(read), *remarks]
        if original := original_of(path):
            problems.append(Problem("advice", "sync copy", copy_warning(original)))
        return cls(path, read, tuple(problems), original)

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
        if self.character is None:
            return "unreadable"
        return "sync copy" if self.original else "legal" if self.legal else "has problems"

    @property
    def to_do(self) -> list[str]:
        """What a new character still lacks. None of it is against the rules."""
        lines = needed(game_of(self.character).to_do(self.character)) if self.character else ()
        return [*map(str, lines)]

    @property
    def title(self) -> str:
        return titled(self.character, self.path)

    def as_json(self) -> dict[str, Any]:
        character = self.character
        return {
            "file": str(self.path),
            "name": character.name if character else None,
            "game": character.game if character else None,
            "legal": self.legal,
            "copy_of": str(self.original) if self.original else None,
            "problems": [problem.as_json() for problem in self.problems],
            "to_do": self.to_do,
            "totals": game_of(character).totals(character) if character else {},
        }


def members(audits: Sequence[Audit]) -> list[Audit]:
    """Each character once: not a sync tool's copy, nor a second link to the same file."""
    unique: dict[Path, Audit] = {}
    for audit in sorted(audits, key=lambda audit: audit.path.is_symlink()):
        if audit.character and not audit.original:
            unique.setdefault(disk.real(audit.path), audit)
    return [audit for audit in audits if unique.get(disk.real(audit.path)) is audit]
