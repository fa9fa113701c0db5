"""Undo and redo: from memory while that lasts, and then from a sheet's lasting history."""

from collections.abc import Callable
from typing import Any

from tales_tui.app.actor import Job, with_notices
from tales_tui.app.open_file import OpenFile
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.history import Edit
from tales_tui.core.model import Character
from tales_tui.core.params import number

File = OpenFile[Any]
_ID = number(
    "id", "Change", "Its ID in `tales log`. Without it, the latest.", blank=None, positional=True
)


def _job(label: str, save: Callable[[], str]) -> Done[Job]:
    return Done(Job(lambda: with_notices(Done(None, label), save())), label)


def _nothing_to_undo(file: File) -> str:
    if file.history.last_done or isinstance(file.value, Character):
        return ""
    return "There is nothing to undo since the file was opened. Restore a backup instead."


@action(
    "undo",
    "Undo",
    "Take back the latest change, or an older one alone.",
    _ID,
    unless=_nothing_to_undo,
    form=lambda *_, **__: Form("Undo"),
)
def undo(file: File, context: Context, id: int | None = None) -> Outcome[Job]:
    if id is None and file.history.last_done:
        return _job(f"Undo: {file.history.last_done}", lambda: file.step(back=True))
    if not isinstance(file.value, Character):
        return Refusal("Only a sheet keeps a history.")
    if file.failure:
        return Refusal("The latest edits are not saved. Save them, and then go further back.")
    if file.stale:
        return Refusal("Something else has changed the sheet. Open it again, and then undo.")
    from tales_tui.app.past import Past

    past = Past(file.document)
    target = past.latest() if id is None else id
    if isinstance(found := past.without(target), Refusal):
        return Refusal(found.reason)
    value, words = found.value, found.label

    def save() -> str:
        if id is not None:  # an edit like any other, which the next undo takes back
            return file.change(value, f"Undo: {words}", undoes=id)
        file.history.extend_back(value, Edit(words, target))
        return file.step(back=True)

    return _job(f"Undo: {words}", save)


@action(
    "redo",
    "Redo",
    "Make again the edit that was last undone.",
    unless=lambda file: "" if file.history.last_undone else "There is nothing to redo.",
)
def redo(file: File, context: Context) -> Outcome[Job]:
    return _job(f"Redo: {file.history.last_undone}", lambda: file.step(back=False))
