"""`tales do`, `tales actions` and `tales new --empty`."""

import json
import shlex
import subprocess
import sys

import pytest
from click.shell_completion import ShellComplete

from tales_tui.cli import main
from tests.support.files import everything_in, saved
from tests.support.heroes import ione, owned


@pytest.fixture
def do(tales):
    assert tales("new", "Ash", "--empty").exit_code == 0
    return lambda words: tales("do", "ash", *shlex.split(words))


def test_a_hero_is_built_and_each_step_gives_the_totals(do, folder):
    steps = {
        "raise finesse": (9, 2),
        "lower SPIRIT": (10, 2),
        "buy honeyed words": (9, 2),
        "buy Tumble": (8, 2),
        "drop tum": (9, 2),
        "buy Expert --choice locks": (8, 2),
        "add-item Cutlass --slots 1": (8, 2),
        "buy-item-trait Cutlass Melee --choice Light": (8, 1),
        "remove-item Cutlass": (8, 2),
        "begin-play": (8, 2),
    }
    for words, left in steps.items():
        answer = json.loads(do(f"{words} --json").stdout)
        assert answer["done"], answer
        assert (answer["totals"]["xp_left"], answer["totals"]["treasure_left"]) == left
    hero = folder.open_sheet(folder.path / "ash.toml").value
    assert (hero.phase, hero.traits) == ("play", (owned("Honeyed Words"), owned("Expert", "locks")))


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        ("spend 5 --reason Bribe", 1, "costs 5 Treasure and you have 2"),
        ("buy Melee", 1, "is an item trait"),
        ("drop Tumble", 1, "has no traits"),
        ("raise mind --minion Rex", 1, "no minion"),
        ("damage -1", 2, "1 or more"),
        ("fly", 2, "no action"),
        ("raise luck", 2, "is not brawn"),
        ("raise", 2, "needs its stat. Choose brawn, finesse"),
        ("buy dragon", 2, "could be"),
        ("add-item Rope --slots many", 2, "not a whole number"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(do, folder, words, status, reason):
    before = everything_in(folder)
    plain, as_json = do(words), do(f"{words} --json")
    assert (plain.exit_code, as_json.exit_code, plain.stdout) == (status, status, "")
    answer = json.loads(as_json.stdout)
    assert reason in plain.stderr and reason in answer["message"] and answer["done"] is False
    assert everything_in(folder) == before


def test_a_dry_run_gives_the_totals_that_would_follow(do, folder):
    before = everything_in(folder)
    answer = json.loads(do("buy Tumble --dry-run --json").stdout)
    assert (answer["message"], answer["totals"]["xp_left"]) == ("Will buy Tumble (1 XP)", 9)
    assert everything_in(folder) == before


def test_what_comes_next_is_given_as_a_command_that_works(do, tales):
    hint = do("buy companion").stderr
    assert "tales do ash add-minion --trait Companion NAME" in hint
    assert "--minion Rex" in do("add-minion --trait Companion Rex").stderr
    assert json.loads(do("--minion rex raise brawn --json").stdout)["totals"]["xp_left"] == 4


@pytest.mark.parametrize(
    ("words", "typed", "offered"),
    [
        ("do ione", "buy", ["buy", "buy-item-trait", "buy-gear"]),
        ("do ione raise", "f", ["finesse"]),
        ("do ione buy", "Honey", ["Honeyed-Words"]),
        ("do ione drop", "", ["Swashbuckler", "Tumble", "Honeyed-Words"]),
        ("do ione buy-item-trait Cutlass", "me", ["melee"]),
        ("do ione buy Expert", "--ch", ["--choice"]),
        ("do ione buy --trait", "Tum", ["Tumble"]),
        ("do ione raise --stat", "", ["brawn", "finesse", "mind", "spirit"]),
        ("do nobody", "", []),
    ],
)
def test_completion(folder, words, typed, offered):
    saved(folder, ione())
    found = ShellComplete(main, {}, "tales", "_TALES_COMPLETE").get_completions(
        words.split(), typed
    )
    assert [item.value for item in found] == offered


def test_a_completed_name_is_understood(do):
    assert do("buy Honeyed-Words").stdout == "Bought Honeyed Words (1 XP)\n"


def test_commands_at_once_lose_no_edit_and_load_no_interface(do, folder):
    command = [sys.executable, "-X", "importtime", "-m", "tales_tui", "do", "ash", "gain-bolster"]
    running = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(4)]
    assert not any("textual" in process.communicate()[1] for process in running)
    assert folder.open_sheet(folder.path / "ash.toml").value.play.bolsters == 4


def test_a_flag_can_be_turned_off_and_one_letter_names_nothing(do, tales):
    do("add-item Ring --unidentified")
    assert do("remove-item r").exit_code == 1
    do("change-item ring --no-magic")
    assert "Ring (1 slot)" in tales("show", "ash").stdout


def test_in_play_a_refund_that_is_left_out_is_pointed_out(do):
    do("buy Tumble"), do("raise mind"), do("begin-play")
    for words in ("drop tumble", "retrain mind"):
        assert "unless you give the refund" in do(words).stderr
