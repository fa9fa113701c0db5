"""What the server remembers of each visitor between requests. Losing it loses no edit."""

import os
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Any, Generic, TypeVar

from tales_tui.core.model import Frozen
from tales_tui.core.offers import Offer, Step
from tales_tui.core.views import Query

T = TypeVar("T")


@dataclass
class News:
    """How an action went, and what comes next."""

    text: str = ""
    refused: bool = False
    more: tuple[str, ...] = ()
    """Warnings and notices."""
    undo: bool = False
    rolled: str = ""
    faces: tuple[int, ...] = ()
    way_out: Offer | None = None
    step: Step | None = None
    confirm: bool = False
    """Whether an offer with nothing to ask is still shown before it is done."""
    typed: Mapping[str, str] = field(default_factory=dict)
    told: bool = False


class Recent(Generic[T]):
    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: OrderedDict[str, T] = OrderedDict()

    def get(self, key: str) -> T | None:
        return self._kept.get(key)

    def keep(self, value: T, key: str = "") -> str:
        self._kept[key := key or fresh_token()] = value
        self._kept.move_to_end(key)
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
        return key


class Memory:
    def __init__(self) -> None:
        self.filters: Recent[Query] = Recent(100)
        self.news: Recent[News] = Recent(20)
        self.done: Recent[str] = Recent(300)
        """What each form that was sent has done, so that it is never done twice."""


def fresh_token() -> str:
    return os.urandom(8).hex()


def token_of(value: Any) -> str:
    """The same for the same row or filter, from one request to the next."""
    if isinstance(value, Frozen) and hasattr(value, "name"):
        value = type(value).__name__, value.name  # a catalogue entry is long to spell out
    elif isinstance(value, tuple):
        value = tuple(value)  # a link may name a row by a plain tuple that equals its key
    return blake2s(repr(value).encode(errors="replace"), digest_size=6).hexdigest()
