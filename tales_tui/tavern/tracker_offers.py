"""Which trackers each action can be done to, and the offer that names one of them."""

from collections.abc import Callable
from typing import Any

from tales_tui.core.offers import Offer
from tales_tui.core.refs import refs
from tales_tui.tavern.model import Hero
from tales_tui.tavern.trackers import Tracker, trackers

_TAKES: dict[str, Callable[[Tracker], bool]] = {
    **dict.fromkeys(("mark", "clear"), lambda t: t.has_boxes),
    **dict.fromkeys(("add-to", "take-from"), lambda t: t.kind in ("counter", "ammo", "list")),
    "fire": lambda t: t.kind == "ammo",
    "switch": lambda t: t.kind == "switch",
    "add-name": lambda t: t.kind == "list",
    "cross-off": lambda t: bool(t.names),
    "refill": lambda t: True,
    "remove-tracker": lambda t: t.holder is None,
}


def among(hero: Hero, id: str) -> list[Tracker]:
    return [*filter(_TAKES[id], trackers(hero))]


def offer(hero: Hero, id: str, tracker: Tracker, **args: Any) -> Offer:
    found = among(hero, id)
    return Offer(id, {"name": refs(t.name for t in found)[found.index(tracker)], **args})
