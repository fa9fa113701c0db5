"""Taking back a change to several files that did not get to its end."""

import os
from contextlib import suppress
from typing import NamedTuple

from tales_tui.core.errors import Unreadable, cause_of
from tales_tui.core.text import listed
from tales_tui.storage import backups, disk, drafts
from tales_tui.storage.journal import Entry, Journal
from tales_tui.storage.places import approvals_folder
from tales_tui.storage.reading import read_if_there
from tales_tui.storage.writing import write_atomically


class Undone(NamedTuple):
    news: list[str]
    """Sentences on who has the change, and who has not."""
    finished: bool
    """If not, the journal stays for another try."""


def take_back(journal: Journal) -> Undone:
    """The journal's folders must be locked. It is safe to cut short, and to do again."""
    without, others, finished = [], [], True
    # A draft that is still there never took its file's place.
    unwritten = [os.path.lexists(journal.draft(index)) for index in range(len(journal.entries))]
    _drop_drafts(journal)  # first, as a full disk needs their room
    for entry, never_written in zip(journal.entries, unwritten, strict=True):
        try:
            remark = _put_back(journal, entry, never_written)
        except (OSError, Unreadable) as error:
            cause = cause_of(error) if isinstance(error, OSError) else error.cause.rstrip(".")
            remark = (
                f"{entry.name} may still have {journal.what}, as {entry.path} could not be put "
                f"back ({cause}). The next command tries again."
            )
            finished = False
        if remark:
            others.append(remark)
        else:
            without.append(entry.name)
    if finished:
        with suppress(OSError):  # the next command only does it all again
            journal.forget()
    if not others:
        return Undone([f"Nobody got {journal.what}: not {listed(without, 'or')}."], finished)
    nobody = [f"{listed(without)} did not get {journal.what}."] if without else []
    return Undone([*nobody, *others], finished)


def _drop_drafts(journal: Journal) -> None:
    """Also those of its backups and approvals, and of an earlier try at taking it back."""
    folders = set(filter(journal.known_in, journal.folders))
    paths = (path for entry in journal.entries for path in (entry.path, entry.target))
    records = {approvals_folder(folder) for folder in folders}
    for folder in (
        folders | records | {backups.backup_folder(p) for p in paths if p.parent in folders}
    ):
        drafts.sweep(folder, young_too=True)


def _put_back(journal: Journal, entry: Entry, never_written: bool) -> str:
    """Returns what to say of a file that is not simply as it was before."""
    # Only a folder's own copy of the journal gives the right to change its files.
    if not journal.known_in(entry.target.parent):
        return _out_of_reach(journal, entry)
    try:
        current = read_if_there(entry.target)
    except Unreadable:
        if never_written:
            return ""
        raise
    if current == entry.before:
        return ""
    if current != entry.after or entry.target.is_symlink():
        return _keep_both(journal, entry, never_written)
    if entry.before is None:
        disk.remove(entry.target)
        disk.flush_folder(entry.target.parent)
    else:
        write_atomically(entry.target, entry.before)
    return ""


def _out_of_reach(journal: Journal, entry: Entry) -> str:
    folder = entry.target.parent
    if not os.path.lexists(folder):
        return (
            f"{entry.name} may have {journal.what}, as {folder} is not there. "
            "The next command in that folder takes it back."
        )
    with suppress(Unreadable):
        if read_if_there(entry.target) == entry.after != entry.before:
            return f"{entry.name} still has {journal.what}, as {folder} has no record of it."
    return ""


def _keep_both(journal: Journal, entry: Entry, never_written: bool) -> str:
    state = "did not get" if never_written else "may have"
    remark = (
        f"{entry.name} {state} {journal.what}: something else has changed {entry.path.name} "
        "since, so it is left as it is."
    )
    if entry.before is None:
        return remark
    path = entry.path if journal.known_in(entry.path.parent) else entry.target
    kept = backups.keep(path, entry.before, "interrupted")
    return f"{remark} The version from before is kept as {kept}"
