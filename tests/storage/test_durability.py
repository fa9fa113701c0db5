"""What a save flushes, who may read its copies, and what it clears away."""

import os
from pathlib import Path

import pytest

from tales_tui.storage import backups, trash
from tales_tui.storage.disk import mode_of
from tales_tui.storage.rescue import rescue
from tales_tui.storage.together import Change, save_together
from tales_tui.tavern.model import Hero
from tests.support.files import saved

pytestmark = pytest.mark.skipif(os.name == "nt", reason="modes and flushed folders are POSIX's")


@pytest.fixture
def steps(monkeypatch):
    """Each rename, by its new name, and each flush, by what was flushed."""
    taken, fsync, replace = [], os.fsync, Path.replace
    monkeypatch.setattr(os, "fsync", lambda fd: (taken.append(os.fstat(fd).st_ino), fsync(fd)))
    monkeypatch.setattr(Path, "replace", lambda a, b: (taken.append(b.name), replace(a, b)))
    return taken


def inode(path):
    return path.stat().st_ino


def test_a_save_flushes_the_file_and_after_the_rename_its_real_folder(folder, steps):
    real = saved(folder, Hero(name="A")).rename("real.toml").absolute()
    (folder.path / "a.toml").symlink_to(real)
    document = folder.open_sheet(folder.path / "a.toml")
    document.save(Hero(name="B"))
    steps.clear()
    document.save(Hero(name="C"))
    assert steps == [inode(real), "real.toml", inode(real.parent)]


def test_a_change_is_flushed_after_its_journal_and_before_it_counts(folder, steps, monkeypatch):
    documents = [folder.open_sheet(saved(folder, Hero(name=name))) for name in "AB"]
    journal = folder.path / ".tales/journal"
    monkeypatch.setattr("tales_tui.storage.journal.Journal.forget", lambda self: None)
    save_together([Change(document, Hero(name="C")) for document in documents], "it")
    (done,) = journal.iterdir()
    drafts = [inode(document.path) for document in documents]
    assert steps[steps.index(f"{done.stem}.begun") + 1] == inode(journal)
    assert steps[-7:] == [
        *(*drafts, "a.toml", "b.toml", inode(folder.path)),
        *(done.name, inode(journal)),
    ]


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_every_copy_has_the_sheets_mode_and_never_a_wider_one(folder, monkeypatch, mode):
    path = saved(folder, Hero(name="A"))
    path.chmod(mode)
    at_birth, os_open = [], os.open

    def watched(name, *rest, **options):
        descriptor = os_open(name, *rest, **options)
        if str(name).endswith(".tmp"):
            at_birth.append(mode_of(Path(name)))
        return descriptor

    monkeypatch.setattr(os, "open", watched)
    document = folder.open_sheet(path)
    document.save(Hero(name="B"))
    path.write_text('name = "Outside"')
    document.save(Hero(name="C"), over_outside_change=True)
    rescue(path, b'name = "D"')
    trash.delete(path)
    document.save(Hero(name="Written again"))
    copies = [backup.path for backup in backups.backups_of(path)]
    assert [mode_of(file) for file in (path, *copies)] == [mode] * 5
    assert len(at_birth) == 7 and not any(born & ~mode for born in at_birth)


def test_the_drafts_of_killed_saves_are_swept_and_one_in_use_is_not(folder):
    path = saved(folder, Hero(name="A"))
    backups.backup_folder(path).mkdir(parents=True)
    stale = [
        home / ".tales-0123456789ab.tmp" for home in (folder.path, backups.backup_folder(path))
    ]
    young, theirs = folder.path / ".tales-ba9876543210.tmp", folder.path / "notes.tmp"
    young.touch()
    for old in (*stale, theirs):
        old.touch()
        os.utime(old, (0, 0))
    folder.open_sheet(path).save(Hero(name="B"))
    assert set(folder.path.rglob("*.tmp")) == {young, theirs}
