"""Clearing up after a change that was killed, before anything is built on it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tales_tui.core.errors import SaveFailed, Unreadable, cause_of
from tales_tui.core.text import listed, one_line
from tales_tui.storage import disk
from tales_tui.storage.journal import BEGUN, DONE, WORD, Journal, files_in, tidy_up
from tales_tui.storage.locks import locked
from tales_tui.storage.places import HIDDEN, journal_folder
from tales_tui.storage.rollback import take_back


def finish_interrupted(folder: Path) -> list[str]:
    """Leave every change in the folder whole or undone, and return what to tell the user."""
    if not os.path.lexists(journal_folder(folder)):
        return []
    news: list[str] = []
    try:
        with _locked_with_journals({disk.real(folder)}) as folders:
            _recover(folders, news)
    except OSError as error:
        news.append(
            f"A change to several files in {folder} is not finished, so some may have it and "
            f"some not: {cause_of(error)}. The next command tries again."
        )
    return [one_line(message) for message in news]


@contextmanager
def writing_in(folders: Iterable[Path], path: Path) -> Iterator[list[str]]:
    """Have the folders to ourselves, with no half-done change in them.

    Yields what to tell the user. Whatever fails becomes a `SaveFailed` for `path` that tells it.
    """
    news: list[str] = []
    try:
        with failing_as(path), _locked_with_journals(set(folders)) as held:
            if not _recover(held, news):
                raise SaveFailed(path, "an earlier change has to be taken back first")
            yield news
    except SaveFailed as error:
        error.mention(*news)
        raise


@contextmanager
def failing_as(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = cause_of(error)
        if HIDDEN in Path(str(error.filename)).parts:  # the sheet's own file is not at fault
            cause += f", at {error.filename}"
        raise SaveFailed(path, cause) from None
    except Unreadable as error:
        raise SaveFailed(path, f"what is there now: {error.cause.rstrip('.')}") from None


def got_it(journal: Journal) -> str:
    return f"It was saved first: {listed(e.name for e in journal.entries)} got {journal.what}."


def interrupted(news: Iterable[str]) -> str:
    return " ".join(["An earlier change was interrupted.", *news])


@contextmanager
def _locked_with_journals(folders: set[Path]) -> Iterator[set[Path]]:
    """Lock the folders, and all others that share an unfinished change with them."""
    while True:
        with locked(folders):
            more = {other for folder in folders for other in _linked_to(folder)} - folders
            if not more:
                yield folders
                return
        # Locks are taken in one order, so start again.
        folders = folders | more


def _linked_to(folder: Path) -> Iterator[Path]:
    for file in files_in(folder):
        if file.suffix in (BEGUN, DONE):
            with suppress(ValueError):
                journal = Journal.read(file)
                yield from filter(journal.known_in, journal.folders)


def _recover(folders: set[Path], news: list[str]) -> bool:
    """Adds to `news` as it goes. Returns whether nothing is left to do."""
    stuck: set[str] = set()
    for folder in sorted(folders):
        if not os.path.lexists(journal_folder(folder)):
            continue
        for file in files_in(folder):
            if file.suffix not in (BEGUN, DONE):
                if file.suffix == WORD:
                    news.append(file.read_text(encoding="utf-8", errors="replace"))
                with suppress(OSError):  # else it is the draft of a journal
                    disk.remove(file)
            elif file.stem not in stuck and file.exists() and not _conclude(file, news):
                stuck.add(file.stem)
        tidy_up(folder)
    return not stuck


def _conclude(file: Path, news: list[str]) -> bool:
    try:
        journal = Journal.read(file)
    except ValueError:
        aside = file.parents[1] / f"damaged-journal-{file.stem}.json"
        disk.replace(file, aside)
        news.append(
            "A change to several files was interrupted, and its record is damaged, so check who "
            f"has it. The record is kept as {aside}"
        )
        return True
    if journal.done:
        news.append(interrupted([got_it(journal)]))
        journal.forget()
        return True
    undone = take_back(journal)
    news.append(interrupted(undone.news))
    return undone.finished
