"""What a page to play on holds, in PDF and HTML."""

import re

import pytest

from tales_tui.core.page import MOST_PIPS, page_of
from tales_tui.formats.export import ExportOptions, render, render_blank
from tales_tui.games import GAMES, game_named, game_of
from tales_tui.tails.model import Play as AnimalPlay
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.model import Extra, Hero, Item, Minion, Play
from tales_tui.tavern.rules import Rules
from tales_tui.tavern.trackers import trackers
from tales_tui.tavern.traits import OwnedTrait
from tests.support import animals
from tests.support.files import saved
from tests.support.heroes import AWKWARD, ione, wanderer
from tests.support.printed import boxes, necromancer, reader, words


def pdf(character, **options):
    return render([character], "pdf", ExportOptions(**options)).content


def html(character, **options):
    return render([character], "html", ExportOptions(**options)).content.decode()


def said(character, format, **options):
    if format == "pdf":
        return words(pdf(character, **options))
    return " ".join(re.sub("<.*?>", " ", html(character, **options).split("</style>")[1]).split())


def type_sizes(content):
    sizes = set()
    for page in reader(content).pages:
        page.extract_text(visitor_text=lambda text, *rest: text.strip() and sizes.add(rest[-1]))
    return sizes


BOTH = pytest.mark.parametrize("format", ["pdf", "html"])


def test_each_tracker_is_a_row_of_checkboxes_ticked_as_the_sheet_stands():
    hero = necromancer()
    found = boxes(pdf(hero))
    named = {t.name: found.get(f"tracker-{n}") for n, t in enumerate(trackers(hero))}
    assert found["damage"] == [True, True, False] and found["minion-0-damage"] == [False] * 3
    assert named["Luck"] == [True, True, False, False, False] and named["Souls"] == [False] * 5
    assert named["Ammo (Bow)"] == [False] * 3 and named["Tumble"] == [False]
    assert "minion-1-damage" not in found
    page = html(hero)
    assert page.count('type="checkbox"') == sum(map(len, found.values()))
    assert page.count(" checked>") == sum(map(sum, found.values())) == 4


def test_every_tracker_of_the_catalogue_has_pips():
    hero = Hero(name="All", traits=[*map(OwnedTrait.of, catalogue().traits)])
    parts = page_of(game_of(hero).sheet(hero)).parts
    lines = [line for p in parts if p.title in ("Defenses", "Trackers") for line in p.lines]
    assert len(lines) == len(trackers(hero)) + 1 > 50
    assert [line.label for line in lines if not line.pips] == []


def test_a_count_too_big_for_pips_is_a_number():
    hero = Hero(name="Ione", play=Play(extras=[Extra(name="Gold", count=MOST_PIPS * 1000)]))
    assert "Gold 40000" in words(pdf(hero)) and "tracker-0" not in boxes(pdf(hero))


@BOTH
def test_a_weapon_is_a_roll_and_the_corner_follows_the_house_rules(format):
    hero = necromancer().but(rules=Rules(good_tale=10, bad_tale=15))
    assert re.search("Bow Finesse[ .]*3d20 − 1", said(hero, format))
    assert "On 10 or more" in said(hero, format) and "On 15 or less" in said(hero, format)
    assert "How to roll" not in said(Hero(name="Troll", kind="monster"), format)


@BOTH
def test_the_sums_print_only_when_asked_for(format):
    for character in (ione(), animals.moss()):
        assert "adds up" not in said(character, format)
        assert "adds up" in said(character, format, sums=True)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_hero_and_two_small_minions_share_a_page(paper):
    hero = ione().but(minions=[Minion(name="Rex"), Minion(name="Polly")])
    (page,) = reader(pdf(hero, paper=paper)).pages
    assert "Polly" in page.extract_text()


def test_a_new_hero_has_room_for_traits_items_and_conditions():
    parts = page_of(game_of(hero := Hero(name="New")).sheet(hero)).parts
    assert {p.title for p in parts if p.spare} == {"Challenge", "Weapons", "Traits", "Items"}
    assert html(hero).count('class="rule"') == 1 + 1 + 2 * 6 + 2 * 4


def test_a_tab_leaves_a_gap():
    hero = Hero(name="Ione", notes="Sword\t2", items=[Item(name="Bag", notes="Rope\t3")])
    assert "Sword 2" in words(pdf(hero)) and words(pdf(hero, cut_outs=True)).count("Rope 3") == 2


def test_a_childs_page_has_large_type_plain_words_and_things_to_colour():
    moss = animals.moss().but(play=AnimalPlay(hp=9, specks=1), purse={"drops": 7, "gems": 12})
    content = pdf(moss)
    assert min(type_sizes(content)) >= 12
    assert "Draw your hero" in words(content) and not re.search(r"\d own", words(content))
    counts = {key: (sum(ticks), len(ticks)) for key, ticks in boxes(content).items()}
    assert counts == {
        "hp": (3, 12),
        "specks": (1, 3),
        "drops": (7, 10),
        "shards": (0, 10),
        "gems": (12, 20),
    }
    assert "1d20 + 2 to hit, then 1d6 + 1 for damage" in words(content)


@pytest.mark.parametrize("character", [necromancer(), animals.moss()], ids=["tavern", "tails"])
def test_large_print_has_no_type_under_16_points(character):
    assert min(type_sizes(pdf(character, large_print=True, cut_outs=True, sums=True))) >= 16


@BOTH
def test_cards_carry_the_text_that_a_brief_sheet_leaves_out_and_no_secret(format):
    gift = animals.moss().calling.gifts[0].text
    for character, text in ((necromancer(), "Collect up to"), (animals.moss(), gift)):
        assert text not in said(character, format, brief=True)
        assert text in said(character, format, brief=True, cut_outs=True)
    assert not re.search("Cursed|Glowing", said(necromancer(), format, cut_outs=True))


def test_a_long_text_runs_on_to_further_cards():
    diary = [f"word{n:03}" for n in range(300)]
    hero = Hero(name="Ione", items=[Item(name="Diary", notes=" ".join(diary))])
    cards = reader(pdf(hero, cut_outs=True)).pages[-1].extract_text()
    assert re.findall(r"word\d+", cards) == diary and 3 < cards.count("continued") < 9


@pytest.mark.parametrize("game", GAMES)
def test_a_blank_sheet_takes_every_option(game):
    options = ExportOptions(sums=True, cut_outs=True, large_print=True)
    assert "How to roll" in words(render_blank(game_named(game), "pdf", options).content)
    assert b"How to roll" in render_blank(game_named(game), "html", options).content


@pytest.mark.parametrize("seed", range(4))
def test_any_hero_prints_with_every_option(seed):
    party = [wanderer(seed, 80, texts=AWKWARD), animals.wanderer(seed, texts=AWKWARD)]
    options = ExportOptions(sums=True, cut_outs=True, large_print=bool(seed % 2))
    assert words(render(party, "pdf", options).content).count("How to roll") == 2


def test_a_screen_reader_hears_what_each_box_is_for():
    tips = [field["/TU"] for field in reader(pdf(necromancer())).get_fields().values()]
    assert tips[:2] == ["Challenge Number 1", "Challenge Number 2"] and "Ammo (Bow) 3" in tips
    assert re.findall('aria-label="(.*?)"', html(necromancer())) == tips
    odd = Hero(name="Ione", play=Play(extras=[Extra(name="Жар: 50% <b>", most=1)]))
    assert [*reader(pdf(odd)).get_fields().values()][-1]["/TU"] == "Жар: 50% <b> 1"


@BOTH
def test_a_switch_that_is_off_does_not_read_as_on(format):
    hero = Hero(name="Ione", play=Play(extras=[Extra(name="Hidden", kind="switch")]))
    assert "Hidden" in said(hero, format) and "Hidden on" not in said(hero, format)


def test_a_child_has_a_line_for_the_next_condition():
    def spare(hero):
        parts = page_of(game_of(hero).sheet(hero)).parts
        return next(part.spare for part in parts if part.title.startswith("HP"))

    blinded = AnimalPlay(conditions=[{"name": "Blinded"}])
    assert spare(animals.moss().but(play=blinded)) == 1
    assert spare(animals.moss().but(play=AnimalPlay())) == 0


def test_an_option_of_another_format_is_said_to_do_nothing(tales, folder):
    path = saved(folder, ione())
    told = tales("export", path, "--cut-outs", "--paper", "letter").stderr
    assert told.splitlines() == [
        "--paper is only for PDF, so it changed nothing.",
        "--cut-outs is only for PDF and HTML, so it changed nothing.",
    ]
    assert tales("export", path, "--cut-outs", "--format", "html").stderr == ""
