"""The actions on the table's log: undo, redo and hiding a line."""

from typing import Protocol

from tales_tui.app.actor import Job, Surroundings
from tales_tui.app.table.log import Log, record
from tales_tui.app.table.steps import reversal, words_of
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.offers import Menu, Offer, cancel
from tales_tui.core.params import flag, number
from tales_tui.core.table import Table
from tales_tui.core.text import listed, shortened
from tales_tui.storage.document import Document
from tales_tui.storage.folder import Folder
from tales_tui.storage.table_log import Entry


class Logged(Protocol):
    around: Surroundings
    log: Log

    @property
    def document(self) -> Document[Table]: ...
    @property
    def table(self) -> Table: ...


def _quoted(entry: Entry) -> str:
    return f"“{shortened(words_of(entry), 80)}”"


def reverse(folder: Folder, entry: Entry, table: Document[Table] | None = None) -> Outcome[Job]:
    found = reversal(folder, entry, table)
    if isinstance(found, Refusal):
        return Refusal(
            f"Nothing was changed, as {_quoted(entry)} can't be reversed. {found.reason}"
        )
    label, warning = found.entry.text, ""
    if found.passed_over:
        warning = f"It had been reversed already for {listed(found.passed_over)}."
    job = Job(lambda: Done(None, label, warning, notices=tuple(found.save())))
    return Done(job, label, warning)


def _recording(at: Logged, entry: Entry, preview: str) -> Outcome[Job]:
    def save() -> Outcome[None]:
        record(at.log.folder, entry)
        return Done(None, entry.text)

    return Done(Job(save), entry.text, preview=preview)


@action(
    "undo",
    "Undo",
    "Take back the last thing done at the table, on every file that it touched.",
    flag("skip", "Let it stand", "Leave the last thing as it is, so that undo can go on past it."),
    unless=lambda at: "" if at.log.done else "There is nothing to undo at the table.",
    form=lambda *_, **__: Form("Undo"),
    gm=True,
)
def undo(at: Logged, context: Context, skip: bool = False) -> Outcome[Job]:
    last = at.log.done[-1]
    if skip:
        kept = Entry(kind="kept", target=last.id, text=f"Let {_quoted(last)} stand")
        return _recording(at, kept, f"Will let {_quoted(last)} stand")
    outcome = reverse(at.around.folder, last, at.document)
    if isinstance(outcome, Done):
        return outcome
    past_it = Offer("undo", {"skip": True}, "Let it stand", "the next undo goes further back")
    menu = Menu("It can't be undone", [cancel("Leave it for now"), past_it], outcome.reason)
    return Refusal(outcome.reason, then=menu)


@action(
    "redo",
    "Redo",
    "Do again what was last undone at the table.",
    unless=lambda at: "" if at.log.undone else "There is nothing to redo.",
    gm=True,
)
def redo(at: Logged, context: Context) -> Outcome[Job]:
    return reverse(at.around.folder, at.log.undone[-1], at.document)


def _awards(at: Logged) -> list[Entry]:
    return [entry for entry in at.log.done if any(sheet.award for sheet in entry.sheets)]


@action(
    "undo-award",
    "Take the latest award back",
    "From everyone who got it, or from nobody. All that was done since stays.",
    unless=lambda at: "" if _awards(at) else "There is no award to take back.",
    gm=True,
)
def undo_award(at: Logged, context: Context) -> Outcome[Job]:
    return reverse(at.around.folder, _awards(at)[-1])


@action(
    "hide-line",
    "Hide a line of the log, or show it",
    "The round's post leaves out a hidden line.",
    number("line", "Line", "Its number in the log.").main(),
    gm=True,
)
def hide_line(at: Logged, context: Context, line: int) -> Outcome[Job]:
    found = next((each for each in at.log.lines(at.table) if each.number == line), None)
    if found is None:
        return Refusal(f"The log has no line {line}.")
    if not (found.hidden or found.public):
        return Refusal("That line is not in the post: it is yours alone, or tells what is hidden.")
    did, will = ("Showed", "show") if found.hidden else ("Hid", "hide")
    entry = Entry(text=f"{did} {_quoted(found.entry)}", hides={found.entry.id: not found.hidden})
    return _recording(at, entry, f"Will {will} {_quoted(found.entry)}")
