"""Windows, and drives without locks, by simulation."""

import errno
import os
from pathlib import Path

import pytest

from tales_tui.core.errors import SaveFailed
from tales_tui.core.typed import Mistyped
from tales_tui.storage import windows
from tales_tui.storage.exports import write_export
from tales_tui.storage.together import Change, save_together
from tales_tui.storage.writing import typed_path
from tales_tui.tavern.model import Hero
from tests.support.files import saved


@pytest.fixture
def pauses(monkeypatch):
    """Pretend to be Windows, and note each pause without taking it."""
    taken = []
    monkeypatch.setattr(windows, "ON_WINDOWS", True)
    monkeypatch.setattr(windows, "sleep", taken.append)
    return taken


def hold(monkeypatch, name, times):
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * times, Path.replace

    def replace_unless_held(source, target):
        if target.name == name and refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_unless_held)


def test_a_save_waits_briefly_for_a_file_that_is_held(folder, monkeypatch, pauses):
    document = folder.open_sheet(saved(folder, Hero(name="A")))
    hold(monkeypatch, "a.toml", 3)
    document.save(Hero(name="B"))
    hold(monkeypatch, "a.toml", 3)
    save_together([Change(document, Hero(name="C"))], "it")
    assert len(pauses) == 6
    hold(monkeypatch, "a.toml", 100)
    with pytest.raises(SaveFailed, match="Access is denied"):
        document.save(Hero(name="D"))
    assert sum(pauses) < 2 and folder.read(document.path).name == "C"
    assert not list(folder.path.glob("*.tmp"))


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("con", 'keeps the name "con"'),
        ("NUL .old", 'keeps the name "NUL"'),
        ("com1/ione", 'keeps the name "com1"'),
        ("Ione: v2", 'does not allow ":"'),
        ("A: v2", 'does not allow ":"'),
        ("C:\\sheets\\who?", r'does not allow "\?"'),
        ("old./ione", "end in a dot"),
    ],
)
def test_a_name_that_windows_forbids_is_refused_everywhere(folder, pauses, name, why):
    with pytest.raises(Mistyped, match=why):
        typed_path(name, ".toml")
    with pytest.raises(SaveFailed, match=why):
        write_export(Path(f"{name}.pdf"), b"")
    with pytest.raises(SaveFailed, match=why):
        folder.new_sheet(Hero(name="A"), Path(f"{name}.toml"))


@pytest.mark.parametrize("name", ["C:\\sheets\\ione", "..\\conan", "\\\\nas\\games\\ione v2.1"])
def test_windows_own_paths_pass(pauses, name):
    assert typed_path(name, ".toml") == Path(f"{name}.toml")


@pytest.mark.skipif(os.name == "nt", reason="about the other systems")
def test_elsewhere_those_names_are_fine():
    assert typed_path("con: v2", ".toml") == Path("con: v2.toml")


@pytest.mark.skipif(os.name == "nt", reason="flock is POSIX's")
@pytest.mark.parametrize("used_before", [True, False])
@pytest.mark.parametrize("cause", ["ENOSYS", "ENOLCK", "EOPNOTSUPP"])
def test_a_drive_without_locks_still_saves(folder, monkeypatch, recwarn, cause, used_before):
    def flock(descriptor, operation):
        raise OSError(getattr(errno, cause), "No locks here")

    if used_before:
        saved(folder, Hero(name="Earlier"))
    monkeypatch.setattr("fcntl.flock", flock)
    document = folder.open_sheet(saved(folder, Hero(name="A")))
    save_together([Change(document, Hero(name="B"))], "it")
    assert folder.read(document.path).name == "B" and not recwarn
