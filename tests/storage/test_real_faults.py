"""Real processes, killed, starved of disk, cut off from their terminal and racing each other."""

import os
import signal
import subprocess
import sys
import time
from random import Random

import pytest

if os.name == "nt":
    pytest.skip("needs fork, signals and a pseudo-terminal", allow_module_level=True)

import resource

from tales_tui.core.errors import ChangedOnDisk, SaveFailed
from tales_tui.storage import backups
from tales_tui.storage.folder import Folder
from tales_tui.tavern.edits.ledger import record
from tales_tui.tavern.model import Hero
from tests.support.files import saved
from tests.support.heroes import done, ione, veteran
from tests.support.terminal import Terminal

TALES = (sys.executable, "-m", "tales_tui")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def in_a_child(work):
    """Fork, and return the child's id. Its exit status is 0 only if `work` returns."""
    if pid := os.fork():
        return pid
    try:
        work()
        os._exit(0)
    finally:
        os._exit(1)


def succeeds(pid):
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 0


def test_two_hundred_kills_in_mid_save_leave_a_whole_sheet(folder):
    versions = [veteran(20, 5, 50).but(notes=letter * 40_000) for letter in "ab"]
    path, rng, seen = saved(folder, versions[0]), Random(1), set()
    for _ in range(200):
        document = folder.open_sheet(path)
        began, signal_began = os.pipe()

        def save_for_ever(document=document, signal_began=signal_began):
            os.write(signal_began, b"!")
            while True:
                document.save(versions[document.value == versions[0]])

        pid = in_a_child(save_for_ever)
        os.read(began, 1)
        time.sleep(rng.uniform(0, 0.04))
        os.kill(pid, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == -signal.SIGKILL
        os.close(began)
        os.close(signal_began)
        seen.add(versions.index(folder.open_sheet(path).value))
    assert seen == {0, 1}
    assert folder.sheet_paths() == [path]
    assert all(folder.open_sheet(b.path).value in versions for b in backups.backups_of(path))


def save_fails(document, cause):
    with pytest.raises(SaveFailed, match=cause):
        document.save(ione().but(notes="x" * 40_000))


def test_a_write_that_the_system_cuts_short_leaves_the_old_sheet(folder):
    path = saved(folder, ione())

    def work():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))
        save_fails(folder.open_sheet(path), "too large")

    assert succeeds(in_a_child(work))
    assert folder.open_sheet(path).value == ione() and not list(folder.path.glob("*.tmp"))


def test_a_full_disk_leaves_the_old_sheet(folder, tmp_path):
    """The disk is a small one, mounted where only this test's own processes see it."""
    path, disk = saved(folder, ione()), tmp_path / "disk"
    disk.mkdir()
    mount = f"mount -t tmpfs -o size=64k tmpfs {disk}"
    private = ["unshare", "--mount", "--map-root-user", "sh", "-c"]
    if sys.platform != "linux" or subprocess.run([*private, mount], capture_output=True).returncode:
        pytest.skip("can't mount a small disk here")
    award = f"{sys.executable} -m tales_tui award {disk}/a.toml --xp 1 --reason Won"
    script = (
        f"{mount}; cp {path} {disk}/a.toml; head -c 100000 /dev/zero > {disk}/filler; "
        f"{award}; echo status $?; cmp {path} {disk}/a.toml && echo intact"
    )
    result = subprocess.run([*private, script], capture_output=True, text=True)
    assert result.stdout.split() == ["status", "2", "intact"]
    assert "a.toml: No space left on device. Nobody got the award" in result.stderr


@pytest.mark.parametrize("read_only", ["folder", "file"])
def test_a_read_only_folder_or_file_is_left_alone(folder, read_only):
    path = saved(folder, ione())
    folder.path.parent.chmod(0o755)
    for place in (folder.path, *folder.path.rglob("*")):
        place.chmod(0o777)
    (folder.path if read_only == "folder" else path).chmod(0o555)

    def work():
        if os.geteuid() == 0:  # permissions don't bind root
            os.setuid(65534)
        save_fails(folder.open_sheet(path), "Permission denied|read-only")

    assert succeeds(in_a_child(work))
    folder.path.chmod(0o755)
    assert folder.open_sheet(path).value == ione()


def test_two_instances_racing_never_lose_an_edit(folder):
    path = saved(folder, Hero(name="Shared"))

    def award_thirty_times():
        awarded = 0
        while awarded < 30:
            document = Folder(folder.path).open_sheet(path)
            try:
                document.save(done(record(document.value, xp=1, reason="Race")))
                awarded += 1
            except ChangedOnDisk:
                pass

    assert all(map(succeeds, [in_a_child(award_thirty_times) for _ in range(2)]))
    assert len(folder.open_sheet(path).value.ledger) == 60


@pytest.mark.parametrize("how", ["window closed", "terminated"])
def test_what_was_being_typed_survives_the_end_of_the_terminal(folder, how):
    path = saved(folder, ione())
    with Terminal(*TALES, "edit", path) as terminal:
        terminal.wait_for("Brawn")
        terminal.type("+6e\tTyped in haste", until="Typed in haste")
        terminal.hang_up() if how == "window closed" else terminal.process.terminate()
        assert terminal.exit_status() in (-signal.SIGHUP, 128 + signal.SIGTERM)
    hero = folder.open_sheet(path).value
    assert (hero.stats.brawn, hero.player) == (1, "Typed in haste")


def test_unsaved_edits_and_an_unfinished_form_survive_the_window_closing(folder):
    path = saved(folder, ione())
    with Terminal(*TALES, "edit", path) as terminal:
        terminal.wait_for("Brawn")
        path.write_text('name = "Changed outside"')
        terminal.type("+", until="The file has changed")
        terminal.type("q6e\x15\tNo name yet", until="No name yet")
        terminal.hang_up()
        terminal.exit_status()
    (kept,) = backups.backups_of(path)
    assert kept.reason == "unsaved" and folder.open_sheet(kept.path).value.stats.brawn == 1
    assert "Player: No name yet" in next(folder.path.glob(".tales/unfinished/*")).read_text()
    assert folder.open_sheet(path).value.name == "Changed outside"


HOSTILE = {
    "huge": lambda: "#" * 50_000_000,
    "deep": lambda: "a = " + "[" * 1_000_000,
    "dotted": lambda: "a." * 1_000_000 + "a = 1",
    "digits": lambda: "a = " + "9" * 3_000_000,
    "many traits": lambda: 'name = "X"\ntraits = [' + '"Acid",' * 500_000 + "]",
    "many keys": lambda: "".join(f"k{n} = 1\n" for n in range(300_000)),
    "long name": lambda: 'name = "X"\ntraits = ["' + "ab " * 1_000_000 + '"]',
}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems ignore the cap on memory")
@pytest.mark.parametrize("kind", HOSTILE)
def test_past_a_limit_the_refusal_comes_under_a_cap_on_memory_and_time(folder, kind):
    (folder.path / "x.toml").write_text(HOSTILE[kind]())

    def capped():
        resource.setrlimit(resource.RLIMIT_AS, (512 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    result = subprocess.run(
        [*TALES, "show", "x"], preexec_fn=capped, capture_output=True, text=True
    )
    assert result.returncode == 2 and result.stderr.startswith("Error: characters/x.toml: ")
    assert len(result.stderr) < 400
