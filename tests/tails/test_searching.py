"""Finding verbs and cards in a child's words, and heroes made to a concept."""

from random import Random

import pytest

from tales_tui.core.library import NO_LIBRARY, Library
from tales_tui.tails.cards import CARDS, STATS, Species
from tales_tui.tails.catalogue import CardPack, listing, search
from tales_tui.tails.checks import problems
from tales_tui.tails.keywords import keywords
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import bonus
from tales_tui.tails.rolls import checks
from tales_tui.tails.surprise import surprise
from tales_tui.tails.verbs import find_checks

CHECKS = checks(Hero(name="Pip", weapons=search(NO_LIBRARY, "weapons", "sling")[:1]))


def build(concept, seed=1, library=NO_LIBRARY):
    return surprise("", library, Random(seed), concept=concept)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("climb", "Leap"),
        ("hide", "Sneak"),
        ("jumping", "Leap"),
        ("swim", "Might"),
        ("listen", "Perceive"),
        ("pursuade", "Charm"),
        ("can I look under the bed", "Perceive"),
        ("give him a hug", "Calm"),
        ("I bonk the monster", "Sling"),
        ("sn", "Sneak"),
    ],
)
def test_a_verb_is_found_by_what_the_player_says(query, first):
    assert find_checks(CHECKS, query)[0].name == first


def test_every_check_and_card_has_keywords_and_is_first_for_its_name():
    for check in CHECKS:
        assert find_checks(CHECKS, check.name)[0] == check
        assert check.weapon or keywords("checks", check.name), check.name
    for kind in CARDS:
        for card in listing(NO_LIBRARY, kind):
            assert keywords(kind, card.name) and search(NO_LIBRARY, kind, card.name)[0] == card


def test_a_stat_finds_its_verbs_and_a_blank_query_all():
    assert {check.stat for check in find_checks(CHECKS, "warm")[:5]} == {"warm"}
    assert find_checks(CHECKS, " ") == CHECKS and find_checks(CHECKS, "qqqzzz") == []


def test_cards_are_found_by_keyword_and_by_their_abilities():
    firsts = [search(NO_LIBRARY, "species", query)[0].name for query in ("bunny", "pebble")]
    assert firsts == ["Rabbit", "Otter"]


@pytest.mark.parametrize(
    ("concept", "species", "calling"),
    [
        ("a sneaky fox", "Fox", "Pathfinder"),
        ("a big strong grumpy otter", "Otter", "Guardian"),
        ("a bunny wizard", "Rabbit", "Lantern Keeper"),
    ],
)
def test_a_concept_picks_the_cards(concept, species, calling):
    for seed in range(5):
        made = build(concept, seed)
        hero = made.value
        assert (hero.species.name, hero.calling.name, hero.concept) == (species, calling, concept)
        assert not list(problems(hero)) and not made.warning


def test_a_weapon_that_is_asked_for_rolls_a_good_stat():
    hero = build("an owl with a frying pan and a rope").value
    assert (hero.weapons[0].name, hero.gear[0].name) == ("Frying pan", "Ball of twine")
    assert sorted(bonus(hero, stat).total for stat in STATS)[-2] <= bonus(hero, "brave").total


def test_a_groups_own_cards_are_still_preferred():
    library = Library((CardPack(species=[Species(name="Newt"), Species(name="Wren")]),))
    assert {build("a wren", seed, library).value.species.name for seed in range(9)} == {"Wren"}
    assert build("a fox", library=library).value.species.name != "Fox"


def test_a_concept_that_fits_nothing_gives_the_seeds_hero_and_a_warning():
    made = build("qqqzzz")
    assert made.value == build("").value.but(concept="qqqzzz") and "qqqzzz" in made.warning
