"""Text as the words that are searched. Entries and queries are read the same way."""

import re
from itertools import filterfalse

from tales_tui.core.search.english import FILLER, SAME
from tales_tui.core.text import fold

_WORD = re.compile(r"[^\W_]+")
_ASCII_GAPS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))


def words(text: str) -> list[str]:
    if text.isascii():  # much faster, which a big pack needs
        return text.encode().lower().translate(_ASCII_GAPS, b"'`").decode().split()
    return _WORD.findall(fold(text).replace("'", ""))


def telling(typed: list[str]) -> list[str]:
    """Without filler, and with one word for all that mean the same."""
    kept = list(filterfalse(FILLER.__contains__, typed))
    return list(map(SAME.get, kept, kept))
