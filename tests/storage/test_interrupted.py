"""An award to six sheets, cut off by real signals at every step that it takes on the disk."""

import os
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

if os.name == "nt":
    pytest.skip("needs fork and signals", allow_module_level=True)

from tales_tui.core.errors import ChangedOnDisk, SaveFailed
from tales_tui.storage import backups, disk, locks
from tales_tui.storage.folder import Folder
from tales_tui.storage.together import finish_interrupted
from tales_tui.tavern.model import Hero
from tests.storage.cutting import cut_off, replacing, step_number
from tests.support.files import ROOT, saved

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
SHEETS = [Path("characters", f"{name.lower()}.toml") for name in NAMES]
AWARD = ("award", *SHEETS, "--xp", "2", "--reason", "Won")
NOBODY = "Nobody got the award: not Ann, Bo, Cy, Di, Ed or Flo."
EVERYBODY = "Ann, Bo, Cy, Di, Ed and Flo got the award."
SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL]


@pytest.fixture
def party(folder):
    """Bo and Flo are links to sheets in another folder."""
    for name in NAMES:
        saved(folder, Hero(name=name))
    Path("synced").mkdir()
    for link in (SHEETS[1], SHEETS[5]):
        link.rename(Path("synced", link.name))
        link.symlink_to(Path("..", "synced", link.name))
    return folder


@pytest.fixture
def afresh(tmp_path, tmp_path_factory, monkeypatch):
    """Carry on in a copy of the folders as they are now."""

    def copy():
        place = tmp_path_factory.mktemp("trial") / "copy"
        monkeypatch.chdir(shutil.copytree(tmp_path, place, symlinks=True))

    return copy


def awards():
    return [path.read_text().count("[[ledger]]") for path in SHEETS]


def litter():
    return [path for pattern in ("*.tmp", "journal") for path in Path().rglob(pattern)]


def kill_before(name):
    assert cut_off(AWARD, signal.SIGKILL, replacing(name)).status == -signal.SIGKILL


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_a_signal_at_any_step_leaves_all_or_none_and_says_which(party, afresh, number):
    outcomes = []
    for step in count():
        afresh()
        ended = cut_off(AWARD, number, step_number(step))
        if not ended.signalled:
            break
        left = awards()
        if number != signal.SIGKILL:
            told = (0, "Flo: ") if all(left) else (2, NOBODY)
            assert len(set(left)) == 1 and ended.status == told[0] and told[1] in ended.said
            assert number == signal.SIGHUP or not litter()
        # Either folder may be the next to be used.
        folders = [Path("characters"), Path("synced")][:: 1 if step % 2 else -1]
        news = finish_interrupted(folders[0])
        assert awards() in ([0] * 6, [1] * 6)
        news += finish_interrupted(folders[1])
        assert all((EVERYBODY if all(awards()) else NOBODY) in message for message in news)
        assert news or (left == awards() and number != signal.SIGHUP)
        assert not litter() and SHEETS[1].is_symlink()
        outcomes.append((sum(left), sum(awards())))
    print(f"{len(outcomes)} trials")
    assert {after for _, after in outcomes} == {0, 6}
    assert number != signal.SIGKILL or {left for left, _ in outcomes} == set(range(7))


def test_the_recovery_can_be_killed_at_any_step_too(party, afresh):
    kill_before("flo.toml")
    for step in count():
        afresh()
        if not cut_off(["check"], signal.SIGKILL, step_number(step)).signalled:
            break
        finish_interrupted(Path("synced"))
        finish_interrupted(Path("characters"))
        assert awards() == [0] * 6 and not litter()
    print(f"{step} trials")
    assert step > 10


def stopped_before(name):
    """The real command, stopped with the sheets before this one written."""
    command = [sys.executable, "-m", "tests.storage.cutting", name, *AWARD]
    process = subprocess.Popen(
        command,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
    return process


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_the_command_can_simply_be_given_again(party, tales, number):
    process = stopped_before("di.toml")
    halfway = awards()
    process.send_signal(number)
    process.send_signal(signal.SIGCONT)
    said = process.communicate()[0]
    assert halfway == [1, 1, 1, 0, 0, 0]
    assert (NOBODY in said) == (number != signal.SIGKILL)
    again = tales(*AWARD)
    assert (NOBODY in again.stderr) == (number in (signal.SIGHUP, signal.SIGKILL))
    assert awards() == [1] * 6 and not litter()


def test_a_change_that_is_under_way_is_left_to_its_own_process(party, monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE_SECONDS", 0)
    process = stopped_before("di.toml")
    try:
        (message,) = finish_interrupted(party.path)
        with pytest.raises(SaveFailed, match="busy"):
            party.open_sheet(Path("synced/flo.toml")).save(Hero(name="Flo", notes="Meanwhile"))
    finally:
        process.send_signal(signal.SIGCONT)
        process.communicate()
    assert "another copy of tales is busy" in message
    assert process.returncode == 0 and awards() == [1] * 6 and not litter()


def test_what_someone_changed_after_the_kill_is_kept_with_the_earlier_version(party):
    before = SHEETS[0].read_bytes()
    kill_before("di.toml")
    for path in (SHEETS[0], SHEETS[4]):
        path.write_text(path.read_text() + "# by hand\n")
    SHEETS[2].unlink()
    (message,) = finish_interrupted(party.path)
    kept = backups.backups_of(SHEETS[0])[0]
    assert (kept.reason, kept.path.read_bytes()) == ("interrupted", before)
    assert all(path.read_text().endswith("# by hand\n") for path in (SHEETS[0], SHEETS[4]))
    assert not SHEETS[2].exists() and "ledger" not in SHEETS[1].read_text()
    for part in ("Bo, Di and Flo did not get", "Ann may have", "Cy may have", "Ed did not get"):
        assert f"{part} the award" in message
    assert kept.path.name in message and not litter()


def test_a_save_never_builds_on_half_a_change(party):
    earlier = party.open_sheet(SHEETS[2])
    kill_before("di.toml")
    half_done = Folder(Path("synced")).open_sheet(Path("synced/bo.toml"))
    with pytest.raises(ChangedOnDisk, match=NOBODY):
        half_done.save(half_done.value.but(notes="On top"))
    assert awards() == [0] * 6
    kill_before("di.toml")
    assert NOBODY in earlier.save(earlier.value.but(notes="Opened before"))
    assert awards() == [0] * 6 and "Opened before" in SHEETS[2].read_text()


def test_a_copied_folder_mends_its_own_files_only(party):
    kill_before("di.toml")
    Path("elsewhere").mkdir()
    shutil.copytree("characters", "elsewhere/characters", symlinks=True)
    (message,) = finish_interrupted(Path("elsewhere/characters"))
    assert "ledger" not in Path("elsewhere/characters/ann.toml").read_text()
    assert awards() == [1, 1, 1, 0, 0, 0] and "Bo may have the award" in message


def test_a_folder_that_was_out_of_reach_takes_its_part_back_later(party):
    kill_before("di.toml")
    Path("synced").rename("unplugged")
    assert "synced is not there" in finish_interrupted(party.path)[0]
    Path("unplugged").rename("synced")
    assert NOBODY in finish_interrupted(Path("synced"))[0]
    assert awards() == [0] * 6 and not litter()


def test_a_journal_changes_nothing_in_a_folder_that_has_no_copy_of_it(party):
    kill_before("di.toml")
    shutil.rmtree("synced/.tales")
    assert "Bo still has the award" in finish_interrupted(party.path)[0]
    assert awards() == [0, 1, 0, 0, 0, 0]


def test_what_can_not_be_put_back_yet_is_named_and_tried_again(party, monkeypatch):
    kill_before("di.toml")
    replace = disk.replace

    def all_but_cy(source, target):
        if target.name == "cy.toml":
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(disk, "replace", all_but_cy)
        assert "Cy may still have the award" in finish_interrupted(party.path)[0]
        with pytest.raises(SaveFailed, match=r"taken back first.*Access is denied"):
            party.open_sheet(SHEETS[0]).save(Hero(name="Ann", notes="Too soon"))
    assert NOBODY in finish_interrupted(party.path)[0] and awards() == [0] * 6


def test_the_journal_of_a_private_sheet_is_private(party):
    SHEETS[3].chmod(0o600)
    kill_before("di.toml")
    assert [disk.mode_of(path) for path in Path().rglob("*.begun")] == [0o600, 0o600]
