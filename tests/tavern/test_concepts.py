"""Traits for a concept, and whole heroes built around one."""

from random import Random

import pytest

from tales_tui.core.edits import errors
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.checks import problems
from tales_tui.tavern.concept import fitting
from tales_tui.tavern.model import STATS
from tales_tui.tavern.prices import tally
from tales_tui.tavern.rules import STANDARD, Rules
from tales_tui.tavern.surprise import surprise
from tales_tui.tavern.traits import ATTACK_STATS
from tests.tavern.test_catalogue import TRAITS, names
from tests.tools.search_quality import QUERIES, cases

KNIGHT = "a disgraced frost-knight who talks to ghosts"


def build(concept, seed=1, rules=STANDARD, themes=()):
    return surprise("", rules, catalogue(), Random(seed), themes, concept=concept)


def test_fitting_covers_each_part_even_when_its_best_trait_is_banned():
    assert set(names(fitting(KNIGHT, TRAITS, STANDARD, 2))) == {"Medium", "Frostbite"}
    allowed = fitting(KNIGHT, TRAITS, Rules(banned_traits=("Medium",)), 4)
    assert "Medium" not in names(allowed) and "Frostbite" in names(allowed)
    assert any("ghost" in TRAITS.why(KNIGHT, trait) for trait in allowed)
    assert fitting(" ", TRAITS, STANDARD, 5) == []


def test_the_hero_has_a_trait_for_each_part_whatever_the_seed():
    heroes = [build(KNIGHT, seed).value for seed in range(20)]
    for hero in heroes:
        assert {"Medium", "Frostbite"} <= set(names(hero.traits))
        assert hero.concept == KNIGHT and problems(hero) == ()
    assert build(KNIGHT, 3).value == heroes[3]
    assert len({(hero.stats, hero.traits) for hero in heroes}) > 1


@pytest.mark.parametrize(
    ("concept", "stat", "weapon", "attack"),
    [
        ("an archer", "finesse", "Longbow", "Ranged (Light)"),
        ("an archr", "finesse", "Longbow", "Ranged (Light)"),
        ("a wizard with a sword", "mind", "Sword", "Melee (Enchanted)"),
        ("barbarian", "brawn", "Battleaxe", "Melee (Heavy)"),
        ("a cheerful bard", "spirit", "Lute", "Ranged (Inspiring)"),
    ],
)
def test_the_stat_and_the_weapon_suit_the_concept(concept, stat, weapon, attack):
    hero = build(concept).value
    assert max(STATS, key=hero.stats.__getitem__) == stat
    assert (hero.items[0].name, hero.items[0].traits[0].title) == (weapon, attack)


def test_every_kind_of_concept_gives_a_legal_playable_hero():
    for seed, (concept, _) in enumerate(cases(QUERIES / "working.csv")):
        made = build(concept, seed)
        hero = made.value
        assert not errors(problems(hero)) and len(hero.traits) >= 2, concept
        assert 0 <= tally(hero).xp_left <= 1, concept
        assert not problems(hero) or "Yours to choose" in made.warning, concept
        attack = ATTACK_STATS[hero.items[0].traits[0].choice]
        assert hero.stats[attack] == max(hero.stats[stat] for stat in STATS) >= 2, concept


def test_a_choice_comes_from_the_concept_or_is_left_to_the_player():
    assert "Favored Enemy (vampires)" in [t.title for t in build("vampire hunter").value.traits]
    assert "the minion from Mount" in build("rides a horse").warning
    assert "the weapon name for Kensai" in build("kensai").warning


@pytest.mark.parametrize(
    "rules",
    [
        Rules(starting_xp=3, starting_treasure=0),
        Rules(starting_xp=30, slots=1),
        Rules(stat_min=0, stat_max=1, banned_themes=("Undeath",), banned_traits=("Melee",)),
    ],
)
def test_house_rules_hold(rules):
    for seed in range(10):
        hero = build(KNIGHT, seed, rules).value
        assert not errors(problems(hero)) and len(hero.traits) >= 2 and tally(hero).xp_left <= 2


def test_themes_narrow_the_concept():
    hero = build(KNIGHT, themes=["undeath"]).value
    assert {t.theme for t in hero.traits} == {"Undeath"} and "Medium" in names(hero.traits)


def test_a_concept_that_fits_nothing_gives_the_seeds_hero_and_a_warning():
    made, plain = build("qqqzzz"), build("")
    assert made.value == plain.value.but(concept="qqqzzz")
    assert "qqqzzz" in made.warning and not plain.warning


def test_too_long_a_concept_is_refused():
    assert build("archer " * 100).reason == "Concept can be at most 500 characters long."
