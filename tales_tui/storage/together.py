"""One change to several files: all of them are written, or none, however the program ends."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from tales_tui.core.errors import ChangedOnDisk, SaveFailed
from tales_tui.core.model import Character, Frozen
from tales_tui.storage import disk, drafts
from tales_tui.storage.document import Document
from tales_tui.storage.journal import Entry, Journal
from tales_tui.storage.locks import folders_of
from tales_tui.storage.reading import read_if_there
from tales_tui.storage.recovery import (
    failing_as,
    finish_interrupted,
    got_it,
    interrupted,
    writing_in,
)
from tales_tui.storage.rollback import take_back
from tales_tui.storage.signals import held_signals

__all__ = ["Change", "finish_interrupted", "held_signals", "save_together"]


class Change(NamedTuple):
    document: Document[Any]
    value: Frozen
    words: str = ""
    undoes: int | None = None
    """Both are for a sheet's history."""


First = Callable[[Path, Any], str]
"""Given each file and its old value, under the lock, before any is replaced. It is not taken back,
and returns anything to tell the user."""
Last = Callable[[], list[str]]
"""Under the lock, once the change counts and is in the sheets' histories. It returns the same."""


class _Accounted(SaveFailed):
    """A failure whose message already says who has the change."""


def save_together(
    changes: Sequence[Change], what: str, first: First | None = None, last: Last = list
) -> list[str]:
    """Save each file, and return what the saves had to say. `what` is such as "the award".

    On a failure, Ctrl+C, TERM or HUP, those already written are put back and `SaveFailed` says so.
    After a kill `finish_interrupted` puts them back. Either way the change can be made again.
    """
    if not changes:
        return []
    with held_signals() as signals:
        try:
            return _save(changes, what, signals, first, last)
        except _Accounted:
            raise
        except SaveFailed as error:
            error.mention(f"Nobody got {what}")
            raise


def _save(
    changes: Sequence[Change], what: str, signals: list[str], first: First | None, last: Last
) -> list[str]:
    contents = [document.encoded(value) for document, value, *_ in changes]
    folders = {folder for change in changes for folder in folders_of(change.document.path)}
    with writing_in(folders, changes[0].document.path) as news:
        for folder in folders:
            drafts.sweep(folder)
        entries = [*map(_entry, changes, contents)]
        journal = Journal(os.urandom(6).hex(), what, _each_file_once(entries))
        with _all_or_none(journal, signals):
            notices = [*map(_back_up, changes, entries)]
            notices += (first(each.path, each.value) for each, *_ in changes if first)
            _write(journal, signals)
        sheets = sum(isinstance(change.value, Character) for change in changes)
        # Only once it counts, so that a change which is taken back leaves no entry.
        for (document, value, words, undoes), entry in zip(changes, entries, strict=True):
            if entry in journal.entries:
                said = words or f"Got {what}"
                notices.append(
                    document.log(entry.before, value, (entry.after,), said, undoes, sheets > 1)
                )
        notices += last()
        if "SIGHUP" in signals:
            journal.leave_word(interrupted([got_it(journal)]))
    for (document, value, *_), content in zip(changes, contents, strict=True):
        document.saved(value, (content,))
    return [*news, *filter(None, notices)]


def _entry(change: Change, content: bytes) -> Entry:
    document, value, *_ = change
    path = document.path
    with failing_as(path):
        before = read_if_there(path)
    document.refuse_if_changed(before)
    name = value.name if isinstance(value, Character) else path.name
    return Entry(name, disk.real(path.parent) / path.name, disk.real(path), before, content)


def _each_file_once(entries: list[Entry]) -> tuple[Entry, ...]:
    """A file may be given twice, once by a link."""
    by_file: dict[Path, Entry] = {}
    for entry in entries:
        first = by_file.setdefault(entry.target, entry)
        if first.after != entry.after:
            raise SaveFailed(entry.path, f"it is the same file as {first.path.name}")
    return tuple(by_file.values())


def _back_up(change: Change, entry: Entry) -> str:
    with failing_as(change.document.path):
        return change.document.back_up(entry.before)


@contextmanager
def _all_or_none(journal: Journal, signals: list[str]) -> Iterator[None]:
    first = journal.entries[0].path
    try:
        with failing_as(first):
            journal.begin()
            yield
            _stop_if(signals, first)
            journal.commit()
    except BaseException as error:
        if journal.done:
            raise
        undone = take_back(journal)
        if "SIGHUP" in signals:  # there is no terminal left to say it on
            journal.leave_word(interrupted(undone.news))
        if not isinstance(error, SaveFailed):
            raise
        failure = _Accounted(error.path, error.cause)
        failure.mention(*undone.news)
        raise failure from None
    with suppress(OSError):  # the change counts, and the next command clears up
        journal.forget()


def _write(journal: Journal, signals: list[str]) -> None:
    # Every draft is written before any file is replaced, so a full disk shows before it matters.
    for index, entry in enumerate(journal.entries):
        with failing_as(entry.path):
            drafts.write(journal.draft(index), entry.target, entry.after)
    for index, entry in enumerate(journal.entries):
        _stop_if(signals, entry.path)
        with failing_as(entry.path):
            if read_if_there(entry.target) != entry.before:  # other programs heed no lock
                raise ChangedOnDisk(entry.path)
            disk.replace(journal.draft(index), entry.target)


def _stop_if(signals: list[str], path: Path) -> None:
    if signals:
        raise SaveFailed(path, "it was interrupted")
