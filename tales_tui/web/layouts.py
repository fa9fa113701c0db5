"""Where a list's cells and a view's roles stand on a page, and what their buttons say."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Slot = Literal["name", "note", "end", "more", "less", "hide"]
"""A note goes under the name, and an end at the right. More and less label those buttons."""


class Layout(NamedTuple):
    slots: Sequence[Slot] = ()
    """Left out, the first cell is the name, the last is the end, and the rest are notes."""
    act: str = ""
    """With a label, each row has a button that chooses it."""
    about: bool = False
    """Whether each row shows its text without being opened."""
    search: str = ""
    """With a placeholder, the list can be narrowed."""
    title: str = ""
    direct: bool = False
    """Whether a tap on a row chooses it, in place of opening it."""
    starts_on_first: bool = False
    """Whether the next list is about this one's first row, until another is opened."""
    without: Sequence[str] = ()
    """Roles that are there for a key's sake, and have their buttons elsewhere."""


_LAYOUTS = {
    "tavern-tales stats 0": Layout(
        ("name", "end", "end", "hide", "more", "less", "note", "note"), title="Stats"
    ),
    "tavern-tales traits 1": Layout(
        ("name", "note", "note", "more"), "Buy", True, "Search: talk to ghosts"
    ),
    "tavern-tales items 1": Layout(
        ("name", "hide", "note", "more"), "Buy", True, "Find an item trait"
    ),
    "tavern-tales ledger 0": Layout(("note", "name", "end", "end"), title="How it adds up"),
    "tavern-tales play 1": Layout(("name", "end", "note", "note"), "Roll"),
    "tavern-tales plans 0": Layout(starts_on_first=True),
    "tavern-tales minions 0": Layout(title="Minions"),
    "tales-and-tails stats 0": Layout(
        ("name", "end", "hide", "hide", "hide", "hide", "hide", "hide", "note", "hide"),
        title="Stats",
    ),
    "tales-and-tails purse 0": Layout(("note", "name", "end", "end", "end"), title="Coins"),
    "tales-and-tails play 1": Layout(("name", "note", "note", "end"), "Roll", search="Type a verb"),
    **dict.fromkeys(("tavern-tales stats 1", "tales-and-tails stats 1"), Layout(direct=True)),
    "table 0": Layout(("name", "end", "end", "note"), without=("add",)),
    "table 1": Layout(without=("add", "earlier", "later", "review", "hide", "edit", "initiative")),
    "table 2": Layout(("note", "name")),
    "pack 1": Layout(("note", "name")),
    "catalogue 1": Layout(("name", "note"), "Choose", search="Search"),
}


def layout_of(view: str, kind: str, number: int) -> Layout:
    return _LAYOUTS.get(f"{view} {number}") or _LAYOUTS.get(f"{kind} {number}", Layout())


def slots_for(layout: Layout, cells: int) -> Sequence[Slot]:
    if len(layout.slots) == cells:
        return layout.slots
    middle: list[Slot] = ["note"] * (cells - 2)
    return ["name"] if cells == 1 else ["name", *middle, "end"]


LABELS = {
    "accept": "Approve",
    "all": "Show all",
    "affordable": "Affordable",
    "award": "Award",
    "category": "Category",
    "condition": "Condition",
    "count": "Count the purse",
    "duplicate": "Duplicate",
    "earlier": "Earlier",
    "edge": "Better or worse roll",
    "edit": "Edit",
    "end": "End challenge",
    "export": "Export the party",
    "free": "Gain it free",
    "gear": "Common gear",
    "hide": "Hide or show",
    "hold": "Hold Fast",
    "later": "Later",
    "like": "More like this",
    "log": "Latest rolls",
    "note": "Write in the log",
    "open": "Open",
    "line": "For a dice bot",
    "plan": "Plan it",
    "post": "The round's post",
    "reason": "Why?",
    "refill": "Refill",
    "remove": "Remove",
    "rename": "Rename",
    "roll": "Roll with options",
    "rules": "House rules",
    "search": "Search",
    "stat": "With another stat",
    "theme": "Themes",
    "time": "Rest",
    "turn": "Next turn",
    "versus": "Compare",
    "write": "Write your own",
    "yes": "Yes",
    "no": "No",
}
"""A role that is not here takes the words of its step or its action."""

LABELS_BY_ACTION = {
    "move-earlier": "Earlier in the order",
    "move-later": "Later in the order",
    "cross-off": "Cross off a name",
    "plan": "Type in a step",
    "remove-portrait": "Remove the portrait",
    "sit-out": "Sit out or return",
}
"""Where the role's words would mislead."""

FILTERS = ("affordable", "category", "theme")
"""Roles that set the query's key of the same name. Their buttons show it."""
CYCLES = ("category", "edge")
"""Roles whose key steps through a few values. Their buttons list them."""
HURTING = ("damage", "lose-hp")
"""The actions that a stepper calls damage."""

OVER_SECOND_LIST = {
    "": ("theme", "category", "affordable", "all", "edge", "reason", "log", "versus"),
    "pack": ("edit", "remove"),
    "review": ("yes", "no", "accept", "reply", "whose", "edit", "remove", "withdraw", "choose"),
}
"""The roles that are about a view's second list, and stand there."""

GOING = {
    "minion": "Open",
    "pack": "Open",
    "sheet": "Open the sheet",
    "text": "Read it",
    "search": "Find a trait for it",
    "list": "Choose",
    "tab": "Go there",
}
"""For a link with no words of its own, by where it leads."""
