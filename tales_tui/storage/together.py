"""One change to several files: all of them are written, or none."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tales_tui.core.errors import SaveFailed
from tales_tui.core.model import Frozen
from tales_tui.core.text import listed
from tales_tui.storage.document import Document


class Change(NamedTuple):
    document: Document[Any]
    value: Frozen


def save_together(changes: Sequence[Change], what: str) -> list[str]:
    """Save each file, and return what the saves had to say. `what` is such as "the award".

    If one fails, those already written are put back, so that the change can simply be made again.
    """
    notices: list[str] = []
    written: list[Change] = []
    for document, value in changes:
        before = document.value
        try:
            notices.append(document.save(value))
        except SaveFailed as error:
            stuck = [change.document.path.name for change in written if not _put_back(change)]
            state = f"Only {listed(stuck)} got {what}" if stuck else f"Nobody got {what}"
            raise SaveFailed(document.path, f"{error.cause}. {state}") from None
        written.append(Change(document, before))
    return [notice for notice in notices if notice]


def _put_back(change: Change) -> bool:
    try:
        change.document.save(change.value)
    except SaveFailed:
        return False
    return True
