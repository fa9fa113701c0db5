"""What the search knows about one thing."""

from typing import NamedTuple


class Entry(NamedTuple):
    name: str
    heading: str = ""
    text: str = ""
    aliases: tuple[str, ...] = ()
    means: tuple[str, ...] = ()
    """Keywords for what it does, the most telling first."""
    evokes: tuple[str, ...] = ()
    """Keywords for who would have it."""


def split_keywords(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))
