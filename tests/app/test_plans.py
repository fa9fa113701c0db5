"""Plans, through the shell and Python."""

import json
import shlex

import pytest

from tales_tui.api import Refused, check, open_sheet, summary
from tales_tui.tavern.model import Hero, Minion
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.heroes import AWKWARD, ione


@pytest.fixture
def path(folder):
    return saved(folder, ione())  # 3 XP and 0 Treasure left, with two Combat traits


@pytest.fixture
def do(tales, path):
    return lambda words: tales("do", "ione", *shlex.split(words))


def prices(found):
    return [(step["text"], step["xp"], step["treasure"]) for step in found["steps"]]


def test_each_price_follows_from_the_steps_before_it(do, tales):
    steps = ["buy acid", "buy Bloodlust", "raise mind", "add-item Bow", "buy-item-trait bow ranged"]
    assert [do(f"{step} --plan").exit_code for step in steps] == [0] * 5
    found = json.loads(tales("plan", "ione", "--json").stdout)
    assert prices(found) == [
        ("Buy Acid", 3, 0),
        ("Buy Bloodlust", 4, 0),
        ("Raise Mind to +2", 2, 0),
        ("Take Bow", 0, 0),
        ("Buy Ranged (Light) for Bow", 0, 1),
    ]
    assert (found["xp_short"], found["treasure_short"]) == (6, 1)
    assert "Mind: now 78% / 65%; as planned 84% / 57%" in tales("plan", "ione").stdout


def test_a_plan_changes_no_balance_verdict_or_printed_sheet(do, tales, path):
    def printed():
        formats = ("markdown", "bbcode", "html")
        return (
            check(path),
            summary(path),
            [tales("export", "ione", "-f", f).stdout for f in formats],
        )

    before = printed()
    assert do("raise finesse --plan").exit_code == do("buy Acid --plan").exit_code == 0
    assert printed() == before and "plans" not in tales("export", "ione", "-f", "json").stdout


def test_only_a_sheet_with_a_plan_is_saved_in_format_2(do, path):
    do("raise brawn")
    assert "format = 1" in path.read_text()
    do("raise brawn --plan")
    assert "format = 2" in path.read_text()
    do("drop-plan my")
    assert "format = 1" in path.read_text()


@pytest.mark.parametrize(
    ("step", "reason"),
    [("buy Tumble", "already have"), ("raise finesse", "cap of +3"), ("heal", "is neither")],
)
def test_what_no_award_could_make_possible_is_refused(do, step, reason):
    do("raise finesse --plan")
    result = do(f"{step} --plan")
    assert result.exit_code == 1 and reason in result.stderr


def test_a_step_that_no_longer_applies_says_why_and_costs_nothing(path):
    sheet = open_sheet(path)
    sheet.plan("upgrade", trait="tumble")
    sheet.plan("buy", trait="Acid")
    sheet.do("drop", trait="Tumble")
    gone, acid = sheet.forecast()["steps"]
    assert 'no trait "Tumble"' in gone["problem"] and (gone["xp"], acid["xp"]) == (0, 2)


def test_a_purchase_made_some_other_way_leaves_the_plan(path):
    sheet = open_sheet(path)
    for _ in range(2):
        sheet.plan("raise", stat="brawn")
    sheet.do("raise", stat="BRAWN")
    assert prices(sheet.forecast()) == [("Raise Brawn to +2", 2, 0)]


def test_an_award_names_the_steps_now_within_reach(do, tales):
    do("buy Acid --plan"), do("raise finesse --plan"), do("raise finesse")
    assert "Within reach" not in tales("award", "ione", "--xp", 1, "--reason", "Won").stderr
    assert "plan: Buy Acid." in tales("award", "ione", "--xp", 2, "--reason", "Won").stderr
    assert do("take-step 1").stdout == "Bought Acid (3 XP)\n"


def test_a_minions_step_counts_the_xp_that_its_owner_must_earn(folder):
    sheet = open_sheet(saved(folder, Hero(name="Maud", minions=[Minion(name="Rex")])))
    for _ in range(3):
        sheet.minion("rex").plan("raise", stat="brawn")
    found = sheet.forecast()  # 6 XP, which is half of 12
    assert (prices(found)[-1], found["xp_short"]) == (("Rex: Raise Brawn to +3", 3, 0), 2)


def test_two_plans_are_kept_apart_and_compared(do, tales):
    do("raise brawn --plan"), do("new-plan Sage"), do("raise mind --plan")
    do("buy Acid --plan --plan-name my")
    text = tales("plan", "ione", "sage", "--versus", "my plan").stdout
    assert "Brawn: My plan +1; Sage 0" in text and "Acid: My plan Combat; Sage none" in text


@pytest.mark.parametrize("name", [*AWKWARD, "--slots", "it's"])
def test_any_name_survives_being_planned(path, name):
    sheet = open_sheet(path)
    sheet.plan("add-item", name=name, notes=f"{name}\n--value 3")
    sheet.do("take-step", step=1)
    assert Hero(name=name).name in summary(path) and sheet.totals["treasure_left"] == 0


def test_a_game_with_nothing_to_buy_has_no_plans(folder, tales):
    with pytest.raises(Refused, match="nothing to plan"):
        open_sheet(saved(folder, moss())).plan("raise", stat="might")
    assert tales("do", "moss", "raise", "might", "--plan").exit_code == 1


def test_a_hero_is_built_around_a_concept_from_the_shell(tales):
    tales(
        "new", "Isolde", "--random", "--concept", "a frost-knight who talks to ghosts", "--seed", 1
    )
    shown = tales("show", "isolde").stdout
    assert "Medium" in shown and "Frostbite" in shown and tales("check").exit_code == 0


def test_steps_follow_a_rename_and_can_build_a_minion_that_is_only_planned(do, tales):
    steps = ["buy-item-trait cutlass Glowing", "add-minion Rex", "--minion rex buy Tumble"]
    assert [do(f"{step} --plan").exit_code for step in steps] == [0] * 3
    do("change-item cutlass --name 'Old blade'")
    found = json.loads(tales("plan", "ione", "--json").stdout)
    assert [step["problem"] for step in found["steps"]] == [None] * 3
    assert found["steps"][0]["text"] == "Buy Glowing for Old blade"
    assert "Rex: Traits" in tales("plan", "ione").stdout
