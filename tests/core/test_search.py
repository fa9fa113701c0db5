"""The search engine, on lists small enough to see why each hit is where it is."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tales_tui.core.search import Entry, Index

ENTRIES = [
    Entry("Apprentice", "School", "You have a pupil."),
    Entry("Frostbite", "Weather", "Chill a target.", means=("ice", "cold snap")),
    Entry("Icebreaker", "Ships", "Ram a pardon out of them."),
    Entry("Medium", "Graves", "Question a corpse.", means=("talk to ghosts", "seance")),
    Entry("Rumors", "School", "People talk. Some of them are ghosts.", aliases=("Gossip",)),
    Entry("The Gale", "Weather", "Blow wolves away.", means=("fireball", "snap judgment")),
    Entry("Éclair", "Ships", "A goal."),
    Entry("🐐", "Ships"),
]
INDEX = Index(ENTRIES, {"Weather": ("storm mage",)})


def found(query, **options):
    return [ENTRIES[position].name for position in INDEX.search(query, **options)]


def why(query, name):
    return INDEX.why(query, [entry.name for entry in ENTRIES].index(name))


def test_a_whole_word_beats_the_start_of_a_name_and_that_beats_its_middle():
    assert found("ice") == ["Frostbite", "Icebreaker", "Apprentice"]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("m", "Medium"),
        ("the", "The Gale"),
        ("the g", "The Gale"),
        ("sean", "Medium"),
        ("gossip", "Rumors"),
        ("eclair", "Éclair"),
        ("🐐", "🐐"),
        ("chilling", "Frostbite"),
        ("wolf", "The Gale"),
        ("fire ball", "The Gale"),
        ("coldsnap", "Frostbite"),
        ("questioner", "Medium"),
        ("I want to speak with a ghost", "Medium"),
        ("meduim", "Medium"),
        ("apprnetic", "Apprentice"),
    ],
)
def test_the_first_hit(query, first):
    assert found(query)[0] == first


@pytest.mark.parametrize("query", ["parson", "goat", "qqqzzz", "I want to", '"', "*", "NOT"])
def test_what_finds_nothing(query):
    assert found(query) == []


def test_a_headings_keywords_serve_all_under_it():
    assert found("storm") == ["Frostbite", "The Gale"]


def test_a_word_in_every_entry_still_ranks_them():
    index = Index([("Vest", "", "Light armor."), ("Armor plate", "", "Heavy.")])
    assert index.search("armors") == [1, 0]


def test_a_weak_hit_for_one_part_passes_a_third_strong_hit_for_another():
    crowd = [Entry(f"Spook {n}", means=("haunt",)) for n in range(3)]
    others = [Entry(f"Other {n}") for n in range(20)]
    index = Index([*crowd, Entry("Baker", text="You bake bread."), *others])
    assert index.search("haunt and bread")[-1] == 2


def test_keep_applies_to_names_too_and_to_a_blank_query():
    assert found("ice", keep=lambda position: position != 0) == ["Frostbite", "Icebreaker"]
    assert found("medium", keep=lambda position: position != 3) == []
    assert found(" ", keep=lambda position: position < 2) == ["Apprentice", "Frostbite"]


def test_why_gives_keywords_or_else_words_of_the_text_or_the_heading():
    assert why("speaking ghost", "Medium") == ["talk to ghosts"]
    assert why("ghost", "Rumors") == ["ghosts"]
    assert why("wolf", "The Gale") == ["wolves"]
    assert why("storm", "Frostbite") == ["storm mage"]
    assert why("medi", "Medium") == why("meduim", "Medium") == why("ice", "Medium") == []


def test_only_a_whole_keyword_is_mentioned_and_a_name_comes_first():
    assert INDEX.mentioned("a snap") == []
    assert INDEX.mentioned("a medium in an ice cold snap") == [3, 1]


@given(st.text(), st.text())
@example('a" OR * NEAR(b) ^c: -d | \0 \ud800', 'x | y * "z"')
@example("word " * 5000, "")
def test_any_text_is_safe_as_a_query_and_as_an_entry(query, text):
    odd = Entry(text, text, text, (text,), (text, query), (query,))
    index = Index([odd, *ENTRIES], {text: (query,)})
    hits = index.search(query)
    assert len(set(hits)) == len(hits) and set(hits) <= set(range(len(ENTRIES) + 1))
    assert all(len(index.why(query, position)) <= 3 for position in hits)
    assert set(index.mentioned(query) + index.like(odd, 5)) <= set(range(len(ENTRIES) + 1))
