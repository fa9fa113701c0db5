"""Edits that could not be saved are found again, wherever they were kept."""

from pathlib import Path

import pytest

from tales_tui.storage import backups, rescue
from tales_tui.storage.folder import Folder, user_folder
from tales_tui.storage.places import user_data
from tales_tui.tavern.model import Hero
from tests.support.files import saved


def unwritable(home, name="Ione"):
    """A sheet beside which nothing can be kept, even by root."""
    Path(home).mkdir()
    Path(home, ".tales").touch()
    Path(home, "ione.toml").write_text(f'name = "{name}"')
    return Path(home, "ione.toml")


def contents(found):
    return [backup.path.read_bytes() for backup in found]


@pytest.mark.parametrize("beside", [True, False])
def test_rescued_edits_wait_until_offered_and_then_stay_as_backups(folder, beside):
    path = saved(folder, Hero(name="Ione")) if beside else unwritable("stick")
    kept = [rescue.rescue(path, content) for content in (b"first", b"second")]
    assert kept[0].is_relative_to(folder.path if beside else user_data())
    assert contents(rescue.waiting(path.absolute())) == [b"second", b"first"]
    rescue.settle(rescue.waiting(path)[0])
    assert contents(rescue.waiting(path)) == [b"first"]
    assert [(b.path, b.reason) for b in backups.backups_of(path)] == [
        (file, "unsaved") for file in reversed(kept)
    ]


def test_sheets_of_one_name_in_two_folders_do_not_mix(folder):
    paths = [unwritable(home) for home in ("here", "there")]
    for path in paths:
        rescue.rescue(path, bytes(path))
    for path in paths:
        assert contents(rescue.waiting(path)) == contents(backups.backups_of(path)) == [bytes(path)]


def test_a_version_that_the_user_turned_down_is_not_offered(folder):
    path = saved(folder, Hero(name="Ione"))
    backups.keep(path, b"mine", "unsaved")
    assert rescue.waiting(path) == []


def test_an_offer_is_noted_though_the_folder_has_become_read_only(folder, monkeypatch):
    path = saved(folder, Hero(name="Ione"))
    rescue.rescue(path, b"edits")
    write = rescue.write_atomically

    def not_in_the_folder(file, content):
        if file.is_relative_to(folder.path):
            raise PermissionError
        write(file, content)

    monkeypatch.setattr(rescue, "write_atomically", not_in_the_folder)
    rescue.settle(*rescue.waiting(path))
    assert rescue.waiting(path) == []


def test_with_nowhere_to_keep_them_it_says_so(folder):
    user_data().touch()
    path = unwritable("stick")
    assert rescue.rescue(path, b"edits") is None and rescue.waiting(path) == []


def test_what_version_one_left_under_a_bare_file_name_goes_by_the_characters_name(folder):
    ours, other = unwritable("stick"), unwritable("other", "Ione the Second")
    left = user_folder() / ".tales/backups/ione.toml/20261220-183000-000000.unsaved.toml"
    left.parent.mkdir(parents=True)
    left.write_text('name = "Ione"\nnotes = "Rescued"')
    assert [b.path for b in (*rescue.waiting(ours), *backups.backups_of(ours))] == [left, left]
    assert backups.backups_of(other) == []
    own = saved(Folder(user_folder()), Hero(name="Ione"))
    assert backups.backups_of(ours) == [] and len(backups.backups_of(own)) == 1
