"""A sheet's history read back: a row of changes that ends at the sheet as it is."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from tales_tui.core.errors import Unreadable
from tales_tui.core.model import MAX_LINE, Character
from tales_tui.core.text import one_line, shortened
from tales_tui.games import game_of
from tales_tui.storage.history_lines import Record
from tales_tui.storage.loose import tidy
from tales_tui.storage.patches import Data, Misfit, Patch, apply, as_data, between, inverted
from tales_tui.storage.reading import decode_sheet

START = "The history starts here"
OUTSIDE = "Changed outside the builder"


class Change(NamedTuple):
    id: int
    when: datetime
    text: str
    patches: Sequence[Patch] | None
    """None where what came before is not known."""
    undoes: int | None = None
    follows: bool = True
    """False where lines are missing just before it."""
    moved: tuple[str, str] | None = None
    """The file's old and new names, where it was renamed along with the change."""
    shared: bool = False


def built(model: type[Character], data: Data) -> Character:
    """Raises `ValueError`."""
    return model(**tidy(model, data))


def _alike(one: str, other: str) -> bool:
    """As a name is to itself with a typo mended or a title added."""
    one, other = one.casefold(), other.casefold()
    return one in other or other in one or SequenceMatcher(None, one, other).ratio() >= 0.75


def found_as(
    record: Record, was: Character | None, now: Character, changes: list[Change]
) -> list[Change]:
    """The changes so far, once the sheet has turned up as `now` with no patches to say how."""
    if was and type(was) is type(now):
        patches = [*between(was, now)]
        if not patches:  # only its comments or layout
            return changes
        if _alike(was.name, now.name) or len(patches) == 1:
            private = ["Private notes changed"] * (was.private_notes != now.private_notes)
            said = "; ".join([*private, *game_of(now).changes(was, now)])
            text = shortened(f"{OUTSIDE}: {said}" if said else OUTSIDE, MAX_LINE)
            return [*changes, Change(record.id, record.when, text, patches)]
    # Another name and other contents: a different sheet has taken the file's place.
    earlier = [] if was else changes
    return [*earlier, Change(record.id, record.when, one_line(record.text) or START, None)]


def replayed(records: Sequence[Record], path: Path) -> tuple[list[Change], Character | None]:
    """The changes, oldest first, and the sheet as they leave it if that can be told."""
    changes: list[Change] = []
    model, last = Character, 0
    data: Data | None = None
    for record in records:
        if record.moved:
            if changes and changes[-1].id == record.id:
                first = (changes[-1].moved or record.moved)[0]
                changes[-1] = changes[-1]._replace(moved=(first, record.moved[1]))
            continue
        if record.id <= last:  # two histories, run together
            changes, data = [], None
        follows, last = record.id == last + 1, record.id
        if record.sheet is not None:
            was, data = _known(model, data), None
            try:
                now = decode_sheet(record.sheet.encode(errors="replace"), path)
            except Unreadable:
                changes.append(Change(record.id, record.when, OUTSIDE, None))
            else:
                changes, model, data = found_as(record, was, now, changes), type(now), as_data(now)
            continue
        text = one_line(record.text)
        change = Change(record.id, record.when, text, record.patches, record.undoes, follows)
        changes.append(change._replace(shared=record.shared))
        try:
            if data is None or not follows:
                raise Misfit
            apply(data, record.patches)
        except Misfit:
            data = None
    return changes, _known(model, data)


def _known(model: type[Character], data: Data | None) -> Character | None:
    with suppress(ValueError):
        return None if data is None else built(model, data)
    return None


def rewound(now: Character, changes: Sequence[Change]) -> Data:
    """The data as it was before these, which are the latest. Raises `Misfit`."""
    data: Data = as_data(now)
    for change in reversed(changes):
        if change.patches is None or not (change.follows or change is changes[0]):
            raise Misfit
        apply(data, inverted(change.patches))
    return data


def undone(changes: Sequence[Change]) -> set[int]:
    """The ids of those that were undone and not redone. A redo is the undoing of an undo."""
    found: set[int] = set()
    for change in reversed(changes):
        if change.undoes is not None and change.undoes < change.id and change.id not in found:
            found.add(change.undoes)
    return found
