"""Undo at the table: on every file or none, after a restart, and around the players' changes."""

from random import Random

import pytest

from tales_tui.api import approve, open_sheet, review
from tales_tui.app.table.view import table_view
from tales_tui.core.edits import Done
from tales_tui.core.offers import Menu
from tales_tui.storage import approvals, together
from tales_tui.tavern.model import Hero, Minion
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.heroes import ione
from tests.support.sessions import did, offers_on
from tests.support.tables import TROLL, files_in, posted, table_in


@pytest.fixture
def paths(folder):
    sheets = Hero(name="Ann", minions=[Minion(name="Rex")]), ione(), moss(), TROLL
    return [saved(folder, sheet) for sheet in sheets]


def everything(folder):
    table = table_in(folder)
    return table.scene, posted(folder)


@pytest.mark.parametrize("seed", range(4))
def test_any_fight_is_undone_to_its_start_and_redone_to_its_end(folder, paths, seed):
    rng, table = Random(seed), table_in(folder)
    did(table, "add-opponent", name="Rat", hp=9, dodge=5, attacks="Bite +9 4d6", count=2)
    typed = {"name": "Mud", "text": "Rain", "reason": "Won", "xp": 1, "damage": "9", "dc": 9}
    states = [everything(folder)]
    while len(states) < 25:
        view = table_view(table, {"who": rng.choice([*table.everyone.figures])})
        offers = offers_on(view)
        id = rng.choice(sorted({offer.action for offer in offers}))
        offer = rng.choice([offer for offer in offers if offer.action == id])
        actor, steps = table.actor_for(offer), len(table.log.done)
        args = {p.name: typed[p.name] for p in actor.find(id)[0].params if p.name in typed}
        actor.perform(id, {**args, **offer.args})
        if len(table.log.done) > steps:
            states.append(everything(folder))
    for state in states[-2::-1]:
        did(table_in(folder), "undo")
        assert everything(folder) == state
    for state in states[1:]:
        did(table, "redo")
        assert everything(folder) == state
    did(table, "undo")
    assert everything(folder) == states[-2]


def test_undo_takes_the_award_and_not_the_turn_and_keeps_what_was_done_since(folder, paths):
    table = table_in(folder)
    did(table, "next-turn")
    did(table, "award", xp=2, shards=1, reason="Wrong")
    open_sheet(paths[0]).do("raise", stat="mind")
    open_sheet(paths[0]).do("rename", name="Anna", file=True)
    assert "Awarded 2 XP and 1 Shard to Ann, Captain Ione and Moss: Wrong" in posted(folder)
    did(table_in(folder), "undo")
    heroes = table_in(folder).scene.heroes
    assert (heroes["anna.toml"].stats.mind, heroes["anna.toml"].ledger) == (1, ())
    assert [heroes[path.name] for path in paths[1:3]] == [ione(), moss()]
    assert "Turn: Anna" in posted(folder) and "Wrong" not in posted(folder)


def test_a_spent_award_stands_in_the_way_for_everyone_until_it_is_let_stand(folder, paths, tales):
    table = table_in(folder)
    did(table, "next-turn")
    did(table, "award", xp=2, treasure=1, reason="Won")
    hero = open_sheet(paths[1])
    hero.do("spend", treasure=hero.totals["treasure_left"], reason="Rum")
    before = files_in(folder)
    refusal, result = table.perform("undo", {}), tales("award", "--undo")
    assert "Captain Ione's sheet stands in the way" in refusal.reason and "rule" in refusal.reason
    assert (result.exit_code, result.stderr.strip()) == (1, refusal.reason)
    assert files_in(folder) == before and isinstance(refusal.then, Menu)
    did(table, "undo", **refusal.then.steps[1].args)
    assert did(table, "undo").label == "Undo: Gave the turn to Ann"
    assert "Awarded 2 XP" in posted(folder)


def test_an_undo_that_fails_halfway_changes_nothing(folder, paths, monkeypatch):
    table = table_in(folder)
    did(table, "add-monster", monster="Troll")
    did(table.figure("Ann"), "damage")
    did(table.figure("Ione"), "damage")
    fight = everything(folder)
    did(table, "end-challenge")
    before, replace = files_in(folder), together.disk.replace

    def all_but_the_table(draft, target):
        if target.name == "table.toml":
            raise OSError(5, "Input/output error")
        replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(together.disk, "replace", all_but_the_table)
        assert "Nobody got the undo" in table.perform("undo", {}).reason
    assert files_in(folder) == before
    did(table, "undo")
    assert everything(folder) == fight


def test_the_shell_takes_awards_back_newest_first_past_all_else(folder, paths, tales):
    before = files_in(folder)
    tales("award", "ann", "moss", "--xp", 1, "--gems", 1, "--reason", "First")
    assert "table.toml" not in files_in(folder)
    did(table_in(folder), "award", xp=2, reason="Second")
    did(table_in(folder), "next-turn")
    open_sheet(paths[1]).do("undo")
    second = tales("award", "--undo")
    assert "Second" in second.stdout and "already for Captain Ione" in second.stderr
    assert "First" in tales("award", "--undo").stdout
    assert files_in(folder).items() > before.items() and "Turn: Ann" in posted(folder)
    assert tales("award", "--undo").exit_code == 1
    assert tales("award", "--undo", "ann").exit_code == tales("award", "--xp", 1).exit_code == 2


@pytest.mark.parametrize("approved_since", [False, True])
def test_the_record_of_approvals_follows_an_award_that_is_undone(folder, paths, approved_since):
    heroes, table = paths[:3], table_in(folder)
    totals = [approve(path)["totals"] for path in heroes]
    did(table, "award", xp=2, shards=3, reason="Won")
    awarded = [(approve if approved_since else review)(path)["totals"] for path in heroes]
    for action, expected in (("undo", totals), ("redo", awarded), ("undo", totals)):
        did(table, action)
        assert [(r["status"], r["totals"]) for r in map(review, heroes)] == [
            ("approved", each) for each in expected
        ]
    assert [approvals.read(path).awards for path in heroes] == [()] * 3
    open_sheet(paths[0]).do("gain", xp=2, reason="Won")
    assert review(paths[0])["status"] == "changed"


def test_a_table_that_was_edited_by_hand_is_followed_and_never_overwritten(folder, paths):
    table, path = table_in(folder), folder.path / "table.toml"
    did(table, "add-challenge", name="Gate")
    did(table.figure("Gate"), "damage")
    path.write_text(path.read_text().replace("round = 1", "round = 7"))
    assert isinstance(table.perform("undo", {}), Done)
    assert (table.table.round, table.table.foes[0].left) == (7, 3)
    path.write_text(path.read_text().replace("Gate", "Door"))
    assert "changed by other means" in table.perform("undo", {}).reason
