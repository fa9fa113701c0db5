from random import Random

import icepool
import pytest

from tales_tui.core.dice import percent
from tales_tui.tavern.edits.play import gain_bolster
from tales_tui.tavern.edits.rolling import roll
from tales_tui.tavern.rolls import ROLL_KINDS, chances
from tales_tui.tavern.rules import Rules
from tests.support.heroes import done, ione

# Good only, both and bad only among the 8,000 rolls: decreased, normal, increased.
TABLE = {
    -2: [(125, 1206, 6669), (1250, 3348, 3402), (4625, 2646, 729)],
    0: [(343, 1854, 5803), (2254, 3492, 2254), (5803, 1854, 343)],
    3: [(1000, 3096, 3904), (4000, 3168, 832), (7000, 936, 64)],
}


@pytest.mark.parametrize("stat", TABLE)
def test_the_table_of_outcomes(stat):
    for kind, (good, both, bad) in zip(ROLL_KINDS, TABLE[stat], strict=True):
        found = chances(stat, kind, Rules())
        assert (found.good * 8000, found.bad * 8000) == (good + both, bad + both)


@pytest.mark.parametrize(("good", "bad"), [(8, 13), (10, 15), (1, 30), (25, 24)])
def test_icepool_agrees(good, bad):
    for position, kind in enumerate(ROLL_KINDS):
        kept = icepool.d20.pool(3)[position]
        for stat in range(-5, 7):
            found = chances(stat, kind, Rules(good_tale=good, bad_tale=bad))
            assert found.good == (kept + stat).probability(">=", good)
            assert found.bad == (kept + stat).probability("<=", bad)


def test_a_rounded_chance_never_claims_certainty():
    slim = chances(-12, "decreased", Rules()).good
    assert (percent(slim), percent(1 - slim), percent(slim * 0)) == ("<1%", ">99%", "0%")


@pytest.mark.parametrize(
    ("how", "told"),
    [
        ({}, "normal: 1 20 [9], so 9 + 2 = 11. That tells a Good Tale and a Bad Tale."),
        ({"increased": True}, "increased: 1 [20] 9, so 20 + 2 = 22. That tells a Good Tale."),
        ({"decreased": True}, "decreased: [1] 20 9, so 1 + 2 = 3. That tells a Bad Tale."),
        ({"increased": True, "decreased": True}, "normal: 1 20 [9], so 9 + 2 = 11."),
    ],
)
def test_typed_dice(how, told):
    rolled = roll(ione(), "FINESSE", Random(), dice="1, 20, 9", **how)
    assert rolled.label.startswith(f"Finesse, {told}")


@pytest.mark.parametrize(("face", "good", "bad"), [(7, 0, 1), (8, 1, 1), (13, 1, 1), (14, 1, 0)])
def test_the_thresholds_are_inclusive(face, good, bad):
    label = roll(ione(), "brawn", Random(), dice=f"{face} {face} {face}").label
    assert (label.count("Good"), label.count("Bad")) == (good, bad)


def test_a_bolster_is_spent_to_increase_a_roll():
    request = {"bolster": True, "dice": "3 4 18"}
    assert "no bolster" in roll(ione(), "mind", Random(), **request).reason
    rolled = roll(done(gain_bolster(ione())), "mind", Random(), **request)
    assert "[18]" in rolled.label and rolled.value.play.bolsters == 0


@pytest.mark.parametrize("typed", ["1 2", "1 2 3 4", "0 1 2", "21 1 2", "a b c", "-1 2 3"])
def test_impossible_dice_are_refused(typed):
    refusal = roll(ione(), "mind", Random(), dice=typed)
    assert "Type 3 numbers from 1 to 20" in refusal.reason
