"""A hero's life after the first 10 XP: advancement, challenges, minions and the table."""

import pytest

from tales_tui.core.edits import Refusal, errors
from tales_tui.tavern.changes import changes
from tales_tui.tavern.checks import problems
from tales_tui.tavern.edits import items, ledger, minions, play, refills, stats, traits
from tales_tui.tavern.edits import trackers as marks
from tales_tui.tavern.minions import as_heroes, put_back, unclaimed
from tales_tui.tavern.model import Extra, Hero, Item, Minion, Stats
from tales_tui.tavern.prices import tally
from tales_tui.tavern.trackers import boxes_left, trackers
from tests.support.heroes import DAY, buy, done, ione, owned


def left(hero):
    return tally(hero).xp_left, tally(hero).treasure_left


def tracker(hero, name):
    return next(t for t in trackers(hero) if t.name.startswith(name))


def test_several_adventures_add_up():
    hero = Hero(name="Maud", stats=Stats(brawn=3, spirit=-2))
    hero = buy(hero, "Tumble", "Companion")
    hero = buy(done(items.add_item(hero, Item(name="Axe"))), "Melee", on=0, choice="Heavy")
    hero = done(minions.add_minion(hero, Minion(name="Dog", granted_by="Companion")))
    dog = done(stats.raise_stat(done(stats.raise_stat(as_heroes(hero)[0], "finesse")), "finesse"))
    hero = done(ledger.begin_play(put_back(hero, 0, dog), on=DAY))
    xp, treasure = 10 - 6 + 3 - 1 - 1, 2 - 1
    assert left(hero) == (xp, treasure) == (5, 1)
    assert left(as_heroes(hero)[0]) == (10 // 2 - 3, 0)

    def then(outcome, xp_change=0, treasure_change=0):
        nonlocal hero, xp, treasure
        hero, xp, treasure = done(outcome), xp + xp_change, treasure + treasure_change
        assert left(hero) == (xp, treasure)

    # The first adventure: an award, and Spirit bought back.
    then(ledger.record(hero, xp=3, treasure=4, reason="The mill", on=DAY), +3, +4)
    then(stats.raise_stat(hero, "spirit", on=DAY), -2)
    then(stats.raise_stat(hero, "spirit", on=DAY), -1)
    assert isinstance(stats.lower_stat(hero, "spirit"), Refusal)

    # The second: a found bow, whose trait counts toward the price of its next one.
    bow = Item(name="Bow", slots=2, value=1, traits=(owned("Ranged", "Light"),))
    then(items.add_item(hero, bow, found=True, on=DAY))
    then(traits.take_trait(hero, owned("Reach"), 1, on=DAY), 0, -2)
    then(traits.upgrade_trait(hero, 0, "Twice a fight", on=DAY), -2)
    then(play.add_condition(hero, "Cursed"))
    assert boxes_left(done(refills.end_challenge(hero))) == 2

    # The third: the axe is lost, the bow sold, the curse lifted and a trait retrained.
    then(items.remove_item(hero, 0, "lost", on=DAY))
    then(items.remove_item(hero, 0, "sold", price=3, on=DAY), 0, +3)
    then(play.remove_condition(hero, 0))
    then(ledger.record(hero, xp=4, treasure=-1, reason="The witch", on=DAY), +4, -1)
    then(traits.drop_trait(hero, 0, refund=2, on=DAY), +2)
    then(traits.take_trait(hero, owned("Bloodlust"), free=True, on=DAY))
    then(traits.drop_trait(hero, 1, on=DAY))
    assert (xp, treasure, boxes_left(hero)) == (9, 5, 3)

    # The dog has grown with the awards, and the retraining took nothing from it.
    dog = as_heroes(hero)[0]
    assert left(dog)[0] == (10 + 3 + 4) // 2 - 3
    hero = put_back(hero, 0, done(stats.raise_stat(dog, "finesse", on=DAY)))
    assert left(as_heroes(hero)[0])[0] == 2 and left(hero) == (9, 5)

    # An award turns out to have been too generous.
    then(ledger.correct_entry(hero, 1, xp=2), -1)
    assert tally(hero).xp_earned == 16
    assert not errors(problems(hero))
    assert [entry.kind for entry in hero.ledger] == [
        *("note", "award", "bought", "bought", "found", "bought", "bought", "lost", "lost"),
        *("sold", "award", "retrained", "bought", "retrained"),
    ]
    assert {entry.date for entry in hero.ledger} == {DAY}


def test_play_begins_only_on_a_legal_sheet_and_going_back_is_recorded():
    assert "Overspent" in ledger.begin_play(Hero(name="X", stats=Stats(brawn=3, mind=3))).reason
    hero = done(ledger.back_to_building(done(ledger.begin_play(ione()))))
    assert [entry.reason for entry in hero.ledger] == ["Began play", "Went back to building"]
    assert left(hero) == left(ione())


def test_a_refund_is_at_most_what_was_paid():
    hero = done(ledger.begin_play(ione()))
    assert "from 0 to 2 XP" in traits.drop_trait(hero, 0, refund=3).reason
    assert "from 0 to 0 XP" in stats.retrain_stat(hero, "brawn", 1).reason
    assert left(done(stats.retrain_stat(hero, "finesse", 1))) == (4, 0)
    assert left(done(traits.drop_trait(hero, 0))) == left(hero)


def test_only_awards_and_expenses_can_be_struck_out():
    hero = done(items.remove_item(done(ledger.begin_play(ione())), 0, "lost"))
    assert isinstance(ledger.strike_entry(hero, 1), Refusal)
    awarded = done(ledger.record(hero, xp=2, reason="Oops"))
    assert done(ledger.strike_entry(awarded, 2)) == hero


def test_ending_a_challenge_resets_what_should_reset():
    hero = ione().but(items=(Item(name="Bow", traits=(owned("Ranged", "Light"),)),))
    hero = buy(done(play.add_condition(done(play.take_damage(hero)), "Soaked")), "Karma")
    hero = done(marks.add_extra(hero, Extra(name="Blessed", kind="defense", most=1)))
    for name in ("Swashbuckler", "Blessed", "Karma"):
        hero = done(marks.step_tracker(hero, tracker(hero, name), 1))
    hero = done(play.gain_bolster(done(marks.toggle_fired(hero, tracker(hero, "Ammo")))))
    after = done(refills.end_challenge(hero))
    values = {t.name: t.value for t in trackers(after)}
    assert values == {"Swashbuckler": 0, "Tumble": 0, "Blessed": 0, "Ammo (Bow)": 2, "Karma": 1}
    assert (boxes_left(after), after.play.conditions, after.play.bolsters) == (2, ("Soaked",), 1)
    assert tracker(done(refills.end_challenge(after)), "Ammo").value == 2


def test_defeat_is_told_and_damage_stops_there():
    hero = done(play.take_damage(ione(), 2))
    last = play.add_condition(hero, "Drowning")
    assert "Defeated" in last.warning
    assert isinstance(play.take_damage(last.value), Refusal)


@pytest.mark.parametrize(("budget", "xp"), [("half", 6), ("same", 13), (4, 4)])
def test_a_minions_budget_follows_the_owners_awards(budget, xp):
    hero = done(minions.add_minion(ione(), Minion(name="Polly", budget=budget)))
    hero = done(ledger.record(hero, xp=3, reason="The Gull"))
    assert tally(as_heroes(hero)[0]).xp_earned == xp


def test_an_overspent_minion_is_the_owners_problem():
    hero = ione().but(minions=(Minion(name="Polly", stats=Stats(mind=3)),))
    assert errors(problems(hero))[0].message.startswith("Polly: Overspent: 6 XP of 5")


def test_removing_the_trait_keeps_the_minion_and_says_so():
    hero = buy(ione(), "Familiar")
    assert [trait.name for trait in unclaimed(hero)] == ["Familiar"]
    hero = done(minions.add_minion(hero, Minion(name="Polly", granted_by="Familiar")))
    dropped = traits.drop_trait(hero, 3)
    assert dropped.value.minions == hero.minions
    assert "Polly stays" in dropped.warning


def test_a_monster_has_traits_and_no_stats_or_prices():
    troll = buy(Hero(name="Troll", kind="monster"), "Tumble", "Bloodlust", "Acid", "Lair", "Roots")
    assert problems(troll) == () and tally(troll).xp_spent == 0
    assert "no stats" in stats.raise_stat(troll, "brawn").reason


def test_a_diff_tells_the_changes_in_the_games_words():
    old = done(ledger.begin_play(ione()))
    new = done(ledger.record(old, xp=3, reason="Sank the Gull", on=DAY))
    new = buy(done(stats.raise_stat(new, "spirit")), "Bloodlust")
    new = done(items.remove_item(new, 0, "sold", price=2, on=DAY))
    new = done(ledger.set_rules(new, new.rules.but(slots=6))).but(private_notes="A secret")
    assert changes(old, new) == [
        "House rule: Item slots from 5 to 6",
        "Awarded +3 XP on 2026-12-20: Sank the Gull",
        "Ledger on 2026-12-20: Parted with Cutlass: its price stays spent (-1 Treasure)",
        "Ledger on 2026-12-20: Sold Cutlass for 2 Treasure (+2 Treasure)",
        "Raised Spirit from -1 to 0 (1 XP)",
        "Combat traits: bought Bloodlust (3 XP)",
        "Parted with Cutlass (1 Treasure back)",
        "XP left: 3 to 2",
        "Treasure left: 0 to 2",
    ]
