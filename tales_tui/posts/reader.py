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
from tales_tui.core.text import counted, listed, signed
from tales_tui.core.typed import Mistyped, quoted
from tales_tui.formats.text import headline
from tales_tui.games import game_of
from tales_tui.posts.fields import OTHER, PROSE, Field, Vocabulary, split_fields
from tales_tui.posts.markup import LONGEST, PostLine
from tales_tui.posts.phrases import letters
from tales_tui.posts.stats import StatFinder
from tales_tui.posts.tables import flatten_tables

UNNAMED = "Unnamed hero"
WHO = {
    "name": "(?:character'?s? |hero )?name|character",
    "player": "player(?: name)?|played by",
    "concept": "concept",
    "game": "game|system",
}
STATS_SECTION = "stats?|attributes|ability scores"


class Reader(ABC, Generic[C]):
    VOCABULARY: ClassVar[Vocabulary]
    STATS: ClassVar[Sequence[str]]

    def __init__(self, library: Library, today: date, exact: bool) -> None:
        """`exact` is for our own exports, which are taken at their word."""
        self.library, self.today, self.exact = library, today, exact
        self.report: list[str] = []
        self.who: dict[str, str] = {}
        self.stats: dict[str, int] = {}
        self.finder = StatFinder(self.STATS, self.report)
        self.strayed = False
        """A second set of stats has begun, so what follows may be a pet's or a friend's."""
        self._unread: list[tuple[str, list[str]]] = []

    @abstractmethod
    def take(self, field: Field) -> bool:
        """Take up a field in the game's own terms, or say that it was not understood."""

    @abstractmethod
    def build(self) -> C | None:
        """The character, or None if the post had nothing of one."""

    def is_entry(self, line: str, below: str) -> bool:
        """Whether a line that looks like a heading names something of the hero's."""
        return False

    def read(self, title: str, lines: list[PostLine], rest: Sequence[str] = ()) -> C | None:
        """`rest` is more of the post, to keep in the notes unread."""
        flat = flatten_tables(lines, self.VOCABULARY.across)
        fields = split_fields(flat, self.VOCABULARY, self.exact, self.is_entry)
        self.who["name"] = title
        left = dict.fromkeys(field for field in fields if not self._understood(field))
        if not self.who["name"]:
            self.who["name"] = self._name_from(left, fields)
        character = self.build()
        if character is None:
            return None
        self._unread += [(field.line.text, field.as_written()) for field in left]
        for field in fields:
            if field.line.links and field not in left and field.key not in PROSE:
                self.keep(field.line.as_written())
        # What the sheet would print by itself, such as a sum or a row of empty boxes, is no news.
        printed = set(_printed(game_of(character).sheet(character))) if self.exact else ()
        kept = [lines for words, lines in self._unread if letters(words) not in printed]
        if unread := [line for lines in kept for line in lines]:
            self.report.append(
                f"{counted(len(unread), 'line')} not understood, and kept in the notes: "
                + "; ".join(map(quoted, unread[:5]))
                + ("; …" if len(unread) > 5 else "")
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
        if len(field.line.text) > LONGEST or field.line.struck or field.key == OTHER:
            return False
        if field.key in WHO:
            if field.key == "game" or not field.value:
                return True
            fits = len(field.value) <= (120 if field.key == "name" else 500)
            if free := fits and not self.who.get(field.key):
                self.who[field.key] = field.value
            return free
        try:
            return self._take_stats(field) or (
                (field.section != OTHER or field.key != "") and self.take(field)
            )
        except (ValidationError, Mistyped):
            return False

    def _name_from(self, left: dict[Field, None], fields: list[Field]) -> str:
        opening = [f for f in fields[:4] if not f.key and f.section in ("", OTHER) and f in left]
        titles = [f for f in opening if f.line.rank and len(f.value) <= 120]
        short = [f for f in opening[:1] if re.fullmatch(r"[^:]{0,40}[^:.!?]", f.value)]
        if not (titles or short):
            self.report.append(f"The post gives no name, so this is {UNNAMED}.")
            return UNNAMED
        chosen = max(titles or short, key=lambda title: title.line.rank)
        del left[chosen]
        self.report.append(f"Took {quoted(chosen.value)}, at the top of the post, as the name.")
        return chosen.value

    def _take_stats(self, field: Field) -> bool:
        if field.key not in ("", "stats") or (self.exact and field.section != "stats"):
            return False
        if field.key and not field.value:
            return True
        found, rest = self.finder.with_remark(field.value, self.exact)
        if not found:
            return False
        for stat, value in found.items():
            if (first := self.stats.setdefault(stat, value)) != value:
                self.report.append(f"{stat.title()} is given twice. Took {signed(first)}.")
                rest, self.strayed = field.line.text, True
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
