"""The campaign's rules as a post, and its application, filled in as a player would."""

import re
from random import Random

import pytest

from tales_tui.formats.export import FORMATS
from tales_tui.games import game_named
from tales_tui.posts import read_post
from tales_tui.storage.folder import Folder
from tales_tui.tails.numbers import bonus
from tales_tui.tavern.model import STATS
from tales_tui.tavern.prices import tally
from tests.support.heroes import DAY
from tests.support.pilots import playing

CONCEPT = "Swashbuckler: all Brawn +3, no brains"
STORY = "I took Tumble at school, and carry a Sword (Melee).\n\nFlight, Cameo and Swarm scare me."
POSTED = [
    name for name, f in FORMATS.items() if f.is_text and name not in ("json", "short", "html")
]


@pytest.fixture
def coast(folder, tales):
    for words in (
        ["campaign", "--name", "Swashbuckler Coast", "--starting-xp", "14"],
        ["campaign", "campaign", "--banned-themes", "Undeath", "--banned-traits", "Flight"],
        ["pack", "new-pack", "Harbor"],
        ["pack", "harbor", "add-trait", "Sea Legs", "--category", "exploration"],
        ["pack", "harbor", "change-trait", "Sea Legs", "--summary", "No deck throws you."],
        ["pack", "harbor", "set-effect", "Sea Legs", "slots", "2"],
    ):
        assert tales(*words).exit_code == 0
    return Folder(folder.path)


def test_the_rules_hold_all_that_is_in_force_and_no_more(coast, tales):
    tales("pack", "new-pack", "Spare")
    tales("pack", "spare", "add-trait", "Secret", "--category", "combat")
    tales("pack", "shelve-pack", "spare")
    text = tales("rules").stdout
    for said in (
        "Starting XP: 14 (standard 10)",
        "Banned traits: Flight",
        "\n    +2 item slots.\n",
    ):
        assert said in text
    assert "Secret" not in text and "DC" not in text
    tales("campaign", "suggest-dcs")
    tales("campaign", "bonus-budget", "4")
    text = tales("rules", "--game", "tales-and-tails").stdout
    assert "Hard: 14" in text and "builder's suggestions" in text and "+4 in all" in text
    assert "Starting XP" not in text and "Hard: 14" in tales("rules").stdout


@pytest.mark.parametrize("application", [[], ["--application"]])
def test_every_format(coast, tales, application):
    for name in FORMATS:
        result = tales("rules", "--format", name, *application)
        assert result.exit_code == 0
        assert (b"%PDF" if name == "pdf" else b"Swashbuckler Coast") in result.stdout_bytes


def test_rules_with_a_part_missing_are_not_posted(coast, tales):
    (coast.path / "packs" / "bad.toml").write_text("[[traits]")
    result = tales("rules")
    assert (result.exit_code, result.stdout) == (2, "") and "bad.toml" in result.stderr


def filled(blank, fields, lists, examples, guide=True):
    """Each list's lines are copies of its example line, without that word."""
    out, lists = [], iter(lists)
    if not guide:
        blank = blank[blank.rindex("\n", 0, blank.index("Name")) :]
    for line in blank.split("\n"):
        label = re.fullmatch(r"(?:\*\*|\[b\])?(\w+)(?:\*\*|\[/b\])?:(?:\*\*)?\s*", line)
        if example := re.match(r"(- |\[\*\])(?:\*\*|\[b\])?Example\b", line):
            out += [line] * examples + [example[1] + each for each in next(lists)]
        elif label and label[1] in fields:
            out.append(f"{line.rstrip()} {fields[label[1]]}")
        else:
            out.append(line)
    return "\n".join(out)


def read(post, folder):
    reading = read_post(post, folder.library, DAY, {}).value
    odd = [f for f in reading.findings if f.kind in ("unread", "unsure", "disagrees")]
    assert (odd, reading.questions, reading.left_over) == ([], (), ())
    return reading.character


def build(hero):
    items = [(i.name, i.slots, [t.title for t in i.traits]) for i in hero.items]
    return hero.name, hero.stats, sorted(t.title for t in hero.traits), items, tally(hero)


@pytest.mark.parametrize("format", POSTED)
@pytest.mark.parametrize(("examples", "guide"), [(True, True), (False, True), (True, False)])
def test_a_tavern_application_reads_back_exactly(coast, tales, format, examples, guide):
    blank = tales("rules", "--application", "--format", format).stdout
    for seed in range(4):
        hero = game_named("tavern-tales").surprise("", coast.library, Random(seed)).value
        fields = {"Name": hero.name, "Player": "Sam", "Concept": CONCEPT}
        fields |= {stat.title(): f"{hero.stats[stat]:+d}" for stat in STATS}
        fields |= {"Background": STORY} if seed % 2 else {}
        items = [
            f"{item.name} ({item.slots} slots): {', '.join(t.title for t in item.traits)}".strip(
                ": "
            )
            for item in hero.items
        ]
        post = filled(blank, fields, [[t.title for t in hero.traits], items], examples, guide)
        back = read(post, coast)
        assert build(back) == build(hero)
        said = (back.player, back.concept, back.background, back.notes)
        assert said == ("Sam", CONCEPT, fields.get("Background", ""), "")


@pytest.mark.parametrize("format", POSTED)
def test_a_stat_that_is_left_blank_is_0(coast, tales, format):
    blank = tales("rules", "--application", "--format", format).stdout
    back = read(filled(blank, {"Name": "Nera", "Brawn": "+1", "Mind": "2"}, [[], []], 1), coast)
    assert ([back.stats[stat] for stat in STATS], back.notes) == ([1, 0, 2, 0], "")


@pytest.mark.parametrize("format", POSTED)
def test_the_example_counts_only_as_a_line_of_ones_own(coast, tales, format):
    blank = tales("rules", "--application", "--format", format).stdout
    fields = {"Name": "Ash", **dict.fromkeys(map(str.title, STATS), "0")}
    back = read(filled(blank, fields, [[], []], True), coast)
    assert (back.traits, back.items, tally(back).xp_left) == ((), (), 14)
    own = ["Expert (old maps)", "Sea Legs", "What is Best in Life? (gold)"]
    back = read(filled(blank, fields, [own, []], True), coast)
    assert [trait.title for trait in back.traits] == own
    changed = filled(blank, fields, [[], []], True).replace("Expert (old maps)", "Tumble")
    reading = read_post(changed, coast.library, DAY, {}).value
    assert not reading.character.traits
    assert any("take that word off" in finding.text for finding in reading.findings)


@pytest.mark.parametrize("format", POSTED)
@pytest.mark.parametrize("examples", [True, False])
def test_a_tails_application_reads_back_exactly(folder, tales, format, examples):
    tales("campaign", "bonus-budget", "3")
    tales("pack", "new-pack", "Cards", "--game", "tales-and-tails")
    tales("pack", "cards", "add-species", "Vole", "--swift", "2")
    blank = tales("rules", "--application", "--format", format).stdout
    totals = {"Might": "+1", "Swift": "+3", "Brave": "0", "Clever": "+1", "Keen": "+1", "Warm": "0"}
    fields = {"Name": "Pip", "Species": "Vole", "Calling": "Scout (Keen +1)", **totals}
    lists = [
        [],
        ["Lookout: You see trouble first."],
        ["Sling (attack +1, damage 1d4, Keen)"],
        ["Leaf cloak (Dodge +1, Mettle +0)"],
        ["Twine", "Berry x4"],
    ]
    post = filled(blank, {**fields, "Purse": "2 Shards"}, lists, examples)
    pip = read(post, Folder(folder.path))
    assert {stat: bonus(pip, stat.lower()).total for stat in totals} == {
        stat: int(total) for stat, total in totals.items()
    }
    assert (pip.name, pip.stats.swift, pip.budget.total, pip.purse.shards) == ("Pip", 1, 3, 2)
    assert [(g.name, g.text) for g in pip.calling.gifts] == [("Lookout", "You see trouble first.")]
    assert [(w.name, w.numbers()) for w in pip.weapons] == [
        ("Sling", "attack +1, damage 1d4 + Keen")
    ]
    assert (pip.armor.name, pip.armor.dodge, pip.species.trickles) == ("Leaf cloak", 1, ())
    assert [(gear.name, gear.count) for gear in pip.gear] == [("Twine", 1), ("Berry", 4)]


async def test_the_roster_posts_them(coast):
    async with playing(coast) as player:
        await player.press("h")
        await player.click_in_a_burst(*[player.spot("Post or print the rules")] * 2)
        assert player.sees("Starting XP: 14")


@pytest.mark.parametrize("between", [" ", "\n"])
def test_an_example_copied_from_the_page_has_no_colon_and_still_does_not_count(
    coast, tales, between
):
    fields = {"Name": "Ash", **dict.fromkeys(map(str.title, STATS), "0")}
    post = filled(tales("rules", "--application").stdout, fields, [["Tumble"], []], True)
    back = read(post.replace("- Example: ", f"Example{between}"), coast)
    assert ([trait.name for trait in back.traits], back.items) == (["Tumble"], ())
