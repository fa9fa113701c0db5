"""Opponents, initiative and attacks. Moss has Dodge 7, Mettle 7, 12 HP, Swift -1 and Warm +2."""

import pytest

from tales_tui.api import open_sheet
from tales_tui.app.table.post import turn_words
from tales_tui.core.typed import Mistyped
from tales_tui.tails.cards import Weapon
from tales_tui.tails.opponents import attacks_in
from tales_tui.tavern.model import Hero
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.sessions import did
from tests.support.tables import files_in, posted, table_in


@pytest.fixture
def table(folder):
    saved(folder, moss().but(weapons=[Weapon(name="Staff", attack_bonus=2, damage="1d6")]))
    table = table_in(folder)
    numbers = {"hp": 6, "dodge": 11, "mettle": 1, "swift": 3}
    did(table, "add-opponent", name="Rat", attacks="Bite +2 2d10+1; Tail 3", count=2, **numbers)
    return table


def left(table, who):
    return table.figure(who).figure.state.left


def turns(table, count):
    for _ in range(count):
        yield f"{table.table.round}:{turn_words(table.scene)[0]}"
        did(table, "next-turn")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Bite +2 1d6+1", "Bite +2 1d6+1"),
        ("bite: + 2, D6 + 1", "bite +2 1d6+1"),
        ("Tail slap (−1 to hit, 2d4 damage).", "Tail slap -1 2d4"),
        ("Sting 1d4;; Peck +1 3\n", "Sting +0 1d4; Peck +1 3"),
        ("Bite +2 (1d6+1), Claw +1 (d4)", "Bite +2 1d6+1; Claw +1 1d4"),
        ("Tooth and nail +2, damage 1d6, and Dive: +1, d4", "Tooth and nail +2 1d6; Dive +1 1d4"),
        ("Bite 1d6 damage or Éperon 2", "Bite +0 1d6; Éperon +0 2"),
    ],
)
def test_attacks_are_read_as_people_type_them_and_as_they_are_shown(typed, read):
    assert attacks_in(typed) == attacks_in(read)
    assert "; ".join(map(str, attacks_in(typed))) == read


@pytest.mark.parametrize(
    "typed", ["Bite", "Bite +2", "Bite +2, Claw 1d4", "Bite 2, d6", "+2 1d6", "Bite 1d1"]
)
def test_an_unclear_attack_is_refused(typed):
    with pytest.raises(Mistyped):
        attacks_in(typed)


def test_a_narrator_is_never_asked_for_a_challenge_number(table):
    ids = {action.id for action in table.actions()}
    assert "add-opponent" in ids and not {"add-challenge", "add-monster"} & ids
    assert table.perform("add-opponent", {"name": "Owl", "hp": 4}).reason == "Give its Dodge."
    assert table.perform("add-opponent", {"name": "Owl"}).reason == "Give its HP and Dodge."


def test_a_speck_is_not_posted_as_a_condition(table, folder):
    did(table.figure("Moss"), "add-speck")
    did(table.figure("Moss"), "lose-hp")
    did(table.figure("Moss"), "add-condition", name="Frozen")
    assert "Moss: 11 of 12 HP left; Dodge 7, Mettle 7; 1 Speck; Conditions: Frozen" in posted(
        folder
    )


@pytest.mark.parametrize(("dice", "hp"), [("8 6", 6), ("9 1", 5), ("9 4", 2), ("20 6", 0)], ids=str)
def test_a_heros_attack_meets_dodge_and_loses_mettle(table, dice, hp):
    did(table, "attack", attacker="Moss", target="Rat 2", dice=dice)
    assert (left(table, "Rat 1"), left(table, "Rat 2")) == (6, hp)


@pytest.mark.parametrize(("d20", "specks"), [("10", 0), ("9", 1)])
def test_an_attack_goes_through_to_bouncing_back_and_is_undone_whole(table, folder, d20, specks):
    before = files_in(folder)
    did(table, "attack", attacker="Rat 1", target="Moss", dice="5 9 9", dc=12, d6="4", d20=d20)
    play = table_in(folder).scene.heroes["moss.toml"].play
    assert (play.hp, play.specks) == (4, specks)
    assert "Damage 19 (2d10+1 rolled 9 9) less Mettle 7 takes 12 HP" in posted(folder)
    did(table, "undo")
    assert files_in(folder) == before


def test_without_a_dc_the_bouncing_back_is_asked_for(table):
    then = did(table, "attack", attacker="Rat 1", target="Moss", dice="5 9 9").then
    assert "bounce back first" in table.perform("attack", {"attacker": 2, "target": 1}).reason
    did(table.actor_for(then), then.action, dc=12, d6="3")
    assert left(table, "Moss") == 3


@pytest.mark.parametrize(
    ("dcs", "typed", "dc"),
    [
        ("Easy 8; Tricky 12; Hard 15", "", 12),
        ("Easy 8; Tricky 12; Hard 15", "hard", 15),
        ("Easy 8; Tricky 12; Hard 15", "9", 9),
        ("Easy 8; Tricky 12; hold fast 14", "", 14),
    ],
)
def test_bouncing_back_uses_the_narrators_own_dcs(table, folder, tales, dcs, typed, dc):
    assert tales("campaign", "dcs", dcs).exit_code == 0
    done = did(table_in(folder), "attack", attacker="Rat 1", target="Moss", dice="5 9 9", dc=typed)
    assert f"against DC {dc}." in done.label and done.then is None


def test_a_hit_always_stings_and_conditions_count(table):
    did(table.figure("Rat 1"), "add-condition", name="frozen")
    attack = {"attacker": "Rat 1", "target": "Moss", "weapon": "tail"}
    assert "disadvantage (Frozen)" in did(table, "attack", dice="19 4", **attack).label
    assert left(table, "Moss") == 12
    did(table, "attack", dice="19 7", **attack)
    assert left(table, "Moss") == 11


def test_hidden_numbers_stay_out_of_an_attack_and_a_hidden_turn_is_the_narrators(table, folder):
    did(table, "hide-foe", foe="Rat 1", hide="numbers")
    did(table, "hide-foe", foe="Rat 2")
    did(table, "attack", attacker="Moss", target="Rat 1", dice="20 6")
    did(table, "set-initiative", fighter="Rat 2", total=20)
    said = posted(folder)
    assert "Moss: Attacks Rat 1 with Staff. A hit! Rat 1 is defeated!" in said
    assert "Turn: The narrator Next: Moss" in said and "Rat 2" not in said and "11" not in said


def test_a_heros_history_tells_no_more_of_a_foe_than_the_post(table, folder):
    for foe, hide in (("Rat 1", "numbers"), ("Rat 2", "all")):
        did(table, "hide-foe", foe=foe, hide=hide)
        did(table, "attack", attacker=foe, target="Moss", dice="20 1 1")
    assert [change["text"] for change in open_sheet(folder.path / "moss.toml").log()[:2]] == [
        "Marked at the table",
        "At the table: Rat 1: Attacks Moss with Bite. A hit!",
    ]
    did(table, "undo")
    assert left(table, "Moss") == 11


def test_initiative_orders_the_round_and_passes_over_the_defeated(table):
    assert list(turns(table, 2)) == ["1:The narrator", "1:Moss"]
    did(table, "set-initiative", fighter="Rat 1", dice="7")
    did(table, "set-initiative", fighter="Moss", dice="11")
    did(table, "set-initiative", fighter="Rat 2", total=15)
    assert list(turns(table, 4)) == ["1:Rat 2", "1:Moss", "1:Rat 1", "2:Rat 2"]
    did(table.figure("Rat 1"), "damage", damage="9")
    did(table, "change-opponent", opponent="Rat 2", name="King")
    assert list(turns(table, 3)) == ["2:Moss", "3:King", "3:Moss"]
    did(table, "remove-foe", foe="King")
    assert list(turns(table, 2)) == ["4:Moss", "5:Moss"]


def test_a_latecomer_rolls_alone_and_the_turn_stays(table):
    did(table, "roll-initiative")
    did(table, "next-turn")
    scores, (now, _) = table.table.initiative, turn_words(table.scene)
    did(table, "add-opponent", name="Owl", hp=1, dodge=1, swift=99)
    did(table, "roll-initiative")
    assert table.table.initiative[:3] == scores and turn_words(table.scene)[0] == now
    did(table, "roll-initiative")
    assert turn_words(table.scene)[0] == "Owl"


def test_heroes_of_both_games_share_a_table(table, folder):
    saved(folder, Hero(name="Ann"))
    table.catch_up()
    assert list(turns(table, 4)) == ["1:The GM", "1:Ann", "1:The GM", "1:Moss"]
    did(table, "roll-initiative")
    assert list(turns(table, 4))[-1] == "2:Ann"
    did(table.figure("Moss"), "lose-hp")
    did(table, "end-challenge")
    assert (left(table, "Moss"), table.table.foes, table.table.initiative) == (11, [], ())
