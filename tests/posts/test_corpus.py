"""Posts in many layouts, against their right readings."""

import json
from collections import Counter
from pathlib import Path

import pytest

from tales_tui.tavern.prices import tally
from tests.posts.marked import FITTED, UNSEEN, judged, plainly, posts_in
from tests.posts.reading import read

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_read_right_with_no_question(name):
    right, reading = EXPECTED[name], read((SAMPLES / name).read_text(encoding="utf-8"))
    hero = reading.character
    assert (hero.name, vars(hero.stats)) == (right["name"], right["stats"])
    assert [trait.name for trait in hero.traits] == right["traits"]
    items = {plainly(item.name): [trait.name for trait in item.traits] for item in hero.items}
    assert items == {plainly(item): traits for item, traits in right["items"].items()}
    spent = tally(hero).xp_spent, tally(hero).treasure_spent
    assert spent == (right["xp_spent"], right["treasure_spent"])
    assert reading.verdict == "legal"


def share_right(found):
    return (found["right"] + found["right, and asked"]) / found.total()


def test_nine_in_ten_layouts_that_were_never_fitted_are_read_right():
    found = Counter(map(judged, posts_in(UNSEEN)))
    assert share_right(found) >= 0.9 and not found["lost"], found


def test_the_weights_still_fit_the_evidence():
    """A change to a sign, a cue or the cutting of lines needs `make weights`."""
    found = Counter(map(judged, [*posts_in(FITTED)][::20]))
    assert share_right(found) >= 0.95, found
