"""Stage 3 of reading a post, as far as both games share it: who, stats, notes and the report."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from datetime import date
from typing import ClassVar, Generic

from pydantic import ValidationError

from tales_tui.core.edits import C
from tales_tui.core.library import Library
from tales_tui.core.sheet import Sheet
from tales_tui.core.text import counted, fold, listed, signed
from tales_tui.core.typed import Mistyped, quoted
from tales_tui.formats.posts.fields import LONGEST, PROSE, Field, Vocabulary, split_fields
from tales_tui.formats.posts.markup import Line
from tales_tui.formats.posts.phrases import letters, nearly
from tales_tui.formats.posts.tables import flatten_tables
from tales_tui.formats.text import headline
from tales_tui.games import game_of

UNNAMED = "Unnamed hero"
WHO = {
    "name": "(?:character'?s? |hero )?name|character",
    "player": "player(?: name)?|played by",
    "concept": "concept",
    "game": "game|system",
}
STATS_SECTION = "stats?|attributes|ability scores"
_COST = re.compile(r"[(\[][+-]?[0-9]+(?: ?xp)[)\]]")
_WORD_OR_NUMBER = re.compile(r"[^\W\d_]+|[+-]?\d+")


class Reader(ABC, Generic[C]):
    VOCABULARY: ClassVar[Vocabulary]
    STATS: ClassVar[Sequence[str]]

    def __init__(self, library: Library, today: date, exact: bool) -> None:
        """`exact` is for our own exports, which are taken at their word."""
        self.library, self.today, self.exact = library, today, exact
        self.report: list[str] = []
        self.who: dict[str, str] = {}
        self.stats: dict[str, int] = {}
        self._unread: list[tuple[str, list[str]]] = []

    @abstractmethod
    def take(self, field: Field) -> bool:
        """Take up a field in the game's own terms, or say that it was not understood."""

    @abstractmethod
    def build(self) -> C | None:
        """The character, or None if the post had nothing of one."""

    def read(self, title: str, lines: list[Line], rest: Sequence[str] = ()) -> C | None:
        """`rest` is more of the post, to keep in the notes unread."""
        flat = flatten_tables(lines, self.VOCABULARY.across)
        fields = split_fields(flat, self.VOCABULARY, self.exact)
        self.who["name"] = title
        left = [field for field in fields if not self._understood(field)]
        if not self.who["name"]:
            self.who["name"] = self._name_from(left, fields)
        character = self.build()
        if character is None:
            return None
        self._unread += [(field.line.text, field.as_written()) for field in left]
        # What the sheet would print by itself, such as a sum or a row of empty boxes, is no news.
        printed = set(_printed(game_of(character).sheet(character)))
        kept = [lines for words, lines in self._unread if letters(words) not in printed]
        if unread := [line for lines in kept for line in lines]:
            self.report.append(
                f"{counted(len(unread), 'line')} not understood, and kept in the notes: "
                + "; ".join(map(quoted, unread[:5]))
                + "; …" * (len(unread) > 5)
            )
        return character.but(notes="\n".join((character.notes, *unread, *rest)))

    def keep(self, line: str, words: str = "") -> None:
        """Keep a line in the notes, unless it, or these words of it, only repeat the sheet."""
        self._unread.append((words or line, [line]))

    def agrees(self, what: str, stated: int, found: int) -> None:
        verdict = "That agrees." if stated == found else f"That does NOT agree: it is {found}."
        self.report.append(f"The post gives {what} as {stated}. {verdict}")

    def _understood(self, field: Field) -> bool:
        if field.key in PROSE:
            text = "\n".join((field.value, *(x.as_written() for x in field.under))).strip()
            if field.key != "problems":
                self.who[field.key] = f"{self.who.get(field.key, '')}\n{text}"
            return field.key != "problems" or self.exact
        if len(field.line.text) > LONGEST:
            return False
        if field.key in WHO:
            if field.key == "game" or not field.value:
                return True
            fits = len(field.value) <= (120 if field.key == "name" else 500)
            if free := fits and not self.who.get(field.key):
                self.who[field.key] = field.value
            return free
        try:
            return self._take_stats(field) or self.take(field)
        except (ValidationError, Mistyped):
            return False

    def _name_from(self, left: list[Field], fields: list[Field]) -> str:
        opening = [f for f in fields[:3] if not (f.key or f.section) and f in left]
        titles = [f for f in opening if f.line.rank and len(f.value) <= 120]
        short = [f for f in opening[:1] if re.fullmatch(r"[^:]{0,40}[^:.!?]", f.value)]
        if not (titles or short):
            self.report.append(f"The post gives no name, so this is {UNNAMED}.")
            return UNNAMED
        chosen = (titles or short)[-1]
        left.remove(chosen)
        self.report.append(f"Took {quoted(chosen.value)}, at the top of the post, as the name.")
        return chosen.value

    def _stat_named(self, word: str) -> str | None:
        short = [stat for stat in self.STATS if len(word) >= 3 and stat.startswith(word)]
        return short[0] if short else nearly(word, self.STATS)

    def stats_in(self, text: str) -> dict[str, int] | None:
        """A text of nothing but stats and as many numbers, in any order that pairs them."""
        plain = _COST.sub("", fold(text))
        tokens = _WORD_OR_NUMBER.findall(re.sub(r"\+ (?=\d)|(?<=: -) |(?<=\d)\.0\b", "", plain))
        words = [token for token in tokens if token.isalpha()]
        numbers = [token for token in tokens if not token.isalpha()]
        if not words or len(words) != len(numbers) or not all(len(n) < 4 for n in numbers):
            return None
        stats = [stat for word in words if (stat := self._stat_named(word))]
        if len(set(stats)) != len(words) or any(abs(int(n)) > 100 for n in numbers):
            return None
        for word, stat in zip(words, stats, strict=True):
            if word != stat:
                self.report.append(f"Read {quoted(word)} as {stat.title()}.")
        if re.search(r"[^:] - \d", plain):
            self.report.append(f"In {quoted(text)}, took the dash as a separator, not a minus.")
        return dict(zip(stats, map(int, numbers), strict=True))

    def _take_stats(self, field: Field) -> bool:
        if field.key not in ("", "stats") or (self.exact and field.section != "stats"):
            return False
        if field.key and not field.value:
            return True
        found, rest = self.stats_in(field.value), ""
        if not found and (start := re.match(r"(\w+: ?[+−-]?\d+)\b(.+)", field.value)):
            found, rest = self.stats_in(start[1]), start[2]
        if not found:
            return False
        for stat, value in found.items():
            if (first := self.stats.setdefault(stat, value)) != value:
                self.report.append(f"{stat.title()} is given twice. Took {signed(first)}.")
                rest = field.line.text
        if rest:
            self.keep(field.line.text, rest)
        for line in field.under:
            if not self._take_stats(Field(line, value=line.text, section=field.section)):
                self.keep(line.text)
        return True

    def stats_or_zero(self) -> dict[str, int]:
        if missing := [stat.title() for stat in self.STATS if stat not in self.stats]:
            self.report.append(f"The post does not give {listed(missing, 'or')}, so took 0.")
        return dict.fromkeys(self.STATS, 0) | self.stats


def _printed(sheet: Sheet) -> Iterator[str]:
    for row in (*sheet.details, *(row for section in sheet.sections for row in section.rows)):
        yield from (letters(text) for text in (headline(row), row.text) if text)
