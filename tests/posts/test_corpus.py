"""Posts in many layouts, each with its right reading in corpus/expected.toml."""

import re
import tomllib
from pathlib import Path

import pytest

from tales_tui.tails.cards import STATS
from tales_tui.tails.numbers import bonus
from tests.posts.reading import read

CORPUS = Path(__file__).with_name("corpus")
EXPECTED = tomllib.loads((CORPUS / "expected.toml").read_text(encoding="utf-8"))


def item(name, details):
    name = re.sub("(?i)^(an?|his|her|my|some) ", "", name).lower()
    return f"{name}: {details.lower()}" if details else name


def summary(hero):
    if hero.game == "tavern-tales":
        stats, traits = [*vars(hero.stats).values()], [trait.name for trait in hero.traits]
        holders = [(hero.holder_name(h), hero.traits_on(h)) for h in hero.holders()[1:]]
        items = [item(name, ", ".join(t.name for t in has)) for name, has in holders]
        return hero.name, stats, sorted(traits), sorted(each for each in items if each != "body")
    cards = [card for card in (hero.species, hero.calling) if card]
    traits = [each.name for card in cards for each in (card, *card.abilities)]
    items = [
        *(item(a.name, f"{a.dodge}/{a.mettle}") for a in hero.cards("armor")),
        *(item(w.name, f"{w.stat} {w.attack_bonus} {w.damage}") for w in hero.weapons),
        *(item(g.name, g.numbers()) for g in hero.gear),
    ]
    return hero.name, [bonus(hero, stat).total for stat in STATS], sorted(traits), sorted(items)


def test_every_post_has_its_reading():
    assert {path.name for path in CORPUS.iterdir()} == {*EXPECTED, "expected.toml"}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_layout_is_read_right(name):
    right, reading = EXPECTED[name], read((CORPUS / name).read_text(encoding="utf-8"))
    items = sorted(each.lower() for each in right["items"])
    hero = reading.character
    assert summary(hero) == (right["name"], right["stats"], sorted(right["traits"]), items)
    assert reading.verdict == right.get("verdict", "legal")
    assert not [found for found in reading.findings if found.kind == "disagrees"]
    if "drops" in right:
        assert hero.purse.value == right["drops"]
