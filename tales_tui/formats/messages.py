"""Discord's markup, split into messages that it accepts."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from tales_tui.formats.escapes import GUARD, discord_length

MOST = 2000
_ROOM = MOST - 4
"""Less the line breaks that are easily selected with a message."""
DIVIDER = "---8<---"
CARRIED_ON = "…" + GUARD
"""Starts the rest of a line that was too long for a message."""

# What is never cut: bold, code, a link, an escape, and a character with whatever joins on to it.
_LINK = r"(?i:<https?://[^\s<>]{1,1600}>)"
_JOINED = (
    "(?:[\u200b\u200d][^\\\\<*`]|(?<! )@|"
    "[\u0300-\u036f\u200b\u20e3\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f])"
)
_WHOLE = (
    rf"\*\*(?>{_LINK}|\\.|[^*\\]){{1,1600}}\*\*|`[^`]{{1,200}}`|{_LINK}"
    rf"|(?:[\U0001f1e6-\U0001f1ff]{{2}}|\\?.){_JOINED}{{0,30}}"
)


class Break(IntEnum):
    """How good a place it is to start a message, best first."""

    SHEET = 0
    SECTION = 1
    ROW = 2
    LINE = 3
    NEVER = 4


class Line(NamedTuple):
    text: str
    before: Break = Break.LINE

    def added(self) -> str:
        """As it follows another line."""
        return ("\n\n" if self.before <= Break.SECTION else "\n") + self.text


def _joined(lines: list[Line]) -> str:
    return "".join(line.added() for line in lines).strip()


def _cut(text: str, room: int) -> tuple[str, str]:
    """What fits and the rest: after a sentence, else a word, else a letter. Nothing may fit."""
    quote = "> " if text.startswith("> ") else ""
    ends, used = [], len(quote)
    for piece in re.compile(_WHOLE).finditer(text, len(quote)):
        if (used := used + discord_length(piece[0])) > room:
            break
        ends.append(piece.end())
    if not ends or ends[-1] <= 10:  # no more than a bullet, or the mark of a line carried on
        return "", text
    late = [end for end in ends[len(ends) // 2 :] if text[end - 1] != " "] or ends
    words = [end for end in late if text[end : end + 1] == " "]
    sentences = [end for end in late if text[end - 1] in "。！？"]
    sentences += [end for end in words if text[end - 1] in ".!?"]
    end = max(sentences or words or late)
    return text[:end], quote + CARRIED_ON + text[end:]


def split(lines: Iterable[Line]) -> Iterator[str]:
    waiting = [*lines][::-1]
    while waiting:
        taken: list[Line] = []
        used = 0
        breaks: list[tuple[Break, int, int]] = []
        while waiting:
            line = waiting[-1]
            if taken and line.before < Break.NEVER:
                breaks.append((line.before, -len(taken), used))
            size = discord_length(line.added() if taken else line.text)
            if used + size > _ROOM:
                break
            taken.append(waiting.pop())
            used += size
        if waiting:
            late = [each for each in breaks if each[2] >= _ROOM // 2]
            whole = discord_length(waiting[-1].text) <= _ROOM
            if late or (breaks and whole and -breaks[-1][1] == len(taken)):
                keep = -min(late or breaks[-1:])[1]
                waiting += reversed(taken[keep:])
                del taken[keep:]
            else:
                start, rest = _cut(waiting[-1].text, _ROOM - used - 2)
                if not (start or taken):  # only a template can write markup of that length
                    start, rest = rest[: _ROOM // 2], CARRIED_ON + rest[_ROOM // 2 :]
                if start:
                    taken.append(Line(start, waiting[-1].before))
                    waiting[-1] = Line(rest)
        if message := _joined(taken):
            yield message


def split_text(text: str) -> Iterator[str]:
    """Text that is already marked up: at its own dividers, and between paragraphs if it can be."""
    for part in re.split(rf"(?m)^{DIVIDER}$", text):
        lines = []
        for paragraph in re.split(r"\n\s*\n", part.strip()):
            first, *rest = paragraph.split("\n")
            lines += [Line(first, Break.SECTION), *map(Line, rest)]
        yield from split(lines)


def divided(messages: Iterable[str]) -> str:
    return f"\n{DIVIDER}\n".join(messages) + "\n"


def rejoined(post: str) -> str:
    """Messages, with their dividers or pasted one after another, as the one text that they were."""
    post = re.sub(rf"(?m)^ *{DIVIDER} *$", "", post)
    return re.sub(rf"\n{{0,6}}(?:> )?{CARRIED_ON}", "", post)
