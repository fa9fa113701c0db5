"""What a person may do next: perform an action, go somewhere, or pick from a few of those."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from tales_tui.core.refs import Ref

Destination = Literal[
    "nowhere",
    "show",  # the same view, with the target added to its query
    "list",  # the list at the target position
    "row",  # the row of the first list that has the target as its key
    "newest",  # the row that has just appeared in the first list, or in the target one
    "search",
    "unsearch",  # back from a search to the whole list
    "tab",  # the tab with the target as its id
    "role",  # whatever the view offers for the target role
    "minion",
    "file",  # a sheet that has just been made, or renamed
    "comparison",
    "sheet",  # the target is a file, or a new character
    "table",
    "review",  # the target is the sheet to start on, if any
    "folder",  # another campaign's
    "packs",  # the list of the folder's packs
    "pack",  # the target is its file
    "export",
    "paste",
    "copy",  # the target is text for the clipboard
    "text",  # the target is a title, and something to read
    "read",  # all of the selected row's detail
    "invitation",  # the target is a title, a link to pass on, and a warning
    "forget",  # throw the draft away
    "leave",  # close the file, saved or not
]


class Link(NamedTuple):
    """Changes what is looked at, and no file."""

    to: Destination
    target: Any = None
    label: str = ""
    aside: str = ""
    then: Sequence["Link"] = ()
    top: bool = False
    """After a filter, the list that it filters starts from its first row."""


class Offer(NamedTuple):
    """An action, with those of its arguments that are already known."""

    action: str
    args: Mapping[str, Any] = {}
    label: str = ""
    aside: str = ""
    """The price or a consequence, in words."""
    price: Mapping[str, int] | None = None
    """What it takes from each balance. A refund is negative."""
    refusal: str = ""
    ready: bool = False
    """Perform it as it stands, without its form."""
    typed: Mapping[str, Any] = {}
    """What its form starts with, from a draft."""
    words: str = ""
    """Other words that find it, in a list that is narrowed by typing."""
    planned: bool = False
    """Put it on a plan, and buy nothing."""
    minion: Ref | None = None
    """Whose action it is, if not that of the character on screen. At the table, anyone's."""
    intro: str = ""
    """What led up to it, to head its form."""
    then: Sequence[Link] = ()
    """Where to look once it is done."""


class Menu(NamedTuple):
    title: str
    steps: Sequence["Offer | Link"]
    intro: str = ""


Step: TypeAlias = Offer | Link | Menu
Offers: TypeAlias = Mapping[str, Step | Callable[[], Step]]
"""By role, such as "choose", "more" or "remove". One that is slow to price is made on demand."""


def refused(reason: str) -> Offer:
    """For a role that has nothing to act on here."""
    return Offer("", refusal=reason)


def planning(offer: Offer) -> Offer:
    return Offer(offer.action, offer.args, planned=True)


def cancel(label: str, aside: str = "") -> Link:
    return Link("nowhere", label=label, aside=aside)


def made(step: Step | Callable[[], Step]) -> Step:
    return step() if callable(step) else step
