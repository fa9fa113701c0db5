"""Saving, backups and the folder. test_real_faults.py does the same with real failures."""

import os

import pytest

from tales_tui.core.errors import ChangedOnDisk, SaveFailed, Unreadable
from tales_tui.storage import backups, trash
from tales_tui.storage.finding import find_sheet
from tales_tui.storage.writing import safe_stem
from tales_tui.tavern.model import Hero, Item
from tests.support.files import everything_in, saved
from tests.support.heroes import ione


def kept(path):
    return [(backup.reason, backup.path.read_bytes()) for backup in backups.backups_of(path)]


def test_merely_opening_never_writes(folder):
    (folder.path / "a.toml").write_text('# mine\nname = "A"')
    before = everything_in(folder)
    assert folder.open_sheet(find_sheet(folder, "a")).value.name == "A"
    assert everything_in(folder) == before


def test_the_version_as_opened_is_kept_once_and_old_ones_are_pruned(folder):
    path = saved(folder, ione())
    for visit in range(backups.MAX_BACKUPS + 3):
        document, opened = folder.open_sheet(path), path.read_bytes()
        for edit in range(2):
            assert document.save(ione().but(notes=f"{visit} {edit}")) == ""
        assert kept(path)[0] == ("opened", opened)
    assert len(kept(path)) == backups.MAX_BACKUPS


def test_a_hand_edited_original_is_kept_for_good_and_the_user_is_told_where(folder):
    path, typed = folder.path / "a.toml", b'# my comment\nname = "A"\n'
    path.write_bytes(typed)
    notice = folder.open_sheet(path).save(Hero(name="B"))
    assert str(backups.backups_of(path)[0].path) in notice
    for visit in range(backups.MAX_BACKUPS + 3):
        folder.open_sheet(path).save(Hero(name=f"V{visit}"))
    assert ("hand-edited", typed) in kept(path)


def test_an_outside_change_is_never_overwritten_unasked_and_survives_if_it_is(folder):
    path = saved(folder, ione())
    first, second = folder.open_sheet(path), folder.open_sheet(path)
    first.save(ione().but(notes="First"))
    theirs = path.read_bytes()
    with pytest.raises(ChangedOnDisk):
        second.save(ione().but(notes="Second"))
    assert path.read_bytes() == theirs
    second.save(ione().but(notes="Second"), over_outside_change=True)
    assert ("outside", theirs) in kept(path) and b"Second" in path.read_bytes()


def test_a_new_sheet_never_lands_on_one_that_appeared_meanwhile(folder):
    document = folder.new_sheet(ione())
    saved(folder, ione().but(notes="Quicker"))
    with pytest.raises(ChangedOnDisk):
        document.save(ione())


def test_a_file_deleted_under_the_editor_is_written_again(folder):
    document = folder.open_sheet(saved(folder, ione()))
    document.path.unlink()
    assert "had gone" in document.save(ione().but(notes="Still here"))
    assert folder.open_sheet(document.path).value.notes == "Still here"


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_symlink_stays_a_link_and_the_mode_stays(folder, tmp_path):
    real = saved(folder, ione()).rename(tmp_path / "synced.toml")
    real.chmod(0o600)
    link = folder.path / "link.toml"
    link.symlink_to(real)
    folder.open_sheet(link).save(ione().but(notes="Through the link"))
    assert link.is_symlink() and b"Through the link" in real.read_bytes()
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_sheet_too_big_to_reopen_is_never_written(folder):
    document = folder.open_sheet(saved(folder, ione()))
    huge = ione().but(items=(Item(name="Tome", slots=0, notes="x" * 50_000),) * 100)
    with pytest.raises(SaveFailed, match="limit of 4 MiB"):
        document.save(huge)
    assert folder.open_sheet(document.path).value == ione()


def test_similar_and_hostile_names_get_distinct_safe_files(folder):
    names = ["Zoë", "ZOE", "zoe", "../x", "x", "CON", "nul.txt", "🦊", "🐢", "Campaign", "table"]
    names += ["-rf", ".hidden", "a:b*?<>|", "Иона", "ИОНА", "伊" * 120, "伊" * 119]
    paths = [saved(folder, Hero(name=name)) for name in names]
    assert len({path.name.casefold() for path in paths}) == len(names)
    assert sorted(folder.sheet_paths()) == sorted(paths)
    assert [folder.open_sheet(path).value.name for path in paths] == names
    assert all(len(path.name.encode()) < 100 and path.name[0].isalnum() for path in paths)
    assert [safe_stem(name) for name in ("CON", "Zoë d’Arc", "🦊")] == [
        "con-sheet",
        "zoe-darc",
        "character",
    ]


def test_one_bad_file_hides_no_other(folder):
    saved(folder, ione())
    (folder.path / "bad.toml").write_bytes(b"\xff\x00")
    (folder.path / "folder.toml").mkdir()
    kinds = {path.name: type(read) for path, read in folder.sheets()}
    assert kinds == {"bad.toml": Unreadable, "captain-ione.toml": Hero}


def test_a_deleted_sheet_is_recovered_beside_a_new_one_of_its_name(folder):
    trash.delete(saved(folder, ione()))
    assert folder.sheet_paths() == []
    saved(folder, ione().but(notes="The second"))
    recovered = trash.recover(folder.path, *trash.deleted(folder.path))
    assert folder.open_sheet(recovered).value == ione()
    assert len(folder.sheet_paths()) == 2 and trash.deleted(folder.path) == []
