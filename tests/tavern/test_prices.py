"""The worked numbers of the rules, and each kind of effect."""

import pytest

from tales_tui.core.edits import Refusal, errors
from tales_tui.tavern.checks import problems
from tales_tui.tavern.edits import items, ledger, stats, traits
from tales_tui.tavern.model import Hero, Item, Stats
from tales_tui.tavern.prices import Price, item_slots, quote, tally
from tales_tui.tavern.rules import Rules
from tales_tui.tavern.trackers import trackers
from tales_tui.tavern.traits import Trait
from tests.support.heroes import buy, done, ione, listed, owned, rich

NEW = Hero(name="New")


def carrying(*names, hero=NEW, **fields):
    return hero.but(items=tuple(Item(name=name, **fields) for name in names))


def defenses(hero):
    return {t.name: t.most for t in trackers(hero) if t.kind == "defense"}


def test_a_new_hero_has_10_xp_2_treasure_and_5_slots():
    sums = tally(NEW)
    assert (sums.xp_left, sums.treasure_left, sums.slots_capacity) == (10, 2, 5)


@pytest.mark.parametrize(
    ("value", "total", "next_step"),
    [(-2, -3, 2), (-1, -1, 1), (0, 0, 1), (1, 1, 2), (2, 3, 3), (3, 6, None)],
)
def test_the_stat_table(value, total, next_step):
    hero = NEW.but(stats=Stats(mind=value))
    assert tally(hero).xp_spent == total
    assert quote(hero, stats.raise_stat(hero, "mind")) == (next_step and Price(xp=next_step))


def test_the_soldier_costs_9():
    assert tally(NEW.but(stats=Stats(brawn=3, finesse=2, mind=1, spirit=-1))).xp_spent == 9


def test_four_stats_at_the_floor_leave_22_to_spend():
    hero = NEW.but(stats=Stats(brawn=-2, finesse=-2, mind=-2, spirit=-2))
    assert tally(hero).xp_left == 22
    assert "below -2" in stats.lower_stat(hero, "brawn").reason


def test_each_category_has_its_own_ladder():
    hero = buy(NEW, "Tumble", "Swashbuckler", "Bloodlust", "Strong Back")
    hero = buy(buy(hero, "Expert", choice="knots"), "Authority", choice="tides")
    assert tally(hero).xp_spent == 10
    for index in range(3):
        assert tally(done(traits.drop_trait(hero, index))).xp_left == 3


def test_the_sea_captain_pays_for_each_item_apart():
    hero = buy(buy(carrying("Cutlass", "Armor"), "Melee", on=0), "Defensive", on=1)
    assert tally(hero).treasure_spent == 2


def test_the_nobles_clothes_cost_1_and_fill_a_slot_once_they_have_a_trait():
    plain = carrying("Finery", slots=0, clothes=True)
    noble = buy(plain, "Ornamental", on=0)
    assert (tally(noble).treasure_left, tally(noble).slots_used) == (1, 1)
    assert done(traits.drop_trait(noble, 0, 0)) == plain
    light = done(items.change_item(noble, 0, slots=0))
    assert tally(buy(light, "Glowing", on=0)).slots_used == 0


def test_three_combat_traits_and_one_interaction_cost_7():
    hero = buy(carrying("Glaive", hero=rich()), "Melee", "Reach", "Thrown", "Flashy", on=0)
    assert tally(hero).treasure_spent == 7


def test_an_items_price_is_its_value_plus_its_traits():
    hero = buy(carrying("Diamond", hero=rich(), value=3), "Glowing", on=0)
    assert tally(hero).treasure_spent == 4


def test_the_body_takes_item_traits_and_no_slot():
    sums = tally(buy(rich(), "Melee", "Defensive", "Defensive", on="body"))
    assert (sums.treasure_spent, sums.slots_used) == (6, 0)


def test_the_kit_is_free_fills_a_slot_and_comes_once():
    hero = done(items.take_kit(NEW))
    assert (tally(hero).treasure_left, tally(hero).slots_used) == (2, 1)
    assert isinstance(items.take_kit(hero), Refusal)


def test_a_trait_is_owned_once_unless_it_takes_a_subject():
    hero = buy(buy(NEW, "Tumble"), "Expert", choice="knots")
    assert traits.take_trait(hero, listed("Tumble")).reason == (
        "You already have Tumble. Upgrade it instead, for 2 XP."
    )
    assert "another subject" in traits.take_trait(hero, listed("Expert"), choice="KNOTS").reason
    assert tally(buy(hero, "Expert", choice="tides")).xp_spent == 1 + 3


def test_an_upgrade_is_one_more_trait_of_its_category():
    hero = done(traits.upgrade_trait(buy(NEW, "Tumble"), 0, "Twice a fight"))
    assert tally(hero).xp_spent == 3
    assert traits.next_price(hero, "combat") == (Price(xp=3), True)
    assert tally(done(traits.drop_upgrade(hero, 0, 0))).xp_spent == 1


def test_a_free_trait_costs_nothing_and_raises_no_price():
    hero = buy(NEW, "Tumble", free=True)
    assert tally(hero).xp_spent == 0
    assert traits.next_price(hero, "combat")[0] == Price(xp=1)


def test_refusals_name_the_numbers_and_a_way_out():
    hero = NEW.but(stats=Stats(brawn=3, finesse=2), items=(Item(name="Cart", slots=5),))
    assert stats.raise_stat(hero, "finesse").reason == (
        "That costs 3 XP and you have 1 left. Lower a stat or drop a trait."
    )
    assert items.add_item(hero, Item(name="Rope")).reason == (
        "That would fill 6 slots and you have 5. Drop an item or make one smaller."
    )
    assert items.add_item(hero, Item(name="Ruby", slots=0, value=3)).reason.startswith(
        "That costs 3 Treasure and you have 2 left."
    )
    assert "you have 2 left" in ledger.record(hero, treasure=-3, reason="Bribe").reason


def test_an_overspent_sheet_can_be_mended_but_not_made_worse():
    hero = NEW.but(stats=Stats(brawn=4, spirit=3))
    assert [p.key for p in errors(problems(hero))] == ["brawn", "xp"]
    assert "already 6 over" in stats.raise_stat(hero, "mind").reason
    hero = done(items.add_item(hero, Item(name="Rope")))
    for stat in ("brawn", "brawn"):
        hero = done(stats.lower_stat(hero, stat))
    assert not errors(problems(hero))


def test_fewer_than_two_traits_is_advice():
    assert [problem.severity for problem in problems(NEW)] == ["advice"]
    assert problems(ione()) == ()


def test_house_rules_move_the_bounds_and_the_budgets():
    hero = NEW.but(rules=Rules(starting_xp=15, stat_max=4, stat_min=0), stats=Stats(brawn=3))
    assert tally(done(stats.raise_stat(hero, "brawn"))).xp_left == 5
    assert isinstance(stats.lower_stat(hero, "mind"), Refusal)


def test_a_ban_refuses_a_theme_or_a_trait_in_any_case():
    hero = NEW.but(rules=Rules(banned_themes=("thievery",), banned_traits=("LAIR",)))
    for name in ("Tumble", "Lair"):
        assert "banned" in traits.take_trait(hero, listed(name)).reason
    assert buy(hero, "Pride").traits


def test_text_that_a_sheet_cannot_hold_is_refused():
    outcome = ledger.record(NEW, xp=1, reason="x" * 501)
    assert outcome.reason == "Reason can be at most 500 characters long."


class TestEffects:
    def test_strong_back_adds_slots_and_removing_it_says_what_no_longer_fits(self):
        hero = done(items.add_item(buy(NEW, "Strong Back"), Item(name="Anvil", slots=8)))
        assert tally(hero).slots_capacity == 10
        dropped = traits.drop_trait(hero, 0)
        assert tally(dropped.value).slots_capacity == 5
        assert "no longer fits" in dropped.warning and "8 slots of 5" in dropped.warning

    def test_defense_boxes_come_and_go_with_their_trait(self):
        hero = buy(NEW, "Tough as Nails", "Roots")
        assert defenses(hero) == {"Tough": 2, "Rooted": 3}
        assert defenses(done(traits.drop_trait(hero, 0))) == {"Rooted": 3}

    def test_each_further_defensive_adds_a_box_and_a_slot(self):
        hero = buy(carrying("Plate", hero=rich()), "Defensive", on=0)
        assert item_slots(hero.items[0]) == 1
        hero = buy(hero, "Defensive", "Defensive", on=0)
        assert (item_slots(hero.items[0]), defenses(hero)) == (3, {"Armor (Plate)": 3})

    def test_armor_plating_adds_a_box_to_each_defense_from_armor(self):
        hero = carrying("Mail", "Shield", "Cloak", hero=buy(rich(), "Armor Plating", "Tumble"))
        hero = buy(buy(hero, "Defensive", "Defensive", on=0), "Defensive", on=1)
        hero = buy(buy(hero, "Environmental", on=2, choice="snow"), "Defensive", on="body")
        assert defenses(hero) == {
            "Tumble": 1,
            "Armor (Mail)": 3,
            "Armor (Shield)": 2,
            "Environmental: snow (Cloak)": 1,
            "Armor (Body)": 1,
        }

    @pytest.mark.parametrize(("slots", "fills"), [(2, 1), (1, 0), (0, 0)])
    def test_convenient_saves_a_slot(self, slots, fills):
        assert tally(buy(carrying("Tent", slots=slots), "Convenient", on=0)).slots_used == fills

    def test_tooth_and_nail_frees_five_body_traits_that_raise_no_price(self):
        hero = buy(buy(NEW, "Tooth and Nail"), "Melee", "Reach", *["Defensive"] * 3, on="body")
        assert tally(hero).treasure_spent == 0
        assert traits.next_price(hero, "combat", "body")[0] == Price(treasure=1)
        assert "Overspent: 15 Treasure" in traits.drop_trait(hero, 0).warning

    def test_tooth_and_nail_bought_in_play_refunds_nothing_and_still_frees_five(self):
        hero = done(ledger.begin_play(buy(NEW, "Melee", on="body")))
        hero = buy(buy(hero, "Tooth and Nail"), *["Defensive"] * 5, on="body")
        assert tally(hero).treasure_left == 1
        assert traits.next_price(hero, "combat", "body")[0] == Price(treasure=2)

    @pytest.mark.parametrize("typed", ["light", "Finesse", "Light (Finesse)"])
    def test_melees_stat_is_chosen_by_style_or_by_stat(self, typed):
        assert owned("Melee", typed).title == "Melee (Light)"

    def test_a_choice_left_open_is_advice(self):
        assert "Expert has no subject chosen yet." in [
            p.message for p in problems(buy(NEW, "Expert"))
        ]

    def test_ammo_and_counters(self):
        hero = buy(buy(carrying("Bow"), "Ranged", on=0), "Karma")
        found = [(t.kind, t.name, t.value, t.most) for t in trackers(hero)]
        assert found == [("ammo", "Ammo (Bow)", 3, 3), ("counter", "Karma", 0, 3)]

    def test_homebrew_has_effects_too(self):
        mule = Trait(
            name="Mule", category="general", effects={"slots": 2, "defense": {"name": "X"}}
        )
        hero = done(traits.take_trait(NEW, mule))
        assert (tally(hero).slots_capacity, defenses(hero)) == (7, {"X": 1})
