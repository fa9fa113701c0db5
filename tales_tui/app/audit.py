"""The verdict on a sheet, as `tales check` and the roster give it, and on a post."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tales_tui.core.cells import Span
from tales_tui.core.edits import Outcome, Problem, Refusal, errors
from tales_tui.core.errors import Unreadable
from tales_tui.core.game import Game
from tales_tui.core.guidance import needed
from tales_tui.core.library import Campaign, Library
from tales_tui.core.model import Character
from tales_tui.core.text import counted, one_line, shortened
from tales_tui.core.typed import one_of, quoted
from tales_tui.games import game_of
from tales_tui.storage import disk
from tales_tui.storage.sync_copies import original_of

if TYPE_CHECKING:
    from tales_tui.core.findings import Answers, Question, Reading, Source

_KIND = attrgetter("kind")
_VERDICTS = {
    "legal": "The sheet is legal.",
    "not legal": "The sheet is NOT legal.",
    "not sure": "The verdict is: not sure.",
}


def read_post(
    post: str, library: Library, today: date, answers: "Answers | None" = None
) -> "Outcome[Reading]":
    """A post as a character, under the library's campaign and packs. Nothing is saved."""
    from tales_tui import posts  # slow to import

    return posts.read_post(post, library, today, answers or {})


@lru_cache(maxsize=1)  # a dialog wants both the report and the questions, on every key
def read_in_turn(
    post: str, library: Library, today: date, said: tuple[bool, ...]
) -> "Outcome[Reading]":
    """Each answer is to the first question that was still open."""
    answers: dict[str, bool] = {}
    while True:
        outcome = read_post(post, library, today, answers)
        if isinstance(outcome, Refusal) or not (said[len(answers) :] and outcome.value.questions):
            return outcome
        waiting = (question.id for question in outcome.value.questions)
        answers |= dict(zip(waiting, said[len(answers) :], strict=False))


def next_question(
    post: str, library: Library, today: date, said: tuple[bool, ...]
) -> "Question | None":
    """The one that `read_in_turn` would give one more answer to."""
    answers: dict[str, bool] = {}
    while True:
        outcome = read_post(post, library, today, answers)
        if isinstance(outcome, Refusal) or not (waiting := outcome.value.questions):
            return None
        if len(rest := said[len(answers) :]) < len(waiting):
            return waiting[len(rest)]
        answers |= dict(zip((question.id for question in waiting), rest, strict=False))


def yes_or_no(typed: str) -> tuple[bool, ...]:
    """From 'yes, no, y'. Raises `Mistyped`."""
    words = typed.replace(",", " ").replace(";", " ").split()
    return tuple(one_of(word, ("yes", "no", "y", "n")).startswith("y") for word in words)


def asked(question: "Question") -> str:
    """A long line is shown from just before the words in doubt."""
    line, subject = question.line, re.split(r'"?(?::| is | has | does )', question.text)[0]
    at = line.text.lower().find(subject.lower().lstrip('"'))
    if at > 45 and line.text[70:]:
        line = line._replace(text=f"…{line.text[at - 30 :].partition(' ')[2]}")
    return f"{question.text}{_where(line)}"


def _where(line: "Source") -> str:
    return f" (line {line.number}: {shortened(one_line(line.text), 70)})" if line.number else ""


def report_on(reading: "Reading") -> list[str]:
    """The verdict and its reasons, and then all else that was found."""
    found = {kind: [*each] for kind, each in groupby(sorted(reading.findings, key=_KIND), _KIND)}
    lines = [_VERDICTS[reading.verdict], *map(asked, reading.questions)]
    lines += [each.text + _where(each.line) for each in found.pop("unsure", ())]
    lines += [each.text for each in found.pop("broken", ())]
    for claim in reading.claimed:
        lines.append(f"Claimed, for the GM to grant: {claim.text}.")
    lines += [f"Without its claims: {text}" for text in reading.ungranted]
    unread = [quoted(each.text) for each in found.pop("unread", ())]
    lines += [each.text for each in reading.findings if each.kind in found]
    if unread:
        shown = "; ".join(unread[:5]) + ("; …" if unread[5:] else "")
        lines.append(
            f"{counted(len(unread), 'line')} not understood, and kept in the notes: {shown}"
        )
    return lines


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
