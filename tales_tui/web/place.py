"""A page, as the routes describe it and the rest of the package draws it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tales_tui.app.door import Door
from tales_tui.app.visit import Visit
from tales_tui.core.offers import Step
from tales_tui.core.views import Query, View
from tales_tui.web.address import Address
from tales_tui.web.memory import Memory


class Asked(NamedTuple):
    """A request, from someone who is known."""

    visit: Visit
    memory: Memory
    address: Address
    parts: Mapping[str, str]
    """Of its path."""


class Missing(Exception):
    """There is no such page, or none that this visitor may know of."""


@dataclass
class Place:
    title: str
    template: str
    door: Door
    """Whose actions its buttons are."""
    section: str = ""
    """What is lit in the bar."""
    source: Callable[[Query], View] | None = None
    view_name: str = ""
    view_kind: str = ""
    steps: Mapping[str, Callable[[], Step]] = field(default_factory=dict)
    """What it offers besides its view's."""
    facts: Callable[[], Mapping[str, Any]] = dict
    """For its template."""
    sheet: Path | None = None
    changes: Callable[[float], list[str]] = lambda since: []
    """What has changed since that time."""
