"""Taking a line apart: lists, bracketed tags, and names that are nearly right."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tales_tui.core.text import fold

_LAST_GROUP = re.compile(r" ?[(\[]((?:[^()\[\]]|[(\[][^()\[\]]*[)\]])+)[)\]]$")
NOTHING = re.compile(r"none(?: yet)?|n/a|nothing|\(?empty\)?|[-_.\[\] ]*")
_FIRST_GROUP = re.compile(r"[(\[]([^()\[\]]+)[)\]] ?")


class TooMuch(Exception):
    """The post lists far more than a sheet can hold."""


def split_outside_brackets(text: str, separator: str, most: int = 0) -> list[str]:
    """`separator` is a pattern. A bracket that is never closed hides nothing."""
    hidden = text
    for _ in range(2):
        hidden = re.sub(r"\([^()]*\)|\[[^\[\]()]*\]", lambda group: "_" * len(group[0]), hidden)
    cuts = list(re.finditer(separator, hidden))[: most or None]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def listed_parts(text: str, exact: bool = False) -> list[str]:
    """Our own exports part a list with commas alone."""
    return [
        part for part in split_outside_brackets(text, ", " if exact else "[,;]| [|•·] ") if part
    ]


def head_and_tail(text: str) -> tuple[str, str]:
    """'Cutlass: Melee' or 'Cutlass - Melee' as ('Cutlass', 'Melee')."""
    head, *tail = split_outside_brackets(text, r":| --? | [–—] |—", 1)
    return head, "".join(tail)


def _tags_in(group: str) -> list[str]:
    return [part for part in split_outside_brackets(group, "[,;/]") if part] or [group]


def peel_tags(
    text: str, is_tag: Callable[[str], object], enough: Callable[[str], object] = lambda tag: False
) -> tuple[str, list[str]]:
    """Take bracketed groups of tags off either end, until one has a tag that is `enough`."""
    tags: list[str] = []
    while not any(map(enough, tags)):
        groups = filter(None, (_LAST_GROUP.search(text), _FIRST_GROUP.match(text)))
        group = next((g for g in groups if all(map(is_tag, _tags_in(g[1])))), None)
        if group is None or group[0] == text:
            break
        text = (text[: group.start()] + text[group.end() :]).strip()
        tags += _tags_in(group[1])
    return text, tags


@lru_cache(maxsize=16_384)
def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def nearly(word: str, known: Iterable[str]) -> str | None:
    """The known name that is a slip of the finger away: stricter than a suggestion, since it is
    acted on."""
    size = len(letters(word))
    slips = 0 if size < 5 else 1 if size < 12 else 2
    match = process.extractOne(
        word, list(known), scorer=OSA.distance, processor=letters, score_cutoff=slips
    )
    return match[0] if match and size else None


def number_in(pattern: str, tags: Iterable[str]) -> int | None:
    """The first group of `pattern`, in the first tag that fits it."""
    matches = (re.fullmatch(pattern, fold(tag)) for tag in tags)
    return next((int(match[1]) for match in matches if match), None)
