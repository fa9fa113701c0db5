"""Where the loose reader stands in a post, and what it has taken so far."""

import re
from dataclasses import dataclass, field

from tales_tui.core.findings import Source
from tales_tui.core.importer import Claim, Report
from tales_tui.posts.lines import Line
from tales_tui.posts.phrases import Phrases
from tales_tui.posts.words import TOLD, Labels, is_sentence


@dataclass(eq=False)
class Section:
    key: str = ""
    opener: Line = field(default_factory=Line)
    entry: Line | None = None
    """The line of its latest entry, which is the opener's if the label has a value beside it."""
    last: Claim = field(default_factory=lambda: Claim("", Source()))
    tight: bool = False
    """Its entries have no blank lines between them, so a blank line ends it."""

    def ends_before(self, line: Line) -> bool:
        ended = line.fresh and bool(self.entry or self.key in TOLD)
        ended |= self.opener.text.endswith("?") and line.text.endswith("?")  # a form's next
        ended |= self.opener.bullet and not line.is_under(self.opener)
        if self.entry is self.opener:
            carries_on = is_sentence(line.text) if self.key in TOLD else not line.gap
            ended |= not (line.is_under(self.opener) or carries_on)
        elif self.entry and line.gap and not (line.rank or line.is_under(self.entry)):
            ended |= (self.entry.bullet or self.tight) and not line.bullet
        return ended and self.key != "another"


class Place:
    def __init__(self, read: Phrases, report: Report, known: list[Claim]) -> None:
        """`known` has what the strict reader made of the rest of the sheet."""
        self.read, self.game, self.labels, self.report = read, read.game, Labels(read.game), report
        self.claims, self.at = [*known], Section()
        self.given = {claim.name if claim.kind == "stat" else claim.kind: claim for claim in known}
        self._listed_in: dict[str, Section] = {}

    def begin(self, line: Line, below: Line, phrases: list[tuple[str, str]]) -> None:
        self.at = Section() if self.at.ends_before(line) else self.at
        self.line, self.below, self.source = line, below, line.source
        self.phrases, self.joint = phrases, ""
        """What is left of the line, and what parts the present phrase from the one before."""
        self.ahead = Claim("", line.source)
        """Tags and details that came before their trait or item."""
        self.words, self.told = "", False
        """What no recogniser took, and whether a description has begun."""
        self.chatter = False
        """A sentence has begun, so its commas part no entries."""
        self.kept = False
        """It names a trait that is not bought, so it goes into the notes."""
        entry = self.at.entry if self.at.entry is not self.at.opener or line.bullet else None
        self.under = bool(
            self.at.last.kind and entry and (line.is_under(entry) or self._explains(entry))
        )

    def _explains(self, entry: Line) -> bool:
        """A line with a full stop, straight after an entry that has none, is about that entry."""
        line, (details, words) = self.line, self.read.details(self.source, self.next)
        prose = line.text.endswith(".") and line.text.count(" ") > 2 and entry.text[-1] != "."
        named = self.is_trait(self.next) or (self.colon_next and (words or not details))
        return prose and not (named or line.gap or line.bullet or line.lead or "(" in self.next)

    @property
    def next(self) -> str:
        return self.phrases[0][1] if self.phrases else ""

    @property
    def colon_next(self) -> bool:
        return bool(self.phrases) and bool(re.search("[:=]", self.phrases[0][0]))

    @property
    def value_next(self) -> bool:
        return bool(self.phrases) and not re.fullmatch(r"[.!?]\s+|; ?|.*and.*", self.phrases[0][0])

    @property
    def listed(self) -> bool:
        """A comma or the like comes before the phrase."""
        return bool(re.search(r"[,;/+&●○★☆]|and", self.joint))

    @property
    def in_entry(self) -> bool:
        return self.under or (self.at.entry is self.line and bool(self.at.last.kind))

    @property
    def among_items(self) -> bool:
        return self.at.key in self.labels.things

    @property
    def among_traits(self) -> bool:
        return self.at.key in self.labels.lists and not self.among_items

    @property
    def new_heading(self) -> bool:
        return self.at.entry is not self.line and self.line.outranks(self.at.opener, self.at.entry)

    @property
    def unlike_entries(self) -> bool:
        """It has no bullet, and the list has bullets, or was all on its label's line."""
        entry = self.at.entry
        bare = entry and entry is not self.line and not self.line.bullet
        return bool(
            entry
            and bare
            and (entry.bullet or (entry is self.at.opener and not self.line.is_under(entry)))
        )

    @property
    def _lists_over(self) -> bool:
        """The traits have had their heading, and the items have followed them."""
        trait, item = self.given.get("trait"), self.given.get("item")
        headed = "traits" in self.report.stated
        return bool(headed and trait and item and trait.line.number < item.line.number)

    def is_trait(self, text: str) -> bool:
        return "unknown" not in self.read.trait(self.source, text).tags

    def has_category(self, claim: Claim) -> bool:
        tags = {*claim.tags, *self.ahead.tags, *self.read.tags(self.next)}
        return not tags.isdisjoint(self.game.categories)

    def give_way(self) -> bool:
        """What follows a label is read as if it began the line."""
        self.phrases[:1], self.told = [("", self.next)] if self.phrases else [], False
        return True

    def open(self, key: str = "") -> None:
        self.at = Section(key, self.line)
        self.under = self.told = self.chatter = False

    def add(self, claim: Claim) -> bool:
        self.given[claim.name if claim.kind == "stat" else claim.kind] = claim
        self.claims.append(claim)
        return True

    def add_entry(self, claim: Claim) -> bool:
        if not (self.among_items if claim.kind == "item" else self.among_traits):
            if claim.kind == "trait" and self._lists_over and not self.has_category(claim):
                claim.doubt = claim.doubt or f"{claim.name} is bought?"
                claim.otherwise = claim.otherwise or Claim("mention", claim.line)
            self.at = Section("items" if claim.kind == "item" else "traits")
        at, self.kept = self.at, self.kept or claim.kind == "mention"
        at.tight |= at.entry not in (None, self.line) and not self.line.gap
        at.entry, at.last, self.told, self.under = self.line, claim, False, False
        claim.tags += [*self.ahead.tags, at.key]
        claim.parts, self.ahead.parts = claim.parts + self.ahead.parts, []
        # A post may name a trait in a summary, and again where it describes it.
        if claim.kind == "item" or self._listed_in.setdefault(claim.name + claim.value, at) is at:
            for _ in range(next((int(t[-1]) for t in claim.tags if re.match("x ?[2-9]", t)), 1)):
                self.add(claim)
        return True
