"""A game's part in reading posts: the words that it knows, and building from claims."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import ClassVar, Generic

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tales_tui.core.edits import C
from tales_tui.core.findings import Answers, Claimed, Finding, Question, Source
from tales_tui.core.library import Library
from tales_tui.core.sheet import Layout
from tales_tui.core.text import fold

_WORD = re.compile(r"[^\W_]+(?:['’`][^\W_]+)?|&")


@dataclass(eq=False)
class Claim:
    """One thing that a post says."""

    kind: str
    """"stat", "trait", "item", "mention", or a key of the game's facts, totals or details."""
    line: Source
    name: str = ""
    value: str = ""
    """A number as it was written, or a trait's choice."""
    tags: list[str] = field(default_factory=list)
    text: str = ""
    parts: list["Claim"] = field(default_factory=list)
    """What is said of an item."""
    exact: bool = False
    """It is as we print it, and is taken at its word."""
    doubt: str = ""
    """What to ask, if it is only a guess."""
    otherwise: "Claim | None" = None
    """What stands if the answer is no."""


@lru_cache(maxsize=16_384)
def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text).replace("&", "and"))


class Names:
    """Known names, found whatever their case, spacing and punctuation."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._names = {letters(spelling): name for spelling, name in spellings.items()}
        self._starts = {key[:n] for key in self._names for n in range(1, len(key))}
        self.guess = lru_cache(maxsize=4096)(self._guess)

    def get(self, text: str) -> str:
        return self._names.get(letters(text), "")

    def within(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each name in the text, with its start and end. Of two at one place, the longer."""
        words, end = [(letters(w[0]), w.start(), w.end()) for w in _WORD.finditer(text)], 0
        for n, (_, start, _) in enumerate(words):
            key, name = "", ""
            for word, _, stop in words[n : n + 15] if start >= end else ():
                found = self._names.get(key := key + word)
                # "Awaken, Beast Master" is not Awaken Beast.
                if found and {*text[start:stop]} & {*",;:|()"} <= {*found}:
                    name, end = found, stop
                if key not in self._starts:
                    break
            if name:
                yield name, start, end

    def _guess(self, text: str, likeness: float = 0.72) -> str:
        """The name that the text misspells, or the only one that it cuts short."""
        if len(key := letters(text)) < 3:
            return ""
        scorer = OSA.normalized_similarity
        if near := process.extractOne(
            key, self._names.keys(), scorer=scorer, score_cutoff=likeness
        ):
            return self._names[near[0]]
        found = {self._names[known] for known in self._names if key in known} if key[10:] else set()
        if not found and likeness < 0.8 and key in self._starts:
            found = {name for known, name in self._names.items() if known.startswith(key)}
        return found.pop() if len(found) == 1 else ""


@dataclass
class Report:
    """What the readers and a game's builder have to say, as they go."""

    answers: Answers
    findings: list[Finding] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    claimed: list[Claimed] = field(default_factory=list)
    left_over: list[Source] = field(default_factory=list)
    stated: set[str] = field(default_factory=set)

    def ask(self, text: str, line: Source) -> bool:
        """Yes, until the answer is no."""
        if (question := Question(text, line)).id not in self.answers:
            self.questions.append(question)
        return self.answers.get(question.id, True)

    def assume(self, text: str) -> None:
        self.findings.append(Finding("assumed", text))

    def unsure(self, text: str, line: Source) -> None:
        self.findings.append(Finding("unsure", text, line))
        self.left_over.append(line)

    def check(self, what: str, stated: int, found: int, line: Source | None = None) -> None:
        """With a `line`, a difference suggests that something with a price was not read."""
        said = f"The post gives {what} as {stated}. That "
        if stated == found:
            self.findings.append(Finding("agrees", f"{said}agrees."))
        else:
            self.findings.append(Finding("disagrees", f"{said}does NOT agree: it is {found}."))
            if line and not self.ask(
                asked := f"{found} is right for {what}, and not {stated}?", line
            ):
                self.findings.append(Finding("unsure", f"The answer to “{asked}” was no.", line))


class Importer(ABC, Generic[C]):
    """Each mapping has a key, and a pattern for the ways in which people write it."""

    stats: ClassVar[Sequence[str]]
    facts: ClassVar[Mapping[str, str]]
    """The labels that have words after them."""
    totals: ClassVar[Mapping[str, str]]
    """The labels that have numbers beside them."""
    categories: ClassVar[Mapping[str, str]]
    """The kinds of trait."""
    item_kinds: ClassVar[Mapping[str, str]]
    details: ClassVar[Mapping[str, str]]
    """What can be said of an item, besides its traits. Any group holds the value."""
    printed_sections: ClassVar[Mapping[str, Layout]]
    """The titles on our own sheet."""
    traits: Names
    item_traits = Names({})
    summaries: Mapping[str, str] = {}
    with_choice: frozenset[str] = frozenset()
    """The traits and item traits that ask for a choice."""
    themes: frozenset[str] = frozenset()
    theme_of: Mapping[str, str] = {}
    """Both as `letters` gives them."""
    weighed_totals: ClassVar[Sequence[str]] = ()
    """The totals whose labels are also written beside prices."""
    values: Mapping[str, Names] = {}
    """The facts that are known by their value alone."""

    def __init__(self, library: Library) -> None:
        self.library = library

    @abstractmethod
    def printed(self, section: str, row: Claim) -> Claim | None:
        """A row of our own sheet, other than a fact, total or stat. None if we don't print it."""

    @abstractmethod
    def build(self, sheets: Sequence[Sequence[Claim]], report: Report, today: date) -> C:
        """From the claims of a sheet, and then those of each of its minions."""


def values(claims: Sequence[Claim], kind: str = "") -> dict[str, str]:
    """The first value of each kind of claim or, within one kind, of each name."""
    of_kind = [claim for claim in reversed(claims) if kind in ("", claim.kind)]
    return {claim.name if kind else claim.kind: claim.value for claim in of_kind}
