"""Saving one thing done at the table, to every file that it touches, and reversing it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tales_tui.app.granting import Awards, grant, withdraw
from tales_tui.app.table.log import record
from tales_tui.core.edits import Refusal
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.history import stepped
from tales_tui.core.model import Character
from tales_tui.core.table import Foe, Table
from tales_tui.core.text import one_line
from tales_tui.core.typed import Mistyped
from tales_tui.storage import disk
from tales_tui.storage.document import Document
from tales_tui.storage.encoding import saved_fields
from tales_tui.storage.folder import TABLE, Folder
from tales_tui.storage.loose import tidy
from tales_tui.storage.patches import Patch, apply, as_data, between, found_at, inverted, put
from tales_tui.storage.table_log import Entry, Touched
from tales_tui.storage.together import Change, held_signals, save_together


def save_step(
    folder: Path, changes: Sequence[Change], entry: Entry, what: str, awards: Awards
) -> list[str]:
    """Save all or none, and then log it. Returns what to tell the user. Raises `SaveFailed`."""
    for document, value, *_ in changes:
        if isinstance(value, Table):
            patches = tuple(map(tuple, between(document.value.numbered(), value)))
            entry = entry.model_copy(update={"patches": patches})
    with held_signals():
        if not changes:
            record(folder, entry)
            notices = []
        elif len(changes) == 1 and not awards:  # one file needs no journal
            document, value, words, undoes = changes[0]
            notices = [document.save(value, words, undoes), *_log(folder, changes, entry, awards)]
        else:
            first = partial(grant, awards) if awards and entry.kind != "undo" else None
            last = partial(_log, folder, changes, entry, awards, under_lock=True)
            notices = save_together(changes, what, first, last)
        if entry.kind == "undo":
            notices += (withdraw(awards, path) for path in awards)
    return [*filter(None, notices)]


def _log(
    folder: Path, changes: Sequence[Change], entry: Entry, awards: Awards, under_lock: bool = False
) -> list[str]:
    """In the sheets' own folders too, as each has a table of its own. Returns any trouble."""
    sheets = [change for change in changes if isinstance(change.value, Character)]
    homes = {disk.real(change.document.path.parent) for change in changes}
    notices = []
    for each in homes | {disk.real(folder)}:
        touched = tuple(_touched(each, change, awards) for change in sheets)
        try:
            record(each, entry.model_copy(update={"sheets": touched}), under_lock and each in homes)
        except SaveFailed as error:
            notices.append(f"It is done, but undo at the table does not know of it. {error}")
    return notices


def _touched(folder: Path, change: Change, awards: Awards) -> Touched:
    path = change.document.path
    home = disk.real(path.parent)
    return Touched(
        file=path.name if home == folder else str(home / path.name),
        name=change.document.value.name,
        change=change.document.logged_as,
        words=change.words,
        award=awards.get(path),
    )


class Reversal(NamedTuple):
    folder: Path
    changes: list[Change]
    entry: Entry
    awards: Awards
    passed_over: list[str]
    """Those on whose own sheets it has been reversed already."""

    def save(self) -> list[str]:
        """Raises `SaveFailed`."""
        return save_step(
            self.folder, self.changes, self.entry, f"the {self.entry.kind}", self.awards
        )


def words_of(entry: Entry) -> str:
    return f"{entry.who}: {entry.text}" if entry.who else entry.text


def reversal(
    folder: Folder, entry: Entry, table: Document[Table] | None
) -> Reversal | Refusal[Any]:
    """What it takes to reverse an entry and keep all that has been done to the sheets since."""
    label = stepped(words_of(entry))
    changes, awards, passed_over = [], {}, []
    for sheet in entry.sheets:
        try:
            change = _sheet_without(folder, sheet)
        except (Unreadable, Mistyped) as error:
            change = Refusal(str(error))
        if isinstance(change, Refusal):
            return Refusal(f"{sheet.name}'s sheet stands in the way. {change.reason}")
        if change is None:
            passed_over.append(sheet.name)
        else:
            changes.append(change)
        if sheet.award:
            awards[folder.path / sheet.file] = sheet.award
    if entry.patches and table:
        try:
            changes.append(Change(table, _table_without(table.value.numbered(), entry)))
        except ValueError:
            return Refusal(f"{TABLE} has been changed by other means since.")
    undo = Entry(kind="redo" if entry.kind == "undo" else "undo", target=entry.id, text=label)
    return Reversal(folder.path, changes, undo, awards, passed_over)


def _sheet_without(folder: Folder, sheet: Touched) -> Change | Refusal[Any] | None:
    from tales_tui.app.past import Past

    document = folder.open_sheet(folder.path / sheet.file)
    past = Past(document)
    found = [c for c in past.log() if (c.id, c.text) == (sheet.change, one_line(sheet.words))]
    if not found:
        return Refusal("Its history no longer has that change.")
    if found[0].undone:
        return None
    without = past.without(found[0].id)
    if isinstance(without, Refusal):
        return without
    return Change(document, without.value, stepped(without.label), found[0].id)


def _table_without(table: Table, entry: Entry) -> Table:
    """A foe that no patch touches is left as it is, which is quick. Raises `ValueError`."""
    data = {
        name: [*value] if name in table.FOES else as_data(value)
        for name, value in saved_fields(table)
    }
    for patch in inverted([Patch(*each) for each in entry.patches if each[0] != ("format",)]):
        if isinstance(foe := found_at(data, patch.at[:2]), Foe):
            put(data, Patch(patch.at[:2], foe, as_data(foe)))
        apply(data, [patch])
    foes = [foe for name in table.FOES for foe in data.get(name, ())]
    data |= {name: [f for f in data.get(name, ()) if isinstance(f, dict)] for name in table.FOES}
    earlier = type(table)(**tidy(type(table), data))
    rebuilt = iter(earlier.foes)
    return earlier.with_foes([foe if isinstance(foe, Foe) else next(rebuilt) for foe in foes])
