"""The strict reader loses nothing that our own formats print."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tales_tui.core.edits import value_or
from tales_tui.formats.messages import DIVIDER, rejoined
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.minions import as_heroes, put_back
from tales_tui.tavern.model import Hero, Item, Minion
from tales_tui.tavern.prices import tally
from tales_tui.tavern.rules import Rules
from tales_tui.tavern.traits import OwnedTrait
from tests.posts.reading import posted, read
from tests.support import animals
from tests.support.heroes import AWKWARD, ione, owned, random_edit, veteran

POSTED = ("text", "ascii", "markdown", "bbcode", "discord")
TEXTS = (
    *AWKWARD,
    *("Rope, 50 ft", "Notes", "Key: brass", "Map (torn)", "Mind +2", "very " * 20, "x" * 100),
    *("- Tumble (Combat)", "Bag (1 slot)", "Game: Tavern Tales", "# 1. Traits", "Body"),
)
RELEASED = Path(__file__).with_name("released")
formats, seeds = st.sampled_from(POSTED), st.integers(0, 10**6)


def random_hero(seed):
    rng = Random(seed)
    rules = Rules(
        starting_xp=rng.choice((10, 14, 60)),
        starting_treasure=rng.choice((2, 20)),
        challenge_number=rng.choice((3, 5)),
        banned_themes=("Dragon", "Undeath")[: rng.randint(0, 2)],
    )
    hero = Hero(name=rng.choice(TEXTS), player=rng.choice(TEXTS), rules=rules)
    hero = hero.but(background="\n\n".join(rng.sample(TEXTS, 3)), private_notes=rng.choice(TEXTS))
    for _ in range(70):
        hero = value_or(hero, random_edit(hero, rng, TEXTS))
    for index in range(len(hero.minions)):
        for _ in range(8):
            minion = as_heroes(hero)[index]
            hero = put_back(hero, index, value_or(minion, random_edit(minion, rng, TEXTS)))
    return hero


def printed_lines(post):
    """Less the label of a sum's folded line, and the order, since traits print by category."""
    lines = re.sub(r"\d+ earlier entries(: offsets prices)?", "", rejoined(post)).split("\n")
    return sorted(line.rstrip() for line in lines if line or DIVIDER not in post)


def assert_it_prints_the_same(hero, name, **options):
    post = posted(hero, name, private=True, **options)
    reading = read(post)
    again = posted(reading.character, name, private=True, **options)
    assert printed_lines(again) == printed_lines(post)
    assert not reading.left_over
    assert not [found for found in reading.findings if found.kind in ("disagrees", "unsure")]
    return reading.character


@given(seeds, formats, st.booleans())
def test_a_tavern_tales_export_reads_back_whole(seed, name, brief):
    hero = random_hero(seed)
    back = assert_it_prints_the_same(hero, name, brief=brief)
    assert (back.rules, back.stats, tally(back)) == (hero.rules, hero.stats, tally(hero))
    assert [*map(tally, as_heroes(back))] == [*map(tally, as_heroes(hero))]


@given(seeds, formats)
def test_a_tales_and_tails_export_reads_back_whole(seed, name):
    hero = animals.wanderer(seed, 50, texts=TEXTS).but(name=TEXTS[seed % len(TEXTS)])
    back = assert_it_prints_the_same(hero, name)
    assert (back.stats, back.purse) == (hero.stats, hero.purse)


@pytest.mark.parametrize("name", ("text", "markdown", "bbcode"))
def test_every_trait_of_the_catalogue_reads_back_with_its_trackers_and_choices(name):
    traits = [owned(trait.name, "a, b (c)" if trait.asks else "") for trait in catalogue().traits]
    wand = Item(name="Wand", magic=True, traits=(owned("Flight", free=True, power=True),))
    bear = Minion(name="Bear", budget="same", granted_by="Shapeshift", form=True)
    hero = Hero(name="All", traits=traits, items=(wand,), minions=(bear,))
    back = assert_it_prints_the_same(hero, name)
    assert ({*back.traits}, back.items, back.play) == ({*hero.traits}, hero.items, hero.play)
    assert (back.minions[0].form, back.minions[0].granted_by) == (True, "Shapeshift")


@pytest.mark.parametrize("name", POSTED)
def test_a_note_is_never_read_as_part_of_the_sheet(name):
    notes = "Traits\nBrawn: +3\n\n- Lair (Combat)"
    monster = Hero(name="Troll", kind="monster", rules=Rules(challenge_number=6))
    for hero in (random_hero(1), veteran(20, 10, 40), animals.moss(), monster):
        back = assert_it_prints_the_same(hero.but(notes=notes), name)
        assert (back.notes, back.private_notes) == (notes, hero.private_notes)


@pytest.mark.parametrize("name", ("text", "markdown", "bbcode"))
def test_an_edit_to_one_row_leaves_the_others_as_they_were(name):
    post, hero = posted(ione(), name), read(posted(ione(), name)).character
    assert read(post.replace(" left of ", "/")).character == hero
    assert read(f"Here she is!\n\n{post}\nSent from my phone").character == hero
    remark = re.sub(r"(Finesse\W+b?\W*)\+2", r"\1+2 (was 1)", post, count=1)
    assert read(remark).character.stats == hero.stats
    added = re.sub(r"(?m)^(- |\[\*\])(?=.*Tumble \(|.*Tumble\W+b?\W* \()", r"\1grit\n\1", post)
    traits = read(added).character.traits
    assert {trait.name for trait in traits} == {"Grit", *(trait.name for trait in hero.traits)}


GUARDED = (
    "@everyone, ask u/sam (https://example.com/my_hero_art.png) or www.example.com/a_b: "
    "[b]now[/b] [cursed] :skull: https://example.com/@here"
)


@pytest.mark.parametrize("name", ("text", "markdown", "bbcode", "discord"))
def test_guarded_text_comes_back_as_it_was_typed(name):
    hero = Hero(name="@Ash", concept=GUARDED, notes=GUARDED, items=[Item(name="A", notes=GUARDED)])
    for post in {posted(hero, name), posted(hero, name).replace("\u200b", "\ufffd")}:
        assert read(post).character == hero


@pytest.mark.parametrize("between", (f"\n{DIVIDER}\n", "\n", "\n\n", "\r\n", ""))
def test_discord_messages_read_back_however_they_are_put_together(between):
    story = "\n\n".join(f"Day {n}. {GUARDED}" for n in range(40))
    diary = Item(name="Diary", slots=0, notes=f"{'word ' * 900}end\n{'🦊' * 1500}\nlast")
    hero = veteran(20, 10, 40)
    hero = hero.but(background=story, notes="伊" * 5000, items=(*hero.items, diary))
    messages = posted(hero, "discord").strip().split(f"\n{DIVIDER}\n")
    reading = read(between.join(messages))
    assert reading.character == read(posted(hero, "markdown")).character
    assert (reading.character.background, reading.character.items[-1]) == (story, diary)
    assert len(messages) > 10 and not reading.left_over


def test_an_export_that_was_tampered_with_does_not_agree():
    reading = read(posted(ione(), "text").replace("Brawn: 0", "Brawn: +3"))
    said = "The post gives the XP left as 3. That does NOT agree: it is -3."
    assert said in [found.text for found in reading.findings] and reading.verdict == "not legal"


def test_a_party_export_gives_its_first_sheet_and_keeps_the_rest():
    reading = read(posted(ione(), "markdown") + "\n" + posted(animals.moss(), "markdown"))
    assert tally(reading.character) == tally(ione())
    assert "Turtle" in reading.with_left_over().notes
    assert '"Moss" is another sheet' in str(reading.findings)


@pytest.mark.parametrize(
    "path", sorted({*RELEASED.iterdir()} - {*RELEASED.glob("*.json")}), ids=lambda path: path.name
)
def test_a_post_that_the_first_release_exported_is_read(path):
    saved = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    reading = read(path.read_text(encoding="utf-8"))
    back = json.loads(posted(reading.character, "json"))
    for key in ("name", "stats", "totals", "rules", "notes", "purse", "species", "weapons"):
        had = saved.get(key)  # a later release may add keys
        assert had.items() <= back[key].items() if isinstance(had, dict) else had == back.get(key)
    for key in ("traits", "items", "minions"):
        assert sorted(x["name"] for x in back.get(key, ())) == sorted(
            x["name"] for x in saved.get(key, ())
        )
    assert reading.sure and not reading.left_over


@pytest.mark.parametrize("name", POSTED)
def test_a_homebrew_item_trait_is_printed_with_its_text_and_read_back(name):
    own = OwnedTrait(name="Thirsty", category="combat", summary="It drinks blood.")
    knife = Item(name="Knife", notes="Notched", traits=[owned("Glowing"), own])
    hero = Hero(name="Ash", items=[knife])
    assert "Thirsty: It drinks blood." in posted(hero, name)
    assert "torch" not in posted(hero, name) and "drinks" not in posted(hero, name, brief=True)
    back = assert_it_prints_the_same(hero, name).items[0]
    assert (back.notes, back.traits[1].summary) == ("Notched", "It drinks blood.")


@pytest.mark.parametrize("name", ("text", "ascii"))
def test_upgrades_and_powers_are_parted_wherever_the_line_above_ends(name):
    for size in range(55, 80, 2):
        words = "a " * (size // 2) + "b"
        powers = [owned(n, free=True, power=True).but(summary=words) for n in ("Flight", "Rage")]
        hero = Hero(
            name="A",
            traits=[owned("Duel").but(summary=words, upgrades=(words, "Twice"))],
            items=[Item(name="Wand", magic=True, notes=words, traits=powers)],
        )
        back = read(posted(hero, name)).character
        assert (back.traits, back.items) == (hero.traits, hero.items)
