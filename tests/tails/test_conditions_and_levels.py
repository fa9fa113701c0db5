"""Conditions, reasons, the stat for a defensive roll, and levels."""

import json
from pathlib import Path

import pytest

from tales_tui.api import open_sheet
from tales_tui.formats.export import FORMATS, ExportOptions, render
from tales_tui.storage.reading import decode_sheet
from tales_tui.tails.conditions import Condition
from tales_tui.tails.levels import Gain
from tales_tui.tails.model import Play
from tests.support.animals import moss
from tests.support.files import saved
from tests.support.sessions import did, refusal, session_on


def having(*conditions, **play):
    held = [Condition(name=name, effect=effect) for name, effect in conditions]
    return moss().but(play=Play(conditions=held, **play))


BLINDED, FROZEN, BLESSED = ("Blinded", None), ("Frozen", None), ("Blessed", "advantage")


@pytest.mark.parametrize(
    ("conditions", "args", "said"),
    [
        ([BLINDED], {"what": "sneak", "dice": "3 9"}, "with disadvantage (Blinded): [3] 9"),
        ([FROZEN], {"what": "sneak", "dice": "9"}, "Sneak (Swift): 9 - 1 = 8"),
        ([FROZEN], {"what": "staff", "dice": "3 9"}, "with disadvantage (Frozen): [3] 9"),
        ([BLINDED, FROZEN], {"what": "staff", "dice": "3 9"}, "(Blinded and Frozen): [3] 9"),
        ([("Soaked", None)], {"what": "staff", "dice": "9"}, "Staff: 9 + 2 = 11"),
        ([("Blinded", "none")], {"what": "might", "dice": "9"}, "Might: 9 + 1 = 10"),
        ([BLESSED], {"what": "warm", "dice": "3 9"}, "with advantage (Blessed): 3 [9]"),
        (
            [BLINDED, FROZEN],
            {"what": "staff", "dice": "9", "advantage": True, "reason": "flanking"},
            "as advantage (flanking) and disadvantage (Blinded and Frozen) cancel: 9 + 2",
        ),
        (
            [BLINDED],
            {"what": "might", "dice": "9", "advantage": True, "disadvantage": True},
            "cancel: 9 + 1",
        ),
        ([], {"what": "dodge", "dice": "9", "using": "warm"}, "Dodge (Warm): 9 + 2 = 11"),
        ([], {"what": "endure", "dice": "9", "using": "MIGHT"}, "Endure (Might): 9 + 1 = 10"),
    ],
)
def test_a_roll_says_what_swayed_it(folder, conditions, args, said):
    assert said in did(session_on(folder, having(*conditions)), "roll", **args).label


def test_what_makes_no_sense_is_refused_with_its_cause(folder):
    session = session_on(folder, having(BLINDED))
    assert "with disadvantage (Blinded)" in refusal(session, "roll", what="sneak", dice="9")
    assert "only for a defensive roll" in refusal(session, "roll", what="sneak", using="warm")
    assert "Choose one of them" in refusal(session, "roll", what="sneak", reason="fog")
    assert "Blinded already" in refusal(session, "add-condition", name=" blinded")


def test_a_condition_sways_your_hold_fast_and_not_their_attack(folder):
    session = session_on(folder, having(BLINDED, hp=0, specks=1))
    did(session, "bounce-back", dc=10, d6="4", d20="20 2")
    assert session.character.play.specks == 1
    assert "The attack: 7" in did(session, "attacked", dice="7").label


def test_conditions_are_gained_changed_and_shed(folder):
    session = session_on(folder, moss())
    did(session, "add-condition", name="FROZEN")
    did(session, "add-condition", name="Stuck", notes="In the mud.")
    did(session, "add-condition", name="stuck", effect="disadvantage")
    stuck = Condition(name="Stuck", effect="disadvantage", notes="In the mud.")
    assert session.character.play.conditions == (Condition(name="Frozen"), stuck)
    assert session.game.overview(session.character).conditions == ("Frozen", "Stuck")
    did(session, "shed-condition", condition="fro")
    assert session.character.play.conditions == (stuck,)


def test_a_condition_typed_in_the_file_has_its_effect():
    typed = b'game = "tales-and-tails"\nname = "A"\n[play]\nconditions = ["blinded", "Wet"]'
    held = decode_sheet(typed, Path("a.toml")).play.conditions
    assert [each.does for each in held] == ["disadvantage", "none"]


def test_what_a_level_brings_counts_and_can_be_taken_back(folder):
    session = session_on(folder, moss().but(play=Play(hp=5, specks=1)))
    label = did(session, "level-up", name="Tough Hide", brave=1, hp=2).label
    assert label == "Gained level 2: Tough Hide, Brave +1 (Mettle 7 to 8, Max HP 12 to 15)"
    did(session, "level-up", swift=1)
    did(session, "level-up", name="Roll Up", level=2)
    assert [gain.title for gain in session.character.gains] == [
        *("Level 2: Tough Hide", "Level 2: Roll Up", "Level 3")
    ]
    did(session, "change-gain", gain="tough", hp=3)
    totals = {"dodge": 8, "mettle": 8, "max_hp": 16, "drops": 47, "hp": 5, "specks": 1}
    assert open_sheet(session.path).totals == totals
    did(session, "remove-gain", gain="level 3")
    assert (session.character.level, session.totals()["dodge"]) == (2, 7)


GROWN = having(BLINDED).but(gains=[Gain(level=2, name="Tough Hide", text="Thorns bend.", hp=2)])


@pytest.mark.parametrize("name", [n for n in FORMATS if n not in ("pdf", "short", "json")])
def test_both_print_in_every_format(name):
    printed = render([GROWN], name, ExportOptions()).content.decode()
    for words in ("Blinded", "disadvantage on every roll", "Tough Hide", "level 2", "Thorns bend"):
        assert words in printed


def test_the_short_form_and_the_json_have_them(folder, tales):
    path = saved(folder, GROWN)
    assert "HP 14/14, Dodge 7, Mettle 7, Specks 0/3, Blinded" in (
        tales("export", path, "--format", "short").stdout
    )
    exported = json.loads(tales("export", path, "--format", "json").stdout)
    assert exported["play"]["conditions"][0]["name"] == "Blinded"
    assert exported["gains"][0]["hp"] == 2
