"""What a view shows, by meaning. A front end chooses the glyphs, colours and keys."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

Tone = Literal[
    "", "muted", "accent", "strong", "bold", "good", "bad", "caution", "cheer", "alarm", "turn"
]
Mark = Literal[
    "",
    "yes",
    "no",
    "unknown",
    "warning",
    "waiting",
    "differs",
    "result",
    "box",
    "add",
    "less",
    "more",
]


class Span(NamedTuple):
    text: str
    tone: Tone = ""
    mark: Mark = ""
    """A sign before the text, so that colour is never the only signal."""


class Hint(NamedTuple):
    """Our own words, never a user's. Each {role} becomes the way to do that in this front end."""

    text: str
    tone: Tone = ""


class Button(NamedTuple):
    label: str
    role: str = ""
    """A shorter way to the same thing, for a front end that has one."""
    adds: bool = True


class Marked(NamedTuple):
    """Boxes, of which some are marked."""

    marked: int
    total: int
    tone: Tone = "accent"


class Filled(NamedTuple):
    """How many slots a thing fills."""

    slots: int


class Magic(NamedTuple):
    identified: bool


class Switch(NamedTuple):
    on: bool
    state: str


class Pips(NamedTuple):
    value: int
    least: int
    most: int


class Meter(NamedTuple):
    part: int
    whole: int
    size: int = 10
    """How long it is beside others."""
    tone: Tone = "accent"


class Chance(NamedTuple):
    chance: Fraction
    size: int
    tone: Tone


class Rule(NamedTuple):
    """The line over a total."""

    size: int


Drawn: TypeAlias = Marked | Filled | Magic | Switch | Pips | Meter | Chance | Rule
Cell: TypeAlias = str | Span | Hint | Button | Drawn | list["Cell"]
"""A list is its cells side by side."""


def muted(text: str) -> Span:
    return Span(text, "muted")


def strong(text: str) -> Span:
    return Span(text, "strong")


def highlighted(text: str, tones: dict[str, Tone]) -> list[Cell]:
    """The text, with each match of a pattern in that pattern's tone."""
    parts = re.split(f"({'|'.join(tones)})", text)
    return [
        next(Span(part, tones[p]) for p in tones if re.fullmatch(p, part)) if n % 2 else part
        for n, part in enumerate(parts)
    ]
