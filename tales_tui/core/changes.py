"""The words for changes that do not depend on the game."""

from collections.abc import Collection, Iterable, Iterator

from tales_tui.core.comparing import differences
from tales_tui.core.model import Character

_WORDED = ("name", "player", "concept", "background", "notes")


def sentences(phrases: Iterable[str]) -> Iterator[str]:
    return (phrase[:1].upper() + phrase[1:] for phrase in phrases)


def described(old: Character, new: Character, besides: Collection[str]) -> Iterator[str]:
    """Changes of name and story, and of any field `besides` those that the game has words for.

    Private notes go unmentioned, since the result gets posted.
    """
    if old.name != new.name:
        yield f"Renamed from {old.name} to {new.name}"
    for field in ("player", "concept"):
        if getattr(old, field) != getattr(new, field):
            yield f"{field.title()}: {getattr(new, field) or 'removed'}"
    for field in ("background", "notes"):
        if (was := getattr(old, field)) != (now := getattr(new, field)):
            yield f"{'Rewrote' if was and now else 'Wrote' if now else 'Removed'} the {field}"
    yield from sentences(differences(old, new, (*_WORDED, *besides), marks=True))
