"""Stage 2 of reading a post: lines become fields, each with its label and its section."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from tales_tui.core.text import fold
from tales_tui.posts.markup import LONGEST, PostLine

PROSE = {
    "background": "background|backstory|history|bio(graphy)?|story",
    "notes": "(other )?notes?",
    "private_notes": "private notes?",
    "problems": "problems",
}
OTHER = "other"
"""The section under a heading that is not the game's. Its lines go to the notes."""
_OTHER_HEADINGS = (
    "appearance|description|personality|flaws?|goals?|quirks?|bonds?|relationships?|"
    "wish ?list|(?:future|next|planned|wanted) .*"
)
_NUMBER = re.compile(r"[+−-]?[0-9]+$")
_LABELLED = re.compile(
    r"([^:=(\[]{1,30}?) ?"  # the label
    r"(?:[(\[]([^()\[\]]{0,40})[)\]])? ?"  # an aside
    r"(?:(?:[:=]|\.{3,}| [-–—] | (?=[+−-]?\d))(.*))?"  # the value
)


@dataclass(eq=False)
class Field:
    line: PostLine
    key: str = ""
    """Which known label it has, if any."""
    value: str = ""
    """What follows the label, or else the whole line."""
    label: str = ""
    aside: str = ""
    """What stands in brackets after the label."""
    section: str = ""
    under: list[PostLine] = field(default_factory=list)

    def as_written(self) -> list[str]:
        return [line.as_written() for line in (self.line, *self.under)]


@dataclass(frozen=True)
class Vocabulary:
    """A game's labels: each key with a pattern for the ways in which people write it."""

    labels: Mapping[str, str]
    sections: Mapping[str, str]
    across: frozenset[str]

    def labelled(self, line: PostLine, exact: bool) -> Field:
        match = _LABELLED.fullmatch(line.text[:LONGEST])
        if not match or line.struck or (exact and line.bullet):
            return Field(line, value=line.text)
        label, value = fold(match[1]), line.text[match.start(3) :] if match[3] else ""
        # In our own exports only a heading opens a section, whatever else is named like one.
        sections = {OTHER: _OTHER_HEADINGS, **self.sections, **PROSE}
        sections = {} if exact and not line.rank else sections
        for key, pattern in {**self.labels, **sections}.items():
            if re.fullmatch(pattern, label):
                return Field(line, key, value.strip(), label, match[2] or "")
        return Field(line, value=line.text)

    def one_to_a_line(self, lines: Iterable[PostLine]) -> Iterator[PostLine]:
        """'XP: 10 | Treasure: 2' as two lines."""
        labels = "|".join(self.labels.values())
        gap = r"(?:  | \| ?|[,;] | / ) {0,40}"
        between = re.compile(
            rf"(?:{gap}|(?<=\d) )(?=(?:{labels}) ?:)|(?<=\w)   {{0,40}}(?=[a-z]+ ?:)", re.IGNORECASE
        )
        for line in lines:
            parts = [line.text]
            if len(line.text) < LONGEST:
                parts = between.split(re.sub(r"(?<=\w)  +:", ":", line.text))
            yield from (replace(line, text=part.strip()) for part in parts)


def _is_sentence(line: PostLine) -> bool:
    head = re.split(r":| [-–—] |\(", line.text)[0]
    wordy = len(head.split()) > 8 and "," not in head
    return not line.bullet and (wordy or (" " in head and head.endswith((".", "!", "?"))))


def split_fields(
    lines: Iterable[PostLine],
    vocabulary: Vocabulary,
    exact: bool,
    is_entry: Callable[[str, str], bool],
) -> list[Field]:
    """`exact` is for our own exports, where nothing has to be guessed.

    `is_entry` says of a line like a heading, and the line after it, whether it names a thing.
    """
    rows = list(lines if exact else vocabulary.one_to_a_line(lines))
    fields: list[Field] = []
    opener = last = blank = Field(PostLine(""))
    for above, line, below in zip([blank.line, *rows], rows, [*rows[1:], blank.line], strict=False):
        if not line.text:
            continue
        new, gap = vocabulary.labelled(line, exact), not above.text
        opens = new.key in vocabulary.sections or new.key in (*PROSE, OTHER)
        if opener.key in PROSE and (line.depth > opener.line.depth or not (new.key or line.rank)):
            if gap and (opener.value or opener.under):
                opener.under.append(PostLine(""))
            opener.under.append(line)
        elif not exact and _awaits_value(last, new, vocabulary):
            last.value = line.text if last.key else f"{last.value.rstrip(':')}: {line.text}"
        elif _is_under(last, line) and (exact or not opens):
            last.under.append(line)
        else:
            if opens:
                opener = new
            elif exact or (
                not new.key and _like_a_heading(line) and is_entry(line.text, below.text)
            ):
                pass
            elif not new.key and opener is not blank and _is_heading(line, opener.line):
                opener = Field(line, OTHER)
            elif _ends_list(opener, last, new, gap):
                opener = blank
            chatter = _is_sentence(line) and not (new.key or exact)
            new.section = OTHER if chatter else opener.key
            fields.append(last := new)
    return fields


def _awaits_value(last: Field, new: Field, vocabulary: Vocabulary) -> bool:
    """A label on one line, and its value on the next."""
    if last.key:
        return last.key in vocabulary.labels and not (last.value or new.key or new.line.rank)
    return fold(last.value).rstrip(":") in vocabulary.across and bool(_NUMBER.match(new.value))


def _is_under(entry: Field, line: PostLine) -> bool:
    deeper = line.depth > entry.line.depth or entry.line.rank > line.rank
    # Sums are indented to line up, and not to nest.
    listed = entry.section not in ("", OTHER) and not entry.section.endswith("_sum")
    return deeper and listed and not entry.key


def _like_a_heading(line: PostLine) -> bool:
    return bool(line.rank) or (line.text.endswith(":") and not line.bullet)


def _is_heading(line: PostLine, opener: PostLine) -> bool:
    """One smaller than the section's own heads an entry of it."""
    return _like_a_heading(line) and not 0 < line.rank < opener.rank


def _ends_list(opener: Field, last: Field, new: Field, gap: bool) -> bool:
    if new.key:
        return bool(opener.value) or opener.key in PROSE
    if opener.value and not new.line.bullet:
        return gap or not last.value.endswith((",", ";"))
    unlisted = last.line.bullet and not (new.line.bullet or new.line.rank)
    return gap and last is not opener and bool(unlisted) and opener.key != OTHER
