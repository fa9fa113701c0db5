"""The lasting history: what it lists, what it shows, and what can be reversed."""

import json
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tales_tui.api import open_sheet
from tales_tui.core.edits import Done, Refusal, worsened
from tales_tui.storage import disk, history_file
from tales_tui.storage.encoding import encode
from tales_tui.storage.folder import Folder
from tales_tui.storage.history_file import history_of
from tales_tui.tails.model import Hero as Animal
from tales_tui.tavern.checks import problems
from tales_tui.tavern.model import Hero, Item
from tales_tui.tavern.prices import tally
from tests.support.files import ROOT
from tests.support.heroes import random_edit, rich
from tests.support.pilots import playing
from tests.support.sessions import did, refusal, session_on, workspace_on


@pytest.fixture
def ash(folder):
    return session_on(folder, Hero(name="Ash"))


def again(session):
    """The same sheet, after a restart."""
    return workspace_on(Folder(session.path.parent)).open(session.path)


def words(session):
    return [change.text for change in again(session).past().log()]


def logged(session, action, **args):
    did(session, action, **args)
    return session.past().log()[0].id


def test_the_shell_lists_shows_and_walks_back(ash, tales):
    for stat in ("brawn", "mind", "spirit"):
        tales("do", "ash", "raise", stat)
    log = json.loads(tales("log", "ash", "--json").stdout)
    assert [(c["id"], c["text"]) for c in log[-2:]] == [
        (2, "Raised Brawn to +1 (1 XP)"),
        (1, "Made Ash"),
    ]
    now = tales("show", "ash").stdout
    assert tales("undo", "ash", 3).stdout == "Undo: Raised Mind to +1 (1 XP)\n"
    assert tales("show", "ash", "--at", 4).stdout == now != tales("show", "ash").stdout
    assert open_sheet(ash.path).summary_at(4).strip() == now.strip()
    assert "Spirit" in tales("undo", "ash").stdout and "Brawn" in tales("do", "ash", "undo").stdout
    assert again(ash).owner == Hero(name="Ash")
    assert [tales("undo", "ash", *id).exit_code for id in ([], [1], [3])] == [1] * 3
    missing = tales("undo", "ash", 99), tales("show", "ash", "--at", 99)
    assert [(run.exit_code, "from 1 to 7" in run.stderr) for run in missing] == [(2, True)] * 2


def test_undo_and_redo_carry_on_into_earlier_visits(ash):
    did(ash, "raise", stat="brawn")
    did(ash, "raise", stat="mind")
    both, later = ash.owner, again(ash)
    for action in ("undo", "undo", "redo", "redo"):
        did(later, action)
    assert later.owner == both
    assert did(again(ash), "undo").label == "Undo: Raised Mind to +1 (1 XP)"


def test_a_purchase_in_play_takes_its_ledger_line_with_it(ash):
    did(ash, "begin-play")
    bought = logged(ash, "buy", trait="Tumble")
    did(ash, "raise", stat="mind")
    did(ash, "undo", id=bought)
    assert [e.reason for e in ash.owner.ledger] == ["Began play", "Raised Mind to +1 (1 XP)"]
    assert (ash.owner.traits, tally(ash.owner).xp_left) == ((), 9)


def test_a_refusal_names_the_later_change_until_that_is_undone(ash):
    bought = logged(ash, "buy", trait="Tumble")
    upgraded = logged(ash, "upgrade", trait="Tumble", effect="Higher")
    did(ash, "raise", stat="mind")
    assert f"change {upgraded} (Upgraded Tumble" in refusal(ash, "undo", id=bought)
    did(ash, "undo", id=upgraded)
    did(ash, "undo", id=bought)
    assert ash.owner == Hero(name="Ash", stats={"mind": 1})


def test_an_award_that_is_spent_stays_and_two_equal_ones_can_both_go(folder):
    ash = session_on(folder, Hero(name="Ash", rules={"starting_xp": 0}))
    awards = [logged(ash, "gain", xp=1, reason="Won") for _ in range(3)]
    did(ash, "raise", stat="mind")
    did(ash, "undo", id=awards[0])
    did(ash, "undo", id=awards[2])
    assert "Overspent: 1 XP of 0" in refusal(ash, "undo", id=awards[1])


def test_a_find_keeps_the_purchase_below_it_from_minting(ash):
    did(ash, "add-item", name="Coat")
    did(ash, "begin-play")
    bought = logged(ash, "buy-item-trait", item="Coat", trait="Defensive")
    did(ash, "buy-item-trait", item="Coat", trait="Melee", choice="Light", found=True)
    assert "Found Melee" in refusal(ash, "undo", id=bought)


def test_an_item_is_followed_when_it_moves_and_not_taken_for_its_namesake(folder):
    ash = session_on(folder, Hero(name="Ash", items=[Item(name=n) for n in ("Cup", "Rope", "Map")]))
    rope = logged(ash, "change-item", item="Rope", notes="Frayed")
    chart = logged(ash, "change-item", item="Map", notes="Torn")
    did(ash, "remove-item", item="Rope")
    did(ash, "add-item", name="Rope", notes="Frayed")
    did(ash, "change-item", item="Map", name="Chart")
    assert "Removed Rope" in refusal(ash, "undo", id=rope)
    did(ash, "undo", id=chart)
    assert [(i.name, i.notes) for i in ash.owner.items[1:]] == [("Chart", ""), ("Rope", "Frayed")]


def test_coins_come_back_out_of_the_purse_unless_they_are_spent(folder):
    moss = session_on(folder, Animal(name="Moss"))
    gem = logged(moss, "gain", gems=1, reason="Found")
    shards = logged(moss, "gain", shards=2, reason="Paid")
    did(moss, "pay", shards=5, reason="Buns")
    assert "spent since" in refusal(moss, "undo", id=gem)
    did(moss, "undo", id=shards)
    assert (moss.owner.purse.value, len(moss.owner.ledger)) == (50, 2)


def test_a_change_by_hand_is_one_change_and_private_notes_stay_out_of_the_words(ash):
    did(ash, "describe", private_notes="A spy")
    text = ash.path.read_text().replace("A spy", "A mole").replace("mind = 0", "mind = 1")
    ash.path.write_text(f"# mine\n{text}")
    before_saving, later = words(ash), again(ash)
    did(later, "raise", stat="brawn")
    assert words(ash)[1:] == before_saving
    assert before_saving[0].startswith(
        "Changed outside the builder: Private notes changed; Raised Mind"
    )
    assert not any("spy" in said or "mole" in said for said in before_saving)
    did(later, "undo", id=3)
    assert later.owner == Hero(name="Ash", private_notes="A spy", stats={"brawn": 1})


def test_an_award_is_logged_unless_it_is_taken_back(ash, folder, monkeypatch):
    bo = session_on(folder, Hero(name="Bo"))
    party, award = workspace_on(folder).party([ash.path, bo.path]), {"xp": 2, "reason": "Won"}
    did(party, "award", **award)
    replace = disk.replace

    def failing(source, target):
        if target.name == "bo.toml":
            raise OSError(28, "No space left")
        replace(source, target)

    monkeypatch.setattr(disk, "replace", failing)
    assert isinstance(party.perform("award", award), Refusal)
    assert words(ash) == ["+2 XP: Won", "Made Ash"]


def test_it_follows_a_rename_and_a_recovery_and_no_new_sheet_gets_it(ash, folder):
    did(ash, "rename", name="Bo", file=True)
    assert words(ash) == ["Renamed Ash to Bo", "Made Ash"]
    did(workspace_on(folder), "delete", sheet="bo.toml")
    ash.path.write_bytes(encode(Hero(name="Bo", concept="Another")))
    assert words(ash) == []
    back = workspace_on(folder).open(did(workspace_on(folder), "recover", sheet=1).then.target)
    assert len(words(back)) == 2
    back.path.write_bytes(encode(Hero(name="Cy", concept="A stranger")))
    assert words(back) == ["The history starts here"]
    back.path.unlink()
    assert words(session_on(folder, Hero(name="Bo"))) == ["Made Bo"]


DAMAGE = {
    "cut short": lambda raw: raw[:-30],
    "altered": lambda raw: raw.replace(b'"brawn"],0,1', b'"brawn"],3,1'),
    "headless": lambda raw: raw[40:],
    "doubled": lambda raw: raw * 2,
    "foreign": lambda raw: b"\xff\0[[[\n{}\n" * 9,
    "empty": lambda raw: b"",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_stops_nothing_and_never_gives_a_sheet_that_never_was(ash, damage):
    real = [ash.owner]
    real += [did(ash, "raise", stat=stat).value for stat in ("brawn", "mind", "spirit")]
    history = history_of(ash.path)
    history.write_bytes(DAMAGE[damage](history.read_bytes()))
    did(again(ash), "raise", stat="finesse")
    assert "Finesse" in did(again(ash), "undo").label
    while isinstance(again(ash).perform("undo", {}), Done):
        assert again(ash).owner in real


def test_a_history_that_cannot_be_written_stops_no_save_and_is_told_of_once(ash, folder):
    history_of(ash.path).unlink()
    history_of(ash.path).mkdir()
    assert "history can't be written" in did(ash, "raise", stat="mind").notices[0]
    assert did(ash, "raise", stat="mind").notices == ()
    assert again(ash).owner.stats.mind == 2 and words(ash) == []
    award = did(workspace_on(folder).party([ash.path]), "award", xp=1, reason="Won")
    assert "history can't be written" in award.notices[0]


def test_it_is_as_private_as_its_sheet(ash):
    ash.path.chmod(0o600)
    did(ash, "raise", stat="mind")
    assert disk.mode_of(history_of(ash.path)) == disk.mode_of(ash.path)


def test_the_oldest_changes_give_way(ash, monkeypatch):
    monkeypatch.setattr(history_file, "MAX_BYTES", 4000)
    for n in range(60):
        did(ash, "describe", concept=str(n))
        assert history_of(ash.path).stat().st_size <= 4000 + 2 * ash.path.stat().st_size
    oldest = ash.past().log()[-1]
    assert oldest.id > 30 and oldest.text == "The history starts here"
    assert ash.past().at(oldest.id).concept == str(oldest.id - 2)


def gain_ten_times(path):
    for _ in range(10):
        open_sheet(path).do("gain", xp=1, reason="Won")


def test_two_processes_leave_one_unbroken_history(ash):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(gain_ten_times, [ash.path.absolute()] * 2))
    past = again(ash).past()
    assert [len(past.at(change.id).ledger) for change in past.log()] == [*range(20, -1, -1)]


@pytest.mark.parametrize("name", ["wren", "pip"])
def test_the_sample_histories_are_read(folder, name):
    samples, path = ROOT / "tests/formats/2/history", folder.path / f"{name}.toml"
    shutil.copy(samples / path.name, path)
    history_of(path).parent.mkdir(parents=True)
    shutil.copy(samples / f"{path.name}.jsonl", history_of(path))
    session = workspace_on(folder).open(path)
    assert [(c.id, c.undone) for c in session.past().log()] == [
        (id, id == 3) for id in range(6, 0, -1)
    ]
    assert "Concept: Typed in" in did(session, "undo", id=5).label
    assert session.past().at(1) == type(session.owner)(name=name.title())


@given(st.integers(0, 10**6), st.booleans())
def test_any_change_is_reversed_cleanly_or_refused(seed, in_play):
    rng, start = Random(seed), rich(phase="play" if in_play else "building")
    with TemporaryDirectory() as scratch:
        session, versions = session_on(Folder(Path(scratch)), start), [start]
        for _ in range(16):
            outcome = random_edit(session.owner, rng)
            if isinstance(outcome, Done) and outcome.value != session.owner:
                session.file.change(outcome.value, outcome.label)
                versions.append(outcome.value)
        past, now = session.past(), session.owner
        assert [past.at(change.id) for change in past.log()] == versions[::-1]
        for id in range(2, len(versions)):
            if isinstance(outcome := past.without(id), Done):
                result, before, after = outcome.value, versions[id - 2], versions[id - 1]
                assert not worsened(problems(now), problems(result))
                for field in Hero.model_fields:
                    was, became, stays, left = (
                        getattr(hero, field) for hero in (before, after, now, result)
                    )
                    assert left == stays or was != became
                    if isinstance(was, tuple):
                        assert len(stays) - len(left) == len(became) - len(was)
        for version in versions[-2::-1]:
            did(later := again(session), "undo")
            assert later.owner == version


async def test_the_dialog_lists_shows_and_reverses(ash, folder):
    for stat in ("brawn", "mind", "mind"):
        did(ash, "raise", stat=stat)
    async with playing(folder, path=ash.path) as player:
        assert "History of changes, and backups" in {c.title for c in player.app.screen.commands()}
        await player.press("B", "down", "u")
        assert player.sees("Made Ash") and player.sees("The later change 4")
        await player.press("down", "enter")
        assert player.sees("As it was after change 2") and player.sees("Brawn +1")
        await player.press("escape", "u")
        assert player.on_disk == Hero(name="Ash", stats={"mind": 2})


def test_undo_in_an_open_sheet_leaves_a_change_from_outside_alone(ash):
    did(ash, "raise", stat="brawn")
    did(again(ash), "raise", stat="mind")
    assert "Something else has just changed" in refusal(ash, "undo")
    ash.catch_up()
    assert did(ash, "undo").label == "Undo: Raised Mind to +1 (1 XP)"
    assert again(ash).owner == Hero(name="Ash", stats={"brawn": 1})


def test_a_hand_edit_that_mends_the_name_keeps_the_history_and_owns_up_to_private_notes(ash):
    did(ash, "raise", stat="brawn")
    ash.path.write_bytes(encode(ash.owner.but(name="Ashe", private_notes="A spy")))
    latest, *earlier = words(ash)
    assert "Private notes changed" in latest and "spy" not in latest
    assert earlier == ["Raised Brawn to +1 (1 XP)", "Made Ash"]


def test_the_words_say_whose_change_it_was_and_that_an_undone_undo_is_a_redo(ash):
    did(ash, "buy", trait="Companion")
    did(ash, "add-minion", name="Rex", trait="Companion")
    did(ash.minion("Rex"), "raise", stat="brawn")
    for _ in range(3):
        did(ash, "undo", id=ash.past().log()[0].id)
    raised = "Rex: Raised Brawn to +1 (1 XP)"
    assert words(ash)[:4] == [f"Undo: {raised}", f"Redo: {raised}", f"Undo: {raised}", raised]


def test_the_log_tells_of_a_damaged_line(ash, tales):
    for stat in ("brawn", "mind", "spirit"):
        did(ash, "raise", stat=stat)
    assert tales("log", "ash").stderr == ""
    history = history_of(ash.path)
    history.write_bytes(history.read_bytes().replace(b"Raised Mind", b"Raised Mend"))
    assert "damaged just before change 4" in tales("log", "ash").stderr


def test_the_file_follows_an_undone_rename_if_it_followed_the_rename(ash, folder):
    ash.path.rename(folder.path / "mine.toml")
    hero = workspace_on(folder).open(folder.path / "mine.toml")
    did(hero, "rename", name="Bo", file=True)
    names = [hero.path.name]
    for action in ("undo", "redo"):
        did(hero, action)
        names.append(hero.path.name)
    did(hero := again(hero), "undo")
    did(hero, "rename", name="Cy", file=False)
    did(hero, "undo")
    did(hero, "redo")
    assert [*names, hero.path.name] == ["bo.toml", "mine.toml", "bo.toml", "mine.toml"]
    assert folder.sheet_paths() == [hero.path] and hero.past().gaps() == []


def test_an_undone_rename_never_replaces_a_file_that_has_taken_the_name(ash, folder):
    did(ash, "describe", name="Bo", concept="New")
    did(ash, "rename", name="Bo", file=True)
    other = session_on(folder, Hero(name="Ash", concept="Another"))
    assert "The file stays bo.toml" in did(ash, "undo").notices[0]
    assert (again(ash).owner.name, again(other).owner.concept) == ("Ash", "Another")


def test_a_rename_has_both_names(ash):
    did(ash, "add-minion", name="Rex")
    did(ash, "change-minion", who="Rex", name="Max")
    did(ash, "describe", name="Bo")
    assert [said.split(",")[0] for said in words(ash)[:2]] == [
        *("Renamed Ash to Bo", "Renamed Rex to Max")
    ]


def test_a_refusal_to_undo_an_undo_speaks_of_redoing(folder):
    ash = session_on(folder, Hero(name="Ash", rules={"starting_xp": 1}))
    undo = logged(ash, "undo", id=logged(ash, "raise", stat="mind"))
    did(ash, "raise", stat="brawn")
    assert refusal(ash, "undo", id=undo).startswith(
        "Redoing “Raised Mind to +1 (1 XP)” would break a rule. Overspent"
    )


async def test_the_changes_are_listed_by_an_action_too(ash, tales, folder):
    did(ash, "raise", stat="mind")
    said = tales("do", "ash", "log").stdout
    assert [line[0] + line[19:] for line in said.splitlines()] == [
        *("2  Raised Mind to +1 (1 XP)", "1  Made Ash")
    ]
    assert open_sheet(ash.path).do("log").message == said.strip()
    async with playing(folder, path=ash.path) as player:
        await player.press("colon", ["List the changes"])
        await player.press("enter")
        assert player.sees("Every change to this sheet")


def test_undoing_an_award_warns_that_the_other_sheets_keep_it(folder):
    pip, moss = (session_on(folder, Animal(name=name)) for name in ("Pip", "Moss"))
    did(moss, "add-gear", name="Bun")
    workspace_on(folder).party([pip.path, moss.path]).perform(
        "award", {"drops": 1, "reason": "Won"}
    )
    moss.catch_up()
    assert ["other sheets" in did(moss, "undo").warning for _ in range(2)] == [True, False]
