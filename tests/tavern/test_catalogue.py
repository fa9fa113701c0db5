"""The shipped catalogue, search, packs, the campaign and quick builds."""

import re
from collections import Counter
from random import Random

import pytest

from tales_tui.core.edits import errors
from tales_tui.core.library import NO_LIBRARY
from tales_tui.games import game_named
from tales_tui.storage.folder import Folder
from tales_tui.storage.library import open_pack
from tales_tui.tavern.catalogue import TraitPack, catalogue, with_trait
from tales_tui.tavern.checks import problems
from tales_tui.tavern.edits.rewriting import rewrite_trait
from tales_tui.tavern.edits.traits import take_trait
from tales_tui.tavern.model import STATS, Hero
from tales_tui.tavern.prices import tally
from tales_tui.tavern.rules import Rules
from tales_tui.tavern.surprise import surprise
from tales_tui.tavern.traits import ATTACK_STATS, Trait
from tests.support.files import saved
from tests.support.heroes import done, listed

TRAITS, ITEM_TRAITS = catalogue().traits, catalogue().item_traits
TAVERN = game_named("tavern-tales")
GOATS = """
[[traits]]
name = "Goat Whisperer"
category = "Interaction"
summary = "Goats do as you ask."
effects.slots = 2

[[traits]]
name = "tumble"
summary = "Our own wording."

[[item_traits]]
name = "Edible"
category = "exploration"
"""


def write_pack(folder, name, text):
    (folder.path / "packs").mkdir(exist_ok=True)
    (folder.path / "packs" / f"{name}.toml").write_text(text, encoding="utf-8")


def names(traits):
    return [trait.name for trait in traits]


def test_the_catalogue_is_whole():
    assert (len(TRAITS), len(ITEM_TRAITS), len(TRAITS.themes)) == (391, 18, 20)
    assert Counter(t.category for t in ITEM_TRAITS) == {
        "combat": 5,
        "exploration": 8,
        "interaction": 5,
    }
    assert names(TRAITS.search(category="general")) == ["Authority", "Expert"]
    assert sum(bool(t.effects.defense) for t in TRAITS) == 24
    assert {t.name: t.effects.minion for t in TRAITS if t.effects.minion} == {
        **dict.fromkeys(
            ("Companion", "Familiar", "Mount", "War Machine", "Spark", "Haunt"), "half"
        ),
        "Shapeshift": "same",
    }


def test_every_entry_has_its_own_summary_and_can_be_bought_and_found():
    summaries = set()
    for holder in ("self", "body"):
        listing = catalogue().listing(holder)
        for trait in listing:
            assert 25 <= len(trait.summary) <= 300 and trait.summary.isascii(), trait.name
            assert re.fullmatch(r'[A-Z"].*[.?!]["\')]?', trait.summary), trait.name
            assert trait.summary not in summaries, trait.name
            summaries.add(trait.summary)
            assert listing.search(trait.name)[0] == trait
            sums = tally(done(take_trait(Hero(name="X"), trait, holder)))
            assert sums.xp_spent + sums.treasure_spent == 1


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("swash", "Swashbuckler"),
        ("swashbukler", "Swashbuckler"),
        ("tumbel", "Tumble"),
        ("TRAP finder", "Trap Finder"),
        ("trialblaz", "Trailblazer"),
        ("its dangerous", "It's Dangerous to Go Alone, Take This"),
        ("dragon’s breath", "Dragon's Breath"),
    ],
)
def test_search_forgives(query, first):
    assert TRAITS.search(query)[0].name == first


def test_search_covers_themes_and_summaries_and_filters():
    assert set(TRAITS.search(theme="thievery")) <= set(TRAITS.search("thievery"))
    assert "Inoculated" in names(TRAITS.search("poison"))
    found = TRAITS.search("defense", "Thievery", "combat")
    assert "Tumble" in names(found)
    assert {(t.theme, t.category) for t in found} == {("Thievery", "combat")}
    assert TRAITS.search("qqqqzzzz") == TRAITS.search("[/") == []


def test_a_pack_adds_traits_and_replaces_only_the_text_that_it_gives(folder):
    write_pack(folder, "goats", GOATS)
    found = catalogue(folder.library)
    assert found.traits.find("goat whisperer").effects.slots == 2
    assert found.traits.find("Goat Whisperer").theme == "Homebrew"
    assert found.traits.find("Tumble") == listed("Tumble").but(summary="Our own wording.")
    assert found.item_traits.find("Edible")


def test_a_broken_pack_is_named_and_the_rest_load(folder):
    write_pack(folder, "bad", '[[traits]]\nname = "X"\ncategory = "combta"')
    write_pack(folder, "goats", GOATS)
    (fault,) = folder.library.faults
    assert "bad.toml: traits[1].category" in fault and "Did you mean combat?" in fault
    assert catalogue(folder.library).traits.find("Goat Whisperer")


def test_a_sheet_opens_whole_with_its_pack_changed_or_removed(folder):
    write_pack(folder, "goats", GOATS)
    hero = done(
        take_trait(Hero(name="Tam"), catalogue(folder.library).traits.find("Goat Whisperer"))
    )
    path = saved(folder, hero)

    write_pack(folder, "goats", GOATS.replace("do as you ask", "ignore you").replace("= 2", "= 0"))
    folder.reread_library()
    assert folder.open_sheet(path).value == hero
    assert "Goat Whisperer differs" in TAVERN.remarks(hero, folder.library)[0].message
    updated = done(rewrite_trait(hero, 0, catalogue(folder.library).traits.newer(hero.traits[0])))
    assert (updated.traits[0].summary, tally(updated).slots_capacity) == ("Goats ignore you.", 5)

    (folder.path / "packs" / "goats.toml").unlink()
    assert Folder(folder.path).open_sheet(path).value == hero


def test_a_trait_of_ones_own_with_no_text_is_not_filled_in_by_a_later_pack(folder):
    hero = done(take_trait(Hero(name="Tam"), Trait(name="Goat Whisperer", category="general")))
    path = saved(folder, hero)
    write_pack(folder, "goats", GOATS)
    assert Folder(folder.path).open_sheet(path).value == hero


def test_a_trait_kept_in_a_pack_comes_back_the_same(folder):
    write_pack(folder, "Goats", GOATS)
    trait = Trait(name="Yodel", theme="Hills", category="general", summary="Heard for miles.")
    document = open_pack(folder.path, "goats", TraitPack())
    document.save(with_trait(document.value, trait, "self"))
    found = catalogue(Folder(folder.path).library).traits
    assert found.find("Yodel") == trait and found.find("Goat Whisperer")


def test_the_campaign_picks_the_packs_and_starts_new_characters(folder):
    write_pack(folder, "goats", GOATS)
    write_pack(folder, "other", '[[traits]]\nname = "Other"\ncategory = "combat"')
    text = 'packs = ["Goats.toml", "gone"]\n[rules]\nstarting_xp = 15\nbanned_themes = ["Undeath"]'
    (folder.path / "campaign.toml").write_text(text)
    found = catalogue(folder.library).traits
    assert found.find("Goat Whisperer") and not found.find("Other")
    assert "the pack gone" in folder.library.faults[0]
    assert TAVERN.new("X", folder.library).rules == Rules(
        starting_xp=15, banned_themes=("Undeath",)
    )


def test_a_thousand_seeds_give_legal_playable_heroes():
    builds = set()
    for seed in range(1000):
        themes = [TRAITS.themes[seed % 20]] if seed % 2 else []
        hero = done(TAVERN.surprise("X", NO_LIBRARY, Random(seed), themes))
        assert problems(hero) == (), seed
        assert 0 <= tally(hero).xp_left <= 1 and len(hero.traits) >= 2, seed
        assert not themes or {trait.theme for trait in hero.traits} == set(themes)
        attack = ATTACK_STATS[hero.items[0].traits[0].choice]
        assert hero.stats[attack] == max(hero.stats[stat] for stat in STATS) >= 2
        builds.add((hero.stats, hero.traits))
    assert len(builds) > 950


def test_the_same_seed_gives_the_same_hero():
    first, second = (done(TAVERN.surprise("", NO_LIBRARY, Random(7))) for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    "rules",
    [
        Rules(starting_xp=3, starting_treasure=0),
        Rules(starting_xp=30, slots=1),
        Rules(stat_min=0, stat_max=1, banned_themes=("Beast", "Arcane"), banned_traits=("Melee",)),
    ],
)
def test_quick_builds_keep_to_the_house_rules(rules):
    for seed in range(40):
        hero = done(surprise("X", rules, catalogue(), Random(seed)))
        assert not errors(problems(hero)) and len(hero.traits) >= 2 and tally(hero).xp_left <= 1
