"""Stage 2 of reading a post: lines become fields, each with its label and its section."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from tales_tui.core.text import fold
from tales_tui.formats.posts.markup import Line

LONGEST = 3000
"""A longer line is prose, and no time is spent on it."""
PROSE = {
    "background": "background|backstory|history|bio(graphy)?|story",
    "notes": "(other )?notes?",
    "private_notes": "private notes?",
    "problems": "problems",
}
_LABELLED = re.compile(
    r"([^:=(\[]{1,30}?) ?(?:[(\[]([^()\[\]]{0,40})[)\]])? ?(?:(?:[:=]| [-–—] | (?=[+−-]?\d))(.*))?"
)


@dataclass
class Field:
    line: Line
    key: str = ""
    """Which known label it has, if any."""
    value: str = ""
    """What follows the label, or else the whole line."""
    label: str = ""
    aside: str = ""
    """What stands in brackets after the label."""
    section: str = ""
    under: list[Line] = field(default_factory=list)

    def as_written(self) -> list[str]:
        return [line.as_written() for line in (self.line, *self.under)]


@dataclass(frozen=True)
class Vocabulary:
    """A game's labels: each key with a pattern for the ways in which people write it."""

    labels: Mapping[str, str]
    sections: Mapping[str, str]
    across: frozenset[str]

    def labelled(self, line: Line, exact: bool) -> Field:
        match = _LABELLED.fullmatch(line.text[:LONGEST])
        if not match or (exact and line.bullet):
            return Field(line, value=line.text)
        label, value = fold(match[1]), line.text[match.start(3) :] if match[3] else ""
        # In our own exports only a heading opens a section, whatever else is named like one.
        sections = {} if exact and not line.rank else {**self.sections, **PROSE}
        for key, pattern in {**self.labels, **sections}.items():
            if re.fullmatch(pattern, label):
                value = re.sub(" [|•·] ", "; ", value) if key in self.sections else value
                return Field(line, key, value.strip(), label, match[2] or "")
        return Field(line, value=line.text)

    def one_to_a_line(self, lines: Iterable[Line]) -> Iterator[Line]:
        """'XP: 10 | Treasure: 2' as two lines."""
        labels = "|".join(self.labels.values())
        between = re.compile(rf"(?:  | \| ?|[,;] | / ) {{0,40}}(?=(?:{labels}) ?:)", re.IGNORECASE)
        for line in lines:
            parts = between.split(line.text) if len(line.text) < LONGEST else [line.text]
            yield from (replace(line, text=part.strip()) for part in parts)


def _is_sentence(line: Line) -> bool:
    head = re.split(r":| [-–—] |\(", line.text)[0]
    wordy = len(head.split()) > 8 and "," not in head
    return not line.bullet and (wordy or (" " in head and head.endswith((".", "!", "?"))))


def split_fields(lines: Iterable[Line], vocabulary: Vocabulary, exact: bool) -> list[Field]:
    """`exact` is for our own exports, where nothing has to be guessed."""
    fields: list[Field] = []
    opener = last = blank = Field(Line(""))
    gap = False
    for line in lines if exact else vocabulary.one_to_a_line(lines):
        if not line.text:
            gap = True
            continue
        new = vocabulary.labelled(line, exact)
        deeper = line.depth > last.line.depth or (last.line.rank > line.rank and not last.key)
        if opener.key in PROSE and (line.depth > opener.line.depth or not (new.key or line.rank)):
            opener.under += [Line("")] * (gap and bool(opener.value or opener.under)) + [line]
        elif last.key in vocabulary.labels and not (last.value or new.key or line.rank or exact):
            last.value = line.text  # a label on one line, and its value on the next
        elif (
            last.section and deeper and not last.key and (exact or not new.key) and _has_text(last)
        ):
            last.under.append(line)
        else:
            if new.key in vocabulary.sections or new.key in PROSE:
                opener = new
            elif _leaves(opener, last, new, gap) and not exact:
                opener = blank
            new.section = "" if _is_sentence(line) and not (new.key or exact) else opener.key
            fields.append(last := new)
        gap = False
    return fields


def _has_text(entry: Field) -> bool:
    """Sums are indented to line up, and not to nest."""
    return not entry.section.endswith("_sum")


def _leaves(opener: Field, last: Field, new: Field, gap: bool) -> bool:
    """Whether a line that opens no section still ends the open one."""
    if new.key:
        return bool(opener.value) or opener.key in PROSE
    if new.line.rank:
        return new.line.rank >= opener.line.rank > 0 or new.line.rank > 1 > opener.line.rank
    if opener.value and not new.line.bullet:
        return gap or not last.value.endswith((",", ";"))
    return gap and last is not opener and bool(last.line.bullet) and not new.line.bullet
