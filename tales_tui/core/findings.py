"""What comes of reading a post: a character, what was found on the way, and a verdict."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tales_tui.core.model import Character

Verdict = Literal["legal", "not legal", "not sure"]
Answers = Mapping[str, bool]
"""Yes or no, by a question's `id`."""


class Source(NamedTuple):
    """A line of the post, counted from 1. The whole post is line 0."""

    number: int = 0
    text: str = ""


class Finding(NamedTuple):
    kind: Literal["assumed", "agrees", "disagrees", "unread", "unsure", "broken"]
    """unread: it is left over, and can carry no price. unsure: it could carry one, and no answer
    settles it. broken: a rule that the sheet breaks, even with all its claims granted."""
    text: str
    line: Source = Source()


class Question(NamedTuple):
    """A guess. The character has it until the answer is no."""

    text: str
    line: Source = Source()

    @property
    def id(self) -> str:
        """The same after an edit to another line of the post."""
        return f"{self.line.text}\n{self.text}"


class Claimed(NamedTuple):
    """Something that only the GM can grant."""

    kind: Literal["xp", "treasure", "rule", "free", "found", "altered", "custom", "kind", "minion"]
    """xp, treasure: `amount` above the folder's start. rule: a house rule that is not the
    folder's. found: a ledger line that offsets a price. altered: a trait that differs from the
    catalogue's. kind: it is no hero. minion: one that no trait grants, or with another budget."""
    text: str
    amount: int = 0


@dataclass(frozen=True)
class Reading:
    character: Character
    """With its claims granted. In a folder with a campaign, its house rules are the campaign's."""
    findings: tuple[Finding, ...] = ()
    questions: tuple[Question, ...] = ()
    """Those that have no answer yet."""
    claimed: tuple[Claimed, ...] = ()
    stated: frozenset[str] = frozenset()
    """The character's fields that the post gives at all. The others hold defaults, and "ledger"
    is here only if its lines are listed. Also each stat given, "trait_text" and "item_slots"."""
    left_over: tuple[str, ...] = ()
    """The lines that are no part of the character."""
    ungranted: tuple[str, ...] = ()
    """The further rules that it breaks if its claims are not granted."""
    in_campaign: bool = False
    own_format: bool = False
    """Whether it is one of our exports, in which what is left out is not there."""

    @property
    def sure(self) -> bool:
        """Nothing that could carry a price is unread or only guessed."""
        return not self.questions and all(found.kind != "unsure" for found in self.findings)

    @property
    def verdict(self) -> Verdict:
        """As an application. With no campaign, nothing says what the GM has granted."""
        broken = any(found.kind == "broken" for found in self.findings)
        # Even unspent, XP that nobody gave would be on the sheet.
        needs_gm = self.ungranted or any(c.kind in ("xp", "treasure", "kind") for c in self.claimed)
        if (broken or (needs_gm and self.in_campaign)) and not self.questions:
            return "not legal"
        return "legal" if self.sure and not needs_gm else "not sure"

    def with_left_over(self) -> Character:
        """The character to save as a new sheet, so that nothing of the post is lost."""
        return self.character.but(notes="\n".join((self.character.notes, *self.left_over)))
