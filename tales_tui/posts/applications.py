"""One of our applications, filled in. Its guide and its example lines are no part of the answer."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from tales_tui.core.application import EXAMPLE, FORM, GUIDE, STORY, TITLE
from tales_tui.core.findings import Source
from tales_tui.core.importer import Claim, Report, letters
from tales_tui.core.model import MAX_LINE
from tales_tui.posts.labels import NOTHING
from tales_tui.posts.markup import BREAK, plain, rows_in

_EXAMPLE = rf"(?i)[\W\d_]*{EXAMPLE}\s*:(.*)"
_FORM_STARTS = rf"(?i)\W*(?:{FORM}\W*$|Name\s*(?::|$))"
_LABEL = r"\W*[A-Za-z]+\s*:"
_LONGEST = {"name": 120, "player": MAX_LINE, "concept": MAX_LINE}


def _heading(words: str) -> str:
    return rf"(?i)\W*(?:{words})\W*$"


class _Rows:
    """A post's lines by their numbers, without markup."""

    def __init__(self, post: str) -> None:
        self.lines, self.plain = post.split("\n"), dict[int, str]()
        for number, row in rows_in(post):
            joined = f"{self.plain.get(number, '')} {plain(row).replace(BREAK, ' ')}"
            self.plain[number] = joined.strip()

    def first(self, pattern: str, after: int = 0) -> int:
        """0 if there is none."""
        return next((n for n, row in self.plain.items() if n > after and re.match(pattern, row)), 0)

    def answer(self, label: str, number: int) -> str:
        """As it was typed, where the label has no markup."""
        typed = self.lines[number - 1].strip()
        line = typed if typed.lower().startswith(f"{label}:") else self.plain[number]
        return line.partition(":")[2].strip()

    def underlines(self, number: int) -> bool:
        return bool(re.fullmatch(r"\s*[-=]{3,}\s*", "".join(self.lines[number : number + 1])))


def _who(rows: _Rows, start: int) -> Iterator[Claim]:
    for label, longest in _LONGEST.items():
        number = rows.first(rf"(?i)\W*{label}\s*:", start)
        said = rows.answer(label, number) if number else ""
        if len(said) <= longest and not NOTHING.fullmatch(said):
            yield Claim(label, Source(number, rows.plain[number]), value=said)


def _story(rows: _Rows, start: int) -> Iterator[Claim]:
    """A claim for each line under "About them". Nothing there is bought, whatever it mentions."""
    kind = ""
    for number, row in rows.plain.items():
        label = re.match(r"(?i)\W*(background|notes)\s*:", row) if number > start else None
        kind = label[1].lower() if label else kind
        if kind:
            said = rows.answer(kind, number) if label else row
            yield Claim(kind, Source(number, row), value=said)


def _blank_stats(rows: _Rows) -> Iterator[int]:
    """The lines that were left as they came, with no answer on the next line either."""
    start = rows.first(_heading("Stats"))
    end = rows.first(_heading("Traits|Trickles"), start) if start else 0
    filled = [n for n, row in rows.plain.items() if start < n <= end and re.search(r"\w", row)]
    for number, following in pairwise(filled):
        unanswered = following == end or re.match(_LABEL, rows.plain[following])
        if unanswered and re.fullmatch(_LABEL, rows.plain[number]):
            yield number


def _examples_in(rows: _Rows, ours: set[str]) -> Iterator[tuple[int, str]]:
    """Each line marked as one, and what it says. Copied from a page, it has lost its colon."""
    filled = [(number, row) for number, row in rows.plain.items() if letters(row)]
    for (number, row), (next_number, below) in pairwise([*filled, (0, "")]):
        said = letters(row).removeprefix(letters(EXAMPLE))
        if not said and letters(below) in ours:
            yield from ((number, ""), (next_number, below))
        elif found := re.match(_EXAMPLE, row):
            yield number, found[1]
        elif said in ours and said != letters(row):
            yield number, said


def answers_in(
    post: str, report: Report, examples: Callable[[], Sequence[str]]
) -> tuple[str, list[Claim]]:
    """What is still to read, with each line in its place, and the answers taken word for word."""
    if not re.search(f"(?i){GUIDE}|{FORM}|{STORY}|{EXAMPLE}", post):
        return post, []
    rows, ours = _Rows(post), {*map(letters, examples())}
    guide, form, story = (rows.first(_heading(words)) for words in (GUIDE, FORM, STORY))
    marked = dict(_examples_in(rows, ours))
    # Other people's forms have some of these headings too.
    if sum(map(bool, (guide, form, story))) < 2 and not ours & {*map(letters, marked.values())}:
        return post, []
    dropped = {form, story, *marked, *_blank_stats(rows)}
    if guide and (end := rows.first(_FORM_STARTS, guide)):
        dropped |= {*range(guide, end)}
    title = rows.first(rf"(?i)\W*{TITLE}(?::.*|\W*)$")
    if title and title < (game := rows.first(r"\W*Game\s*:", title)) < title + 6:
        dropped |= {*range(title, game)}
    dropped |= {number + 1 for number in dropped if number and rows.underlines(number)}
    claims = [*_who(rows, form or guide)]
    if story and not rows.first(_heading("Stats|Traits|Items|Gifts|Weapons|Armor|Gear"), story):
        claims += _story(rows, story)
    dropped |= {claim.line.number for claim in claims}
    for number, said in marked.items():
        if letters(said) not in (*ours, "") and not 0 < story < number:
            advice = f"A line marked {EXAMPLE} is not counted. To count it, take that word off."
            report.unsure(advice, Source(number, rows.plain[number]))
    lines = ("" if number in dropped else line for number, line in enumerate(rows.lines, 1))
    # The question mark in a trait's name does not part it from its choice.
    lines = (re.sub(r"^([^:]*)\? (?=\([^()]*\)\W*$)", r"\1 ", line) for line in lines)
    told = {claim.kind for claim in claims if claim.value}
    return "\n".join(lines), [claim for claim in claims if claim.kind in told]
