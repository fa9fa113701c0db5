"""Names as people type them: in any case, without the punctuation, or only in part."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

from tales_tui.core.text import did_you_mean, fold
from tales_tui.core.typed import Mistyped, quoted

T = TypeVar("T")


def _words(name: str) -> str:
    """Lower case words with no accents or punctuation, each after a space."""
    text = fold(name).replace("&", " and ").replace("'", "")
    if not text.isascii():
        text = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", text))
        text = unicodedata.normalize("NFC", text)
    return " " + re.sub(r"[\s!-/:-@\[-`{-~]+", " ", text).strip()


def matching(
    typed: str, things: Iterable[T], names: Callable[[T], Iterable[str]], *, inside: bool = True
) -> list[T]:
    """The things that the text names best. More than one means that it is ambiguous.

    A whole name beats the start of any word in one. With `inside`, the middle of a word will do
    when nothing else does. One letter names nothing, and two only the start of a name.
    """
    named = [(thing, [*names(thing)]) for thing in things]
    exact, words = fold(typed), _words(typed)
    if found := [thing for thing, known in named if exact in map(fold, known)]:
        return found
    letters = words.replace(" ", "")
    if not letters:
        return []
    tests: list[Callable[[str], bool]] = [lambda name: name.replace(" ", "") == letters]
    if len(letters) >= 3 or not letters.isascii():
        tests.append(lambda name: words in name)
        if inside:
            tests.append(lambda name: words.strip() in name)
    elif len(letters) == 2:
        tests.append(lambda name: name.startswith(words))
    plain = [(thing, [*map(_words, known)]) for thing, known in named]
    for test in tests:
        if found := [thing for thing, known in plain if any(map(test, known))]:
            return found
    return []


def candidates(names: Iterable[str], most: int = 8) -> str:
    """'A, B or C', cut short if there are many."""
    *first, last = [*names]
    if len(first) >= most:
        return f"{', '.join(first[:most])} or {len(first) + 1 - most} more"
    return f"{', '.join(first)} or {last}" if first else last


def _choose(known: list[str]) -> str:
    return f" Choose {candidates(known, 25)}." if 0 < len(known) <= 25 else ""


def split_names(typed: str, known: list[str], kept: tuple[str, ...], noun: str) -> tuple[str, ...]:
    """Names parted by semicolons or, where that finds known ones, by commas."""
    spellings = {fold(name): name for name in (*kept, *known)}
    names = []
    for part in typed.split(";"):
        for name in [part] if fold(part) in spellings else part.split(","):
            if fold(name) in spellings:
                names.append(spellings[fold(name)])
            elif name.strip():
                hint = did_you_mean(name, known) or _choose(known)
                raise Mistyped(f"There is no {noun} {quoted(name)}.{hint}")
    return tuple(dict.fromkeys(names))
