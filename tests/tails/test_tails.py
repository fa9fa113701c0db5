"""The rules of Tales & Tails: the worked cases, and what must always hold."""

import json
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tales_tui.core.actions import Context, attempt
from tales_tui.core.edits import Done, Refusal, errors
from tales_tui.core.library import NO_LIBRARY
from tales_tui.games import game_named
from tales_tui.storage.encoding import encode
from tales_tui.storage.reading import decode_sheet
from tales_tui.tails import numbers
from tales_tui.tails.actions.play import roll
from tales_tui.tails.cards import CARDS, STATS, Armor, Gear
from tales_tui.tails.catalogue import starter_pack
from tales_tui.tails.coins import Coins, Purse
from tales_tui.tails.d20 import chance
from tales_tui.tails.edits import building, play, purse
from tales_tui.tails.model import Hero, Play, Stats
from tests.support.animals import moss, wander
from tests.support.files import saved
from tests.support.heroes import AWKWARD, DAY, done

GAME = game_named("tales-and-tails")
seeds = st.integers(0, 10**6)


def rolled(hero, what, typed, **request):
    return attempt(
        roll, hero, Context(DAY, Random(0), None), {"what": what, "dice": typed, **request}
    )


@pytest.mark.parametrize(
    ("hero", "dodge", "mettle", "hp"),
    [
        (Hero(name="A", stats=Stats(swift=2, brave=1)), 12, 1, 11),
        (moss(), 7, 7, 12),
        (Hero(name="C", stats=Stats(brave=-1)), 10, 0, 9),
        # The floor is under the whole sum, not under Brave alone.
        (Hero(name="D", stats=Stats(brave=-1), armor=Armor(name="Vest", mettle=2)), 10, 1, 9),
    ],
)
def test_worked_cases(hero, dodge, mettle, hp):
    totals = GAME.totals(hero)
    assert (totals["dodge"], totals["mettle"], totals["max_hp"]) == (dodge, mettle, hp)


def test_each_number_shows_its_sum():
    assert str(numbers.dodge(moss())) == "10 - 1 Swift - 2 armor"
    assert str(numbers.mettle(moss())) == "2 Brave + 3 armor + 2 natural"
    assert str(numbers.bonus(moss(), "brave")) == "1 own + 1 species + 0 Calling"
    taken = building.take_card(moss(), Armor(name="Cloak", dodge=1))
    assert taken.label == "Chose Cloak in place of Bark plate (Dodge 7 to 10, Mettle 7 to 4)"


def test_an_unusual_bonus_is_advice_and_no_error():
    raised = building.step_stat(Hero(name="A", stats=Stats(keen=3)), "keen", 1)
    assert "-1 to +3" in raised.warning and not errors(GAME.problems(raised.value))
    assert "Keen is +4" in GAME.problems(raised.value)[0].message


def test_more_of_the_same_gear_stacks():
    hero = done(building.take_card(moss(), Gear(name="honey CAKE", count=2)))
    assert hero.gear == (Gear(name="Honey cake", count=5),)


def test_paying_3_drops_from_a_gem():
    hero = Hero(name="A", purse=Purse(gems=1))
    paid = done(purse.record(hero, drops=-3, reason="A bun", on=DAY))
    assert paid.purse == Purse(shards=9, drops=7)
    assert "3 Drops too little" in purse.record(paid, gems=-1, reason="A boat").reason
    assert done(purse.strike_entry(paid, 0)).purse.value == 100
    assert done(purse.correct_entry(paid, 0, drops=-20)).purse.value == 80


@given(st.tuples(*[st.integers(0, 30)] * 3), st.tuples(*[st.integers(-40, 40)] * 3))
def test_making_change_keeps_the_value(held, moved):
    before = Purse(gems=held[0], shards=held[1], drops=held[2])
    coins = Coins(gems=moved[0], shards=moved[1], drops=moved[2])
    after = before.plus(coins)
    worth = sum((a + b) * drops for a, b, drops in zip(held, moved, (100, 10, 1), strict=True))
    assert (after is None) == (worth < 0)
    if after:
        assert after.value == worth and min(after.amounts().values()) >= 0
        exact = [a + b for a, b in zip(held, moved, strict=True)]
        assert min(exact) < 0 or list(after.amounts().values()) == exact


def test_an_attack_lands_when_it_equals_dodge():
    assert play.lands(moss(), Random(0), attack_bonus=2, typed="5").value is True
    assert play.lands(moss(), Random(0), attack_bonus=2, typed="4").value is False


@pytest.mark.parametrize(("damage", "typed", "left"), [("5", "", 11), ("2d6+1", "6 4", 8)])
def test_a_hit_takes_the_damage_less_mettle(damage, typed, left):
    assert numbers.hp(done(play.take_hit(moss(), Random(0), damage=damage, typed=typed))) == left


def test_from_0_hp_to_overwhelmed_and_out_again():
    hero, rng = moss(), Random(0)
    for d20, specks in (("10", 0), ("9", 1), ("9", 2), ("9", 3), ("9", 3)):
        hero = done(play.take_hit(hero, rng, damage="99"))
        assert numbers.hp(hero) == 0
        assert "Bounce back" in play.heal(hero, rng).reason
        hero = done(play.bounce_back(hero, rng, dc=12, d6="4", d20=d20))
        assert (numbers.hp(hero), hero.play.specks) == (4, specks)
    assert "no Actions" in rolled(hero, "sneak", "9").warning
    assert rolled(hero, "hold fast", "9", dc=12).value.play.specks == 3
    assert rolled(hero, "hold fast", "10", dc=12).value.play.specks == 2
    helped = done(play.friend_helps(hero))
    assert helped.play.specks == 2 and isinstance(play.friend_helps(helped), Refusal)
    assert rolled(helped, "hold fast", "20", dc=12).value == helped
    assert numbers.hp(done(play.heal(helped, rng, amount="1d4", typed="3"))) == 7
    assert numbers.hp(done(play.heal(helped, rng, amount="50"))) == 12


@given(seeds, st.integers(-5, 30))
def test_what_holds_after_any_edits(seed, damage):
    for hero in wander(seed, 25, AWKWARD):
        assert numbers.mettle(hero).total >= 0 and hero.play.specks <= 3
        assert numbers.opening_purse(hero) == 0 and not errors(GAME.problems(hero))
        if isinstance(hit := play.take_hit(hero, Random(0), damage=str(damage)), Done):
            assert numbers.hp(hit.value) <= numbers.hp(hero) - 1
    assert decode_sheet(encode(hero), "x.toml") == hero


@pytest.mark.parametrize(
    ("what", "typed", "request_", "said"),
    [
        ("SNEAK", "13", {"dc": 12}, "(Swift): 13 - 1 = 12 against DC 12 (40% chance). Success!"),
        ("hold-fast", "3 9", {"advantage": True}, "(Warm), with advantage: 3 [9], so 9 + 2 = 11."),
        ("might", "3 9", {"disadvantage": True}, "Might, with disadvantage: [3] 9, so 3 + 1 = 4."),
        ("brave", "3", {"advantage": True, "disadvantage": True}, "Brave: 3 + 2 = 5."),
        ("initiative", "3", {}, "Initiative (Swift): 3 - 1 = 2."),
        ("staff", "8 5", {"dc": 10}, "A hit! Damage (1d6 + Might): 5 + 1 = 6, less their Mettle."),
        ("attack", "8", {"dc": 10}, "A hit! Damage: roll 1d6+1."),
        ("attack", "7", {"dc": 10}, "7 + 2 = 9 against Dodge 10 (65% chance). A miss."),
    ],
)  # fmt: skip
def test_rolls(what, typed, request_, said):
    assert rolled(moss(), what, typed, **request_).label.endswith(said)


def test_a_mistyped_verb_or_die_is_named():
    assert "Did you mean Sneak?" in rolled(moss(), "snek", "").reason
    assert "from 1 to 20" in rolled(moss(), "sneak", "21").reason


def test_chances_agree_with_icepool():
    dice = {
        "normal": icepool.d20,
        "advantage": icepool.d20.highest(2),
        "disadvantage": icepool.d20.lowest(2),
    }
    for (edge, die), bonus, dc in product(dice.items(), (-2, 0, 3), range(-3, 26)):
        assert chance(bonus, dc, edge) == Fraction((die + bonus).probability(">=", dc))


def test_everything_that_we_ship_says_that_it_is_homebrew():
    assert all(card.homebrew for kind in CARDS for card in starter_pack().cards(kind))
    assert "homebrew" in starter_pack().name.lower()


def test_surprise_heroes_are_whole_usual_and_repeatable():
    for seed in range(200):
        hero = done(GAME.surprise("", NO_LIBRARY, Random(seed)))
        assert not GAME.problems(hero) and hero.armor and hero.gear and hero.purse.value
        best = max(numbers.bonus(hero, stat).total for stat in STATS)
        assert numbers.bonus(hero, hero.weapons[0].stat).total == best
    assert hero == done(GAME.surprise("", NO_LIBRARY, Random(seed)))


def test_the_commands(tales, folder):
    before = saved(folder, moss()).read_bytes()
    (folder.path.parent / "old.toml").write_bytes(before)
    assert tales("award", "moss", "--shards", 3, "--reason", "A lamb").exit_code == 0
    totals = json.loads(tales("check", "--json").stdout)[0]["totals"]
    assert totals == {"dodge": 7, "mettle": 7, "max_hp": 12, "drops": 77, "hp": 12, "specks": 0}
    assert "+3 Shards: A lamb" in tales("diff", "old.toml", "moss").stdout
    assert "Dodge 7, Mettle 7, Specks 0/3" in tales("party").stdout
    odds = json.loads(tales("odds", "moss", "--dc", 12, "--json").stdout)
    assert odds["swift"]["normal"] == {"dc": 12, "success": 0.4}
    assert "Success!" in tales("roll", "moss", "hold", "fast", "--dc", 3).stdout
    assert "Calling Card: Guardian" in tales("show", "moss", "--cards").stdout
    assert "meant for a friend" not in tales("show", "moss", "--cards").stdout
    assert "meant for a friend" in tales("show", "moss").stdout


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("award moss --xp 1 --reason x", "an award is Gems, Shards or Drops"),
        ("roll moss sneak --increased", "--increased belongs to the other game"),
        ("new A --game tales-and-tails --random --theme Beast", "Themes belong to Tavern Tales"),
        ("new A --game tales-and-tails --monster", "has no monster sheets"),
    ],
)
def test_a_flag_from_the_other_game(tales, folder, command, said):
    saved(folder, moss())
    result = tales(*command.split())
    assert result.exit_code == 2 and said in result.stderr


def test_a_sheet_typed_past_the_rules_opens_and_can_be_mended():
    hero = Hero(name="A", purse=Purse(drops=-2), play=Play(specks=4))
    assert len(errors(GAME.problems(hero))) == 2
    mended = done(purse.count_purse(done(play.step_specks(hero, -1)), drops=0))
    assert not errors(GAME.problems(mended))


def test_changes_in_the_games_words():
    new = done(building.take_card(moss(), Armor(name="Cloak", dodge=1)))
    new = done(building.write_ability(new, new.calling, None, name="Rally Round"))
    assert GAME.changes(moss(), done(building.step_stat(new, "keen", 1))) == [
        "Keen 0 to +1 (1 own + 0 species + 0 Calling)",
        "New Gift: Rally Round",
        "New armor: Cloak (Dodge +1, Mettle 0)",
        "Gave up armor: Bark plate (Dodge -2, Mettle +3)",
        "Dodge 7 to 10",
        "Mettle 7 to 4",
    ]
