"""One change to several files. test_interrupted.py cuts it off with real signals."""

import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tales_tui.core.errors import ChangedOnDisk, SaveFailed
from tales_tui.games import table_model
from tales_tui.storage import disk, locks
from tales_tui.storage.folder import TABLE, Folder
from tales_tui.storage.places import journal_folder
from tales_tui.storage.together import Change, finish_interrupted, held_signals, save_together
from tales_tui.tavern.model import Hero
from tests.support.files import saved

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links or signals")


def noted(folder, paths, notes):
    documents = [folder.open_sheet(path) for path in paths]
    return [Change(document, document.value.but(notes=notes)) for document in documents]


@pytest.fixture
def paths(folder):
    return [saved(folder, Hero(name=name)) for name in "ABC"]


def before_replacing(monkeypatch, name, act):
    replace = disk.replace

    def replace_after(source, target):
        if target.name.endswith(name):
            act()
        replace(source, target)

    monkeypatch.setattr(disk, "replace", replace_after)


def test_a_new_table_takes_part_and_each_document_can_save_again(folder, paths):
    changes = [
        Change(folder.document(TABLE, table_model()), table_model()(round=2)),
        *noted(folder, paths, "Hi"),
    ]
    assert save_together(changes, "the turn") == []
    assert folder.document(TABLE, table_model()).value.round == 2
    for document, value, *_ in changes:
        assert document.value == value and document.save(value) == ""


@pytest.mark.parametrize("at", ["c.toml", ".done"])
def test_a_failure_puts_back_the_very_bytes_and_removes_a_new_file(folder, paths, monkeypatch, at):
    paths[0].write_bytes(typed := b'\xef\xbb\xbf# mine\r\nname = "A"')
    changes = [
        Change(folder.document(TABLE, table_model()), table_model()(round=2)),
        *noted(folder, paths, "Hi"),
    ]

    def fail():
        raise OSError(errno.EIO, "Input/output error")

    before_replacing(monkeypatch, at, fail)
    with pytest.raises(SaveFailed, match=r"error. Nobody got the turn: not table.toml, A, B or C"):
        save_together(changes, "the turn")
    assert paths[0].read_bytes() == typed and changes[1].document.value.notes == ""
    assert {path.name for path in folder.path.iterdir()} == {".tales", "a.toml", "b.toml", "c.toml"}
    assert finish_interrupted(folder.path) == []


def test_a_file_that_another_program_changes_in_the_middle_stays_theirs(folder, paths, monkeypatch):
    before_replacing(monkeypatch, "b.toml", lambda: paths[2].write_text('name = "Theirs"'))
    with pytest.raises(SaveFailed, match=r"A and B did not get the note\. C did not get"):
        save_together(noted(folder, paths, "Hi"), "the note")
    assert [read for _, read in folder.sheets()] == [Hero(name=n) for n in ("A", "B", "Theirs")]


@posix_only
def test_a_file_and_its_link_are_one_file(folder, paths):
    link = folder.path / "link.toml"
    link.symlink_to("a.toml")
    save_together(noted(folder, [paths[0], link], "Same"), "the note")
    with pytest.raises(SaveFailed, match=r"same file as a.toml. Nobody got"):
        save_together(noted(folder, paths, "One") + noted(folder, [link], "Other"), "the note")
    assert folder.read(link).notes == "Same"


def test_racing_changes_across_two_folders_lose_nothing(folder, monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE_SECONDS", 60)
    paths = [saved(home, Hero(name="A")) for home in (folder, Folder(Path("other")))]

    def add_ten_marks(paths):
        added = 0
        while added < 10:
            documents = [folder.open_sheet(path) for path in paths]
            try:
                save_together(
                    [Change(d, d.value.but(notes=d.value.notes + "x")) for d in documents], "it"
                )
                added += 1
            except ChangedOnDisk:
                pass

    with ThreadPoolExecutor() as pool:
        list(pool.map(add_ten_marks, [paths, paths[::-1]]))
    assert [folder.read(path).notes for path in paths] == ["x" * 20] * 2


@posix_only
def test_a_signal_that_the_program_handles_is_left_to_it(folder, paths, monkeypatch):
    heard = []
    before_replacing(monkeypatch, "b.toml", lambda: signal.raise_signal(signal.SIGTERM))
    usual = signal.signal(signal.SIGTERM, lambda number, frame: heard.append(number))
    try:
        save_together(noted(folder, paths, "Hi"), "the note")
    finally:
        signal.signal(signal.SIGTERM, usual)
    assert heard == [signal.SIGTERM] and folder.read(paths[2]).notes == "Hi"


def test_a_command_can_hold_signals_for_longer_and_they_are_then_let_go(folder, paths):
    usual = signal.getsignal(signal.SIGTERM)
    with held_signals():
        signal.raise_signal(signal.SIGTERM)
        with pytest.raises(SaveFailed, match=r"interrupted\. Nobody got"):
            save_together(noted(folder, paths, "Hi"), "the note")
    assert signal.getsignal(signal.SIGTERM) == usual
    save_together(noted(folder, paths, "Hi"), "the note")


@pytest.mark.parametrize(
    "damage",
    [b"", b"\xff", b"[]", b'{"what": "x", "entries": []}', b'{"what": 1, "entries": [[1, 2]]}'],
)
def test_a_damaged_journal_is_set_aside_once(folder, damage):
    journal_folder(folder.path).mkdir(parents=True)
    (journal_folder(folder.path) / "abc.begun").write_bytes(damage)
    (message,) = finish_interrupted(folder.path)
    assert Path(message.partition("kept as ")[2]).read_bytes() == damage
    assert finish_interrupted(folder.path) == []


def test_with_nothing_to_finish_nothing_slow_is_imported_and_nothing_is_made(folder):
    script = (
        "import sys, pathlib; from tales_tui.storage.together import finish_interrupted as f; "
        "print(f(pathlib.Path('characters')), f(pathlib.Path('none')), 'filelock' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[] [] False\n"
    assert list(Path().rglob("*")) == [folder.path]
