"""A sheet that can't be read still has its history and its backups."""

import json
import shutil

import pytest

from tales_tui.api import Unreadable, open_sheet
from tales_tui.storage.backups import backups_of
from tales_tui.storage.history_file import history_of
from tales_tui.tavern.model import Hero
from tests.support.pilots import playing
from tests.support.sessions import did, session_on, workspace_on

GOOD = Hero(name="Ash", stats={"mind": 1, "brawn": 1})
SPOILED = {
    "not TOML": lambda raw: raw + b"oops = [",
    "a wrong value": lambda raw: raw.replace(b"mind = 1", b'mind = "lots"'),
    "empty": lambda raw: b"",
    "not text": lambda raw: b"\xff\xfe\x00\xd8" * 9,
}


@pytest.fixture(params=SPOILED)
def broken(request, folder):
    path = session_on(folder, Hero(name="Ash")).path
    for stat in ("mind", "brawn"):
        did(workspace_on(folder).open(path), "raise", stat=stat)
    path.write_bytes(SPOILED[request.param](path.read_bytes()))
    return path


def test_its_history_is_listed_and_shown(broken, tales):
    log = tales("log", "ash", "--json")
    assert [change["id"] for change in json.loads(log.stdout)] == [3, 2, 1]
    assert "tales undo" in log.stderr
    assert "Mind: +1" in tales("show", "ash", "--at", 2).stdout
    assert "3  " in tales("do", "ash", "log").stdout


def test_nothing_edits_it_and_each_error_points_the_way_back(broken, tales):
    spoiled = broken.read_bytes()
    for words in ("show ash", "do ash raise mind", "do ash raise mind --plan", "undo ash 2"):
        run = tales(*words.split())
        assert (run.exit_code, "tales undo" in run.stderr) == (2, True), words
    assert tales("do", "ash", "undo", "--dry-run").stdout.startswith("Will go back to")
    assert broken.read_bytes() == spoiled


def test_undo_goes_back_keeps_the_spoiled_file_and_carries_on(broken, tales, folder):
    spoiled = broken.read_bytes()
    assert "could not be read is kept as" in tales("undo", "ash").stderr
    assert folder.read(broken) == GOOD and backups_of(broken)[0].path.read_bytes() == spoiled
    assert tales("undo", "ash").stdout == "Undo: Raised Brawn to +1 (1 XP)\n"


def test_a_backup_is_restored_and_that_can_be_undone(broken, tales, folder):
    assert tales("do", "ash", "restore", 2).exit_code == 0
    assert folder.read(broken) == Hero(name="Ash")
    tales("undo", "ash")
    assert folder.read(broken) == GOOD


def test_with_no_history_it_goes_back_to_a_backup_and_with_neither_says_no_more(broken, tales):
    history_of(broken).unlink()
    assert "go back to the backup of" in tales("show", "ash").stderr
    assert open_sheet(broken, mending=True).do("undo").totals["xp_left"] == 9
    broken.write_text("oops")
    shutil.rmtree(broken.parent / ".tales")
    run = tales("undo", "ash")
    assert (run.exit_code, "tales undo" in run.stderr) == (2, False)


def test_python_has_to_ask_and_then_has_an_ordinary_sheet(broken):
    with pytest.raises(Unreadable):
        open_sheet(broken)
    sheet = open_sheet(broken, mending=True)
    with pytest.raises(Unreadable):
        sheet.do("raise", stat="spirit")
    assert len(sheet.log()) == 3
    sheet.do("undo")
    assert sheet.do("raise", stat="spirit").totals["xp_left"] == 7


@pytest.mark.parametrize("broken", ["not TOML"], indirect=True)
async def test_the_roster_offers_the_way_back(broken, folder):
    async with playing(folder) as player:
        await player.press("enter")
        assert player.sees("not valid TOML") and player.sees("Restore the backup of")
        await player.press("down", "enter")
    assert folder.read(broken) == GOOD
