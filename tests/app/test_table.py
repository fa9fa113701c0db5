"""A Tavern Tales fight at the table, and what its post tells."""

import json
import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

from tales_tui.api import Refused, approve, open_sheet, open_table
from tales_tui.app.table.log import add_roll
from tales_tui.app.table.post import turn_words
from tales_tui.app.table.view import table_view
from tales_tui.core.table import copy_names
from tales_tui.formats.export import FORMATS
from tales_tui.storage import table_log
from tales_tui.tavern.model import Hero, Item, Minion, Play
from tales_tui.tui.table import TablePane
from tales_tui.tui.widgets.keys import declared
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.heroes import owned
from tests.support.sessions import did, offers_in
from tests.support.tables import TROLL, files_in, posted, table_in

TEXT_FORMATS = [name for name, each in FORMATS.items() if each.is_text]


@pytest.fixture
def table(folder):
    for sheet in (Hero(name="Ann", minions=[Minion(name="Rex")]), Hero(name="Bo"), TROLL):
        saved(folder, sheet)
    return table_in(folder)


def turns(table, count):
    for _ in range(count):
        yield f"{table.table.round}:{turn_words(table.scene)[0].split()[-1]}"
        did(table, "next-turn")


def test_turns_alternate_with_the_gm_in_the_order_chosen(table, folder):
    saved(folder, Hero(name="Cy"))
    table.catch_up()
    assert " ".join(turns(table, 6)) == "1:GM 1:Ann 1:GM 1:Bo 1:GM 1:Cy"
    did(table, "move-earlier", hero="Cy")
    did(table, "sit-out", hero="Ann")
    assert " ".join(turns(table, 6)) == "2:GM 2:Cy 2:GM 2:Bo 3:GM 3:Cy"


def test_the_post_tells_what_players_marked_for_themselves(table, folder):
    ann = open_sheet(folder.path / "ann.toml")
    ann.do("damage")  # there is no fight yet
    did(table, "add-challenge", name="Gate")
    ann.do("buy", trait="Tough as Nails")
    ann.do("mark", name="Tough")
    ann.do("damage", amount=2)
    assert [line.posted for line in table_in(folder).lines()] == [
        "Ann: Took 2 damage. Defeated!",
        "Ann: Marked a box of Tough",
        "Brought Gate into play",
    ]
    assert did(table, "undo").label == "Undo: Brought Gate into play"
    assert "Ann: defeated; Tough 1 left" in posted(folder)
    ann.do("undo")
    assert "Ann: Undo: Took 2 damage" in posted(folder)


@pytest.mark.parametrize(
    ("hide", "said"), [("nothing", ["Took 4 damage. Defeated!"]), ("numbers", ["Defeated!"])]
)
def test_a_defeat_is_in_the_post(table, folder, hide, said):
    did(table, "add-monster", monster="Troll", hide=hide)
    did(table.figure("Troll"), "damage")
    did(table.figure("Troll"), "damage", amount=9)
    assert [line.public for line in table.lines()][:1] == said


def test_a_table_as_format_1_wrote_it_is_not_taken_for_a_hand_edit(folder):
    saved(folder, Hero(name="Ann"))
    foe = '[[challenges]]\nname = "Gate"\nnumber = 3\ndamage = 1\nnotes = "Oak."\n'
    (folder.path / "table.toml").write_text(f"format = 1\nround = 1\ngm_turn = true\n\n{foe}")
    assert did(table_in(folder), "next-turn").notices == ()


def test_an_approval_made_elsewhere_is_news_once(table, folder):
    table.catch_up()
    approve(folder.path / "ann.toml")
    assert [table.catch_up(), table.catch_up()] == [True, False]


def test_the_turn_passes_on_when_its_hero_has_left(table, folder):
    did(table, "next-turn")
    (folder.path / "ann.toml").unlink()
    table.catch_up()
    assert " ".join(turns(table, 2)) == "1:Bo 2:GM"
    did(table, "sit-out", hero="Bo")
    assert "Nobody is at the table" in table.perform("next-turn", {}).reason


@pytest.mark.parametrize(
    ("name", "taken", "count", "names"),
    [
        ("Rat", [], 1, ["Rat"]),
        ("Rat", [], 2, ["Rat 1", "Rat 2"]),
        ("Rat", ["rat", "Rat King"], 1, ["Rat 2"]),
        ("Rat 1", ["Rat 1", "Rat 7"], 2, ["Rat 8", "Rat 9"]),
        ("Room 101", [], 1, ["Room 101"]),
        ("Room 101", ["Room 101 1"], 1, ["Room 101 2"]),
        ("7", ["7"], 1, ["7 2"]),
    ],
)
def test_copies_are_numbered(name, taken, count, names):
    assert copy_names(name, taken, count) == names


def test_each_copy_has_its_own_marks_and_the_sheet_has_none(table, folder, tales):
    before = files_in(folder)
    did(table, "add-monster", monster="Troll", count=2)
    did(table.figure("Troll 2"), "mark", name="Tough")
    did(table.figure("Troll 2"), "damage", amount=2)
    did(table.figure("Troll 2"), "add-condition", name="Burning")
    did(table, "copy-foe", foe="Troll 2")
    states = "5 of 5 left; Tough 2 left", "2 of 5 left; Tough 1 left; Conditions: Burning"
    assert f"Troll 1: {states[0]} Troll 2: {states[1]} Troll 3: {states[0]}" in posted(folder)
    for party in (tales("party").stdout, tales("party", "troll").stdout):
        assert f"Troll 2 (Tavern Tales, at the table)\n  {states[1]}" in party
        assert "monster" not in party
    assert "Troll" not in tales("party", "ann").stdout
    assert files_in(folder).items() > before.items()


def test_heroes_and_minions_are_marked_on_their_sheets_as_they_are_now(table, folder):
    open_sheet(folder.path / "ann.toml").do("raise", stat="mind")
    did(table.figure("Ann"), "damage")
    did(table.figure("Rex"), "add-condition", name="Lame")
    ann = folder.open_sheet(folder.path / "ann.toml").value
    assert (ann.stats.mind, ann.play.damage, ann.minions[0].play.conditions) == (1, 1, ("Lame",))
    assert "- Ann: Took 1 damage - Rex: Took the Condition Lame" in posted(folder)
    assert "Rex (with Ann): 2 of 3 left; Conditions: Lame" in posted(folder)


@pytest.mark.parametrize(("keep", "left"), [(False, ["Troll 3"]), (True, ["Troll 2", "Troll 3"])])
def test_ending_a_challenge_deals_with_its_monsters(table, keep, left):
    assert "no challenge to end" in table.perform("end-challenge", {}).reason
    did(table, "add-monster", monster="Troll", count=3)
    did(table.figure("Troll 1"), "damage", amount=5)
    did(table.figure("Troll 2"), "damage")
    did(table, "hide-foe", foe="Troll 3")
    did(table.figure("Rex"), "damage")
    list(turns(table, 5))
    did(table, "end-challenge", keep=keep)
    assert [(foe.name, foe.left) for foe in table.table.foes] == [(name, 5) for name in left]
    assert table.scene.heroes["ann.toml"].minions[0].play == Play()
    assert list(turns(table, 1)) == ["1:GM"]


def test_the_post_has_this_round_and_the_last(table, folder):
    for round in (1, 2, 3):
        did(table, "note", text=f"Thunder {round}")
        list(turns(table, 4 if round < 3 else 1))
    said = posted(folder)
    assert said.startswith("Round 3") and "Turn: Ann Next: the GM" in said
    assert "Last round ---------- - GM: Thunder 2 This round ---------- - GM: Thunder 3" in said
    assert [line["round"] for line in open_table(folder.path).log() if line["posted"]] == [3, 2, 1]


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_no_format_tells_what_is_hidden_or_private(folder, tales, format):
    cloak = Item(name="Cloak", magic=True, identified=False, traits=[owned("Defensive")])
    bow = Item(name="Rod", magic=True, identified=False, traits=[owned("Ranged", "Light")])
    saved(folder, Hero(name="Ann", items=[cloak, bow], private_notes="SECRET"))
    saved(folder, TROLL.but(notes="SECRET"))
    table = table_in(folder)
    did(table, "add-challenge", name="SECRET duke", notes="SECRET")
    did(table.figure("duke"), "damage")
    did(table, "change-challenge", challenge="duke", name="SECRET shade")
    did(table, "hide-foe", foe="shade")
    did(table, "add-challenge", name="SECRET trap")
    did(table, "hide-foe", foe="trap")
    did(table, "remove-foe", foe="trap")
    did(table, "add-monster", monster="Troll", hide="numbers")
    did(table.figure("Troll"), "mark", name="Tough")
    did(table.figure("Troll"), "damage")
    did(table.figure("Ann"), "mark", name="Armor")
    did(table, "note", text="SECRET door")
    did(table, "hide-line", line=next(table.lines()).number)
    assert tales("roll", "ann", "rod", "--dice", "4 17 9").exit_code == 0
    for _ in ("in the fight", "after it"):
        said = tales("table", "--format", format).stdout
        assert "Ann" in said and said == open_table(folder.path).post(format)
        told = ("SECRET", "Tough", "4 left", "damage", "Armor", "Cloak", "Rod", "Finesse")
        assert [word for word in told if word in said] == []
        did(table, "end-challenge", keep=_ == "in the fight")
    assert "SECRET door" in tales("table", "log").stdout


def test_a_foe_appears_without_its_past_and_a_line_can_come_back(table, folder):
    did(table, "add-monster", monster="Troll", hide="all")
    did(table.figure("Troll"), "damage")
    did(table, "hide-foe", foe="Troll", hide="numbers")
    assert "- GM: Troll appears Party" in posted(folder) and "Troll: hurt" in posted(folder)
    assert "not in the post" in table.perform("hide-line", {"line": 2}).reason
    for there in (False, True):
        did(table, "hide-line", line=3)
        assert ("appears" in posted(folder)) == there


def test_rolls_reach_the_log_with_their_faces_and_say_if_they_were_typed(table, folder, tales):
    did(table.figure("Ann"), "roll", stat="mind", dice="4 17 9")
    tales("roll", "bo", "brawn", "--dice", "1 2 3")
    open_sheet(folder.path / "ann.toml").minion("Rex").do("roll", stat="brawn")
    did(table, "sit-out", hero="Bo")
    tales("roll", "bo", "brawn")
    _, rex, bo, ann = json.loads(tales("table", "log", "--json").stdout)
    assert (rex["who"], len(rex["faces"]), rex["typed"]) == ("Rex", 3, False)
    assert (bo["faces"], bo["typed"], ann["faces"]) == ([1, 2, 3], True, [4, 17, 9])
    assert ann["posted"].startswith("Ann: Mind, normal: 4 17 [9]") and "typed in" in ann["posted"]
    assert open_sheet(folder.path / "ann.toml").rolls()[1]["brief"] == "Mind 9"
    did(table, "undo")
    did(table, "undo")
    assert [line.entry.who for line in table.lines()] == ["Rex", "Bo"]
    assert "nothing to undo" in table.perform("undo", {}).reason


def test_many_processes_add_rolls_at_once(table, folder):
    with ProcessPoolExecutor(4, get_context("spawn")) as pool:
        jobs = [
            pool.submit(add_roll, folder.path.absolute(), "Ann", str(n), [n]) for n in range(80)
        ]
        for _ in range(10):
            did(table, "next-turn")
        assert [job.result() for job in jobs] == [None] * 80
    lines = [*table_in(folder).lines()]
    assert sorted(face for line in lines for face in line.entry.faces) == [*range(80)]
    assert len(lines) == 90


def test_the_log_outlives_a_damaged_line_and_is_kept_short(table, folder, monkeypatch):
    did(table, "note", text="First")
    path = folder.path / ".tales" / "table.jsonl"
    path.write_bytes(path.read_bytes() + b'\xff{"id": "cut of')
    did(table, "note", text="Second")
    assert [line.text for line in table.lines()] == ["Second", "First"]
    monkeypatch.setattr(table_log, "MAX_BYTES", 2000)
    for n in range(60):
        did(table, "note", text=f"Line {n}")
    texts = [line.text for line in table.lines()]
    assert 5 < len(texts) < 40 and texts == [f"Line {59 - n}" for n in range(len(texts))]


def test_a_format_1_table_plays_on_and_stays_in_format_1(folder):
    for name in ("table", "hero", "animal"):
        shutil.copy(Path(__file__).parents[1] / "formats" / "1" / f"{name}.toml", folder.path)
    path = folder.path / "table.toml"
    path.write_text(path.read_text() + '\n[[challenges]]\nname = "The gate"\nnumber = 2\n')
    assert "The gate: 1 of 3 left; Conditions: Burning The gate 2: 2 of 2 left" in posted(folder)
    table = table_in(folder)
    did(table.figure("The gate 2"), "damage")
    did(table, "next-turn")
    assert (table.table.round, table.table.foes[1].left) == (3, 1)
    assert path.read_text().startswith("format = 1")
    did(table, "undo")
    did(table, "undo")
    assert (table.table.round, table.table.foes[1].left) == (2, 2)


def test_every_action_is_the_gms_and_is_in_every_front_end(table, folder, tales):
    saved(folder, moss())
    table.catch_up()
    did(table, "add-monster", monster="Troll")
    did(table, "add-opponent", name="Rat", hp=3, dodge=9, attacks="Bite 1d4")
    did(table, "award", xp=1, reason="Won")
    did(table, "next-turn")
    did(table, "undo")
    for who in (None, "Ann", "Rex", "Moss", "Troll", "Rat"):
        flag = ["--who", who] if who else []
        listed = json.loads(tales("table", "actions", "--json", *flag).stdout)
        assert listed == open_table(folder.path).actions(who)
        assert len({action["id"] for action in listed}) == len(listed) > 3
        for action in listed:
            assert action["gm"] and action["help"].endswith(".")
            help = tales("table", "do", action["id"], *flag, "--help").stdout
            assert all(f"--{p['name'].replace('_', '-')} " in help for p in action["params"])
    offered, keys = set(), {binding.action for binding in declared(TablePane)}
    for who in table.everyone.figures:
        view = table_view(table, {"who": who})
        rows = [each.offers(key) for each in view.lists for key in each.keys if key is not None]
        for role, step in (pair for offers in (view.offers, *rows) for pair in offers.items()):
            for offer in offers_in(step) if f"offer('{role}')" in keys else ():
                actor = table.actor_for(offer)
                tried = (
                    actor.preview(offer.action, offer.args)
                    if offer.ready
                    else actor.question(offer)
                )
                assert not getattr(tried, "mistyped", False), tried
                offered.add(offer.action)
    by_screen = {"undo", "redo", "undo-award"}
    assert {action.id for action in table.actions()} - offered == by_screen


def test_the_shell_and_python_refuse_clearly_and_write_nothing(table, folder, tales):
    did(table, "add-monster", monster="Troll", count=2)
    before = files_in(folder)
    for words, status, said in (
        (["damage", "--who", "troll"], 2, "could be Troll 1 or Troll 2"),
        (["damage"], 2, "add --who"),
        (["heal", "--who", "ann"], 1, "no damage to clear"),
        (["damage", "--who", "zed"], 1, "There is no hero, minion or foe"),
        (["add-monster", "troll", "--count", "199"], 1, "room for 200"),
        (["change-challenge", "troll 1", "--name", "troll 2"], 2, "at the table already"),
        (["damage", "--who", "ann", "--dry-run"], 0, ""),
    ):
        result = tales("table", "do", *words)
        assert result.exit_code == status and said in result.stderr, words
    with pytest.raises(Refused, match="no damage"):
        open_table(folder.path).do("heal", who="Bo")
    assert files_in(folder) == before
    (folder.path / "table.toml").write_text("round = [")
    assert tales("table").exit_code == 2 and "table.toml" in tales("party").stderr
