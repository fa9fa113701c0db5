"""Finding stats and their numbers in a line of a post."""

import re
from collections.abc import Sequence

from tales_tui.core.text import fold, signed
from tales_tui.core.typed import quoted
from tales_tui.posts.phrases import nearly

_IGNORED = re.compile(r"[(\[][+-]?\d+ ?xp[)\]]|\+ (?=\d)|(?<=: -) |(?<=\d)\.0\b")
_WORKING = re.compile(r"[+-]?\d[\d +-]{0,20}(?:=|->|→) ?(?=[+-]?\d)")
_WORD_OR_NUMBER = re.compile(r"[^\W\d_]+|[+-]?\d+")
_WITH_A_REMARK = re.compile(r"(\w+: ?[+−-]?\d+)\b(.+)")


class StatFinder:
    def __init__(self, stats: Sequence[str], report: list[str]) -> None:
        self._stats, self._report = stats, report

    def _named(self, word: str) -> str | None:
        """By its name, its start, three of its letters in order, or a near miss."""
        pattern = re.escape(word) if len(word) > 3 else ".*".join(map(re.escape, word))
        short = [stat for stat in self._stats if len(word) >= 3 and re.match(pattern, stat)]
        return short[0] if len(short) == 1 else nearly(word, self._stats)

    def alone(self, text: str) -> dict[str, int] | None:
        """A text of nothing but stats and as many numbers, in any order that pairs them."""
        plain, worked = _WORKING.subn("", _IGNORED.sub("", fold(text)))
        tokens = _WORD_OR_NUMBER.findall(plain)
        words = [token for token in tokens if token.isalpha()]
        numbers = [token for token in tokens if not token.isalpha()]
        if not 0 < len(words) == len(numbers) <= len(self._stats):
            return None
        initials = {stat[0]: stat for stat in self._stats if len(words) == len(self._stats)}
        stats = [stat for word in words if (stat := initials.get(word) or self._named(word))]
        if len(set(stats)) != len(words) or any(len(n) > 3 or abs(int(n)) > 100 for n in numbers):
            return None
        for word, stat in zip(words, stats, strict=True):
            if word != stat:
                self._report.append(f"Read {quoted(word)} as {stat.title()}.")
        if worked:
            self._report.append(f"In {quoted(text)}, took the result and not the working.")
        if re.search(r"[^:] - \d", plain):
            self._report.append(f"In {quoted(text)}, took the dash as a separator, not a minus.")
        return dict(zip(stats, map(int, numbers), strict=True))

    def with_remark(self, text: str, exact: bool) -> tuple[dict[str, int] | None, str]:
        """The stats, and whatever follows a single one."""
        if found := self.alone(text):
            return found, ""
        start = _WITH_A_REMARK.match(text)
        if not (start and (found := self.alone(start[1]))):
            return None, ""
        if not exact and re.search(r"\d", start[2]):
            self._report.append(f"In {quoted(text)}, took {signed(*found.values())} as the stat.")
        return found, start[2]
