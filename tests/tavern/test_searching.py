"""Searching the shipped catalogue by meaning, and the keywords of packs."""

import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tales_tui import tavern
from tales_tui.storage.encoding import encode
from tales_tui.storage.folder import Folder
from tales_tui.tavern.catalogue import Listing, TraitPack, catalogue, with_trait
from tales_tui.tavern.edits.traits import take_trait
from tales_tui.tavern.model import Hero
from tales_tui.tavern.traits import Trait
from tests.support.files import saved
from tests.support.heroes import done, listed
from tests.tavern.test_catalogue import ITEM_TRAITS, TRAITS, names, write_pack
from tests.tools.search_quality import QUERIES, cases, misses

KNIGHT = "a disgraced frost-knight who talks to ghosts"
PACK = """
[[traits]]
name = "Goat Whisperer"
theme = "Nature"
category = "interaction"
summary = "Goats do as you ask."
keywords = "bleat, nanny herder,"

[[traits]]
name = "Medium"
keywords = ["table rapping"]

[[item_traits]]
name = "Edible"
category = "exploration"
keywords = ["gingerbread", "marzipan"]
"""


@pytest.mark.parametrize(("file", "share"), [("working.csv", 0.95), ("held-out.csv", 0.85)])
def test_a_fitting_trait_is_among_the_first_five(file, share):
    asked = cases(QUERIES / file)
    assert len(asked) == 100 and all(TRAITS.find(name) for _, fit in asked for name in fit)
    assert len(misses(QUERIES / file)) <= len(asked) * (1 - share)


def test_every_trait_has_keywords_and_every_theme_a_blurb():
    files = (Path(tavern.__file__).parent / "keywords").glob("*.toml")
    tables = [tomllib.loads(file.read_text(encoding="utf-8")) for file in files]
    for shelf, listing in (("traits", TRAITS), ("item_traits", ITEM_TRAITS)):
        assert sorted(name for t in tables for name in t.get(shelf, ())) == sorted(listing.names)
    assert all(map(TRAITS.blurb, TRAITS.themes))
    assert TRAITS.blurb("Homebrew") == TRAITS.blurb("../cues") == ""


def test_a_sentence_finds_each_of_its_parts_and_says_why():
    assert {"Medium", "Frostbite"} <= set(names(TRAITS.search(KNIGHT))[:3])
    assert TRAITS.why(KNIGHT, listed("Medium")).startswith("talk to ghosts, ")
    assert TRAITS.why("medium", listed("Medium")) == TRAITS.why("", listed("Medium")) == ""


@pytest.mark.parametrize(
    ("query", "first"),
    [("ice", "Frostbite"), ("tumb", "Tumble"), ("tra fin", "Trap Finder")],
)
def test_the_first_hit(query, first):
    assert TRAITS.search(query)[0].name == first


@pytest.mark.parametrize("start", ["t", "tr"])
def test_the_first_letters_list_the_names_that_start_so(start):
    starting = [name for name in TRAITS.names if name.lower().startswith(start)]
    assert names(TRAITS.search(start))[: len(starting)] == starting != []


def test_filler_changes_nothing_and_real_words_are_not_corrected():
    assert TRAITS.search("I want to be a sniper")[:5] == TRAITS.search("sniper")[:5] != []
    assert TRAITS.search("pheasant") == [] != TRAITS.search("peasnat")


def test_item_traits_are_found_by_the_gear_that_has_them():
    firsts = [ITEM_TRAITS.search(query)[0].name for query in ("sword", "bow", "chainmail")]
    assert firsts == ["Melee", "Ranged", "Defensive"]


def test_like_lists_others_even_for_a_trait_of_ones_own():
    alike = names(TRAITS.like(listed("Medium")))
    assert len(alike) == 20 and "Medium" not in alike and "Pierce the Veil" in alike[:3]
    own = Trait(name="Gills", category="exploration", summary="You breathe underwater.")
    assert TRAITS.like(own)[0].name == "Water Breathing"


def test_searches_in_other_threads_share_one_index():
    listing = Listing(TRAITS)
    with ThreadPoolExecutor(4) as pool:
        pool.submit(listing.prepare)
        results = list(pool.map(lambda _: (listing.index, listing.search(KNIGHT)), range(8)))
    assert results == [(listing.index, TRAITS.search(KNIGHT))] * 8


def test_a_packs_keywords_add_to_ours(folder):
    write_pack(folder, "goats", PACK)
    found = catalogue(folder.library)
    goats = found.traits.find("Goat Whisperer")
    assert goats.keywords == ("bleat", "nanny herder")
    assert found.traits.search("bleating")[0] == goats and goats in found.traits.search("druid")
    assert found.item_traits.search("marzipan")[0].name == "Edible"
    for query in ("table rapping", "talk to ghosts"):
        assert found.traits.search(query)[0].name == "Medium"


def test_keywords_stay_off_sheets(folder, tales):
    write_pack(folder, "goats", PACK)
    traits = catalogue(folder.library).traits
    hero = done(take_trait(Hero(name="Tam"), traits.find("Goat Whisperer")))
    saved(folder, hero)
    typed = folder.path / "typed.toml"
    typed.write_text('name = "Typed"\ntraits = ["Goat Whisperer"]')
    for held in (hero, Folder(folder.path).open_sheet(typed).value):
        assert b"keywords" not in encode(held) and traits.newer(held.traits[0]) is None
    for command in (("export", "Tam", "-f", "json"), ("traits", "goat", "--json")):
        printed = tales(*command).stdout
        assert "Goat Whisperer" in printed and "keywords" not in printed


def test_keeping_a_sheets_copy_in_a_pack_keeps_the_packs_keywords():
    trait = Trait(name="Yodel", category="general")
    pack = TraitPack(traits=[trait.but(keywords="alpine")])
    assert b'"alpine"' in encode(with_trait(pack, trait.but(summary="Loud."), "self"))


def test_too_long_a_keyword_is_named(folder):
    write_pack(folder, "goats", PACK.replace("bleat", "a" * 200))
    assert "traits[1].keywords[1] can be at most 120" in folder.library.faults[0]


def test_only_a_search_reads_keywords_or_loads_sqlite():
    script = """
import sys
from random import Random
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
from tales_tui.core.library import NO_LIBRARY
from tales_tui.games import GAMES, game_named
from tales_tui.tavern.catalogue import catalogue

def loaded():
    print("sqlite3" in sys.modules, any("keywords" in p and p.endswith(".toml") for p in opened))

traits = catalogue().traits
traits.find("Tumble"), traits.names, traits.search("", "Nature")
for game in GAMES:
    game_named(game).surprise("", NO_LIBRARY, Random(1))
loaded()
traits.prepare()
loaded()
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["False", "False", "True", "True"]
