"""Forms, and the traits that bring, train and bind minions."""

from tales_tui.api import summary
from tales_tui.core.edits import errors
from tales_tui.tavern.model import Entry, Item, Minion, Play, Stats
from tales_tui.tavern.trackers import boxes_left, trackers
from tests.support.heroes import as_released, owned, rich
from tests.support.sessions import did, refusal, session_on

MAIL = Item(name="Mail", traits=[owned("Defensive")])


def test_a_form_shares_gear_conditions_and_damage(folder):
    ash = session_on(folder, rich(traits=[owned("Shapeshift")], items=[MAIL]))
    assert "Build the minion" in refusal(ash, "switch", name="Shifted")
    did(ash, "add-minion", name="Wolf", trait="Shapeshift")
    wolf = ash.minion("Wolf")
    did(wolf, "raise", stat="brawn")
    did(wolf, "damage")
    did(wolf, "mark", name="Armor")
    did(ash, "add-condition", name="Soaked")
    for shape in ash, wolf:
        assert boxes_left(shape.character) == 1 and trackers(shape.character)[0].value == 1
    assert "owner's" in refusal(wolf, "buy-item-trait", item="Mail", trait="Glowing", free=True)
    assert not errors(ash.problems()) and wolf.totals()["treasure_left"] == 0
    assert "5 + 0" in did(ash, "roll", stat="brawn", dice="5 5 5").label
    did(ash, "switch", name="Shifted")
    assert "5 + 1" in did(ash, "roll", stat="brawn", dice="5 5 5").label
    did(ash, "end-challenge")
    assert boxes_left(wolf.character) == 2 and trackers(wolf.character)[0].value == 0


def test_an_old_form_pools_its_gear_and_marks_when_that_is_accepted(folder):
    wolf = Minion(
        name="Wolf",
        budget="same",
        granted_by="Shapeshift",
        stats=Stats(brawn=1),
        items=[MAIL],
        ledger=[Entry(treasure=1, reason="Gift")],
        play=Play(damage=1, conditions=["Soaked"]),
    )
    ash = session_on(folder, rich(traits=[as_released("Shapeshift")], minions=[wolf]))
    assert boxes_left(ash.character) == 3
    did(ash, "accept-trackers")
    assert ash.character.items == (MAIL,) and boxes_left(ash.character) == 1
    assert ash.totals()["treasure_left"] == 200
    assert ash.minion("Wolf").totals()["treasure_left"] == 0


def test_companion_grants_one_minion_however_a_second_is_tried(folder):
    ash = session_on(folder, rich(traits=[owned("Companion")]))
    did(ash, "add-minion", name="Rex", trait="Companion")
    did(ash, "rewrite-trait", trait="Companion", name="Best Friend")
    assert "no more" in refusal(ash, "add-minion", name="Max", trait="Best Friend")
    twins = ash.character.but(minions=ash.character.minions * 2)
    assert "grants 1 minion, and 2 came with it" in errors(ash.game.problems(twins))[0].message


def test_some_traits_bring_any_number_of_minions(folder):
    ash = session_on(folder, rich(traits=[owned("Alpha"), owned("Warchief"), owned("Fealty")]))
    for name in "Boar", "Bear":
        did(ash, "add-minion", name=name, trait="Alpha", xp=4)
    did(ash, "add-name", name="Sworn minions", entry="bear")
    printed = summary(ash.path)
    assert [printed.count(word) for word in ("Contract: Serves you", "(Warchief)", "(Fealty)")] == [
        2,
        2,
        1,
    ]


def test_training_stops_at_its_limit(folder):
    pup = Minion(name="Pup", budget=0)
    ash = session_on(folder, rich(traits=[owned("Basic Training")], minions=[pup]))
    for _ in range(5):
        did(ash, "train-minion", who="Pup")
    assert "all 5 XP" in refusal(ash, "train-minion", who="Pup")
    assert ash.minion("Pup").totals()["xp_left"] == 5


def test_an_apprentice_gains_later_awards_and_loses_one_that_is_struck_out(folder):
    pup = Minion(name="Pup", budget=2)
    ash = session_on(folder, rich(traits=[owned("Apprentice")], minions=[pup]))
    did(ash, "gain", xp=1, reason="Before")
    did(ash, "add-name", name="Apprentice", entry="Pup")
    did(ash, "gain", xp=3, treasure=1, reason="After")
    assert ash.minion("Pup").totals()["xp_left"] == 5
    did(ash, "strike-entry", entry="After")
    assert ash.minion("Pup").totals()["xp_left"] == 2


def test_evolve_refunds_retraining_in_full(folder):
    hero = rich(traits=[owned("Evolve"), owned("Tumble")], stats=Stats(mind=2), phase="play")
    ash = session_on(folder, hero)
    assert "(2 XP back)" in did(ash, "retrain", stat="mind").label
    assert "XP back" in did(ash, "drop", trait="Tumble").label
    assert "back" not in did(ash, "retrain", stat="mind", refund=0).label
