"""Undo and redo: from memory while that lasts, and then from a sheet's lasting history."""

from collections.abc import Callable
from typing import Any

from tales_tui.app.actor import Job, with_notices
from tales_tui.app.open_file import OpenFile
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.history import Edit, stepped
from tales_tui.core.model import Character
from tales_tui.core.params import number

File = OpenFile[Any]
_ID = number(
    "id", "Change", "Its ID in `tales log`. Without it, the latest.", blank=None, positional=True
)
_ONLY_SHEETS = "Only a sheet keeps a history."
_OVERTAKEN = "Something else has just changed the sheet. Look at it, and then try again."


def _overtaken(file: File) -> bool:
    """Whether a step would take back another's change along with ours."""
    return isinstance(file.value, Character) and not file.failure and file.changed_outside()


def _job(file: File, label: str, save: Callable[[], str], warning: str = "") -> Done[Job]:
    def run() -> Outcome[None]:
        before = file.value
        done = with_notices(Done(None, label, warning), save())
        if isinstance(before, Character) and before.name != file.value.name and not file.failure:
            from tales_tui.app.renaming import with_file_renamed_back

            return with_file_renamed_back(file, done)
        return done

    return Done(Job(run), label, warning)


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
    if _overtaken(file):
        return Refusal(_OVERTAKEN)
    if id is None and file.history.last_done:
        return _job(file, stepped(file.history.last_done), lambda: file.step(back=True))
    if not isinstance(file.value, Character):
        return Refusal(_ONLY_SHEETS)
    if file.failure:
        return Refusal("The latest edits are not saved. Save them, and then go further back.")
    if file.stale:
        return Refusal("The sheet's file has gone. Save it again, and then undo.")
    from tales_tui.app.past import Past

    past = Past(file.document)
    target = past.latest() if id is None else id
    if isinstance(found := past.without(target), Refusal):
        return Refusal(found.reason)
    value, words = found.value, found.label

    def save() -> str:
        if id is not None:  # an edit like any other, which the next undo takes back
            return file.change(value, stepped(words), undoes=id)
        file.history.extend_back(value, Edit(words, target))
        return file.step(back=True)

    return _job(file, stepped(words), save, found.warning)


@action(
    "redo",
    "Redo",
    "Make again the edit that was last undone.",
    unless=lambda file: "" if file.history.last_undone else "There is nothing to redo.",
)
def redo(file: File, context: Context) -> Outcome[Job]:
    if _overtaken(file):
        return Refusal(_OVERTAKEN)
    label = stepped(file.history.last_undone or "", back=False)
    return _job(file, label, lambda: file.step(back=False))


@action(
    "log",
    "List the changes",
    "Newest first, each with the ID that undo takes.",
    unless=lambda file: "" if isinstance(file.value, Character) else _ONLY_SHEETS,
)
def log(file: File, context: Context) -> Outcome[Job]:
    from tales_tui.app.past import NO_CHANGES, Past

    past = Past(file.document)
    said = "\n".join("  ".join(change.cells()) for change in past.log()) or NO_CHANGES
    done = Done(None, said, notices=tuple(past.gaps()))
    return Done(Job(lambda: done), said, preview="Will list the changes")
