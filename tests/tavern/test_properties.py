"""What must hold for any sequence of edits."""

import re
from pathlib import Path
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tales_tui.core.edits import Done, Refusal, errors
from tales_tui.core.history import History
from tales_tui.storage.encoding import encode
from tales_tui.storage.reading import decode_sheet
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.changes import changes
from tales_tui.tavern.checks import problems
from tales_tui.tavern.edits import items, ledger, stats, traits
from tales_tui.tavern.model import STATS, Hero, Item
from tales_tui.tavern.offers import pricer
from tales_tui.tavern.prices import Price, quote, tally
from tales_tui.tavern.statement import charges, opening
from tests.support.heroes import AWKWARD, buy, done, random_edit, rich, wander, wanderer

seeds = st.integers(0, 10**9)


def price_from_scratch(hero):
    """XP and Treasure left, counted one purchase at a time and with no shared code."""
    xp = hero.rules.starting_xp + sum(entry.xp for entry in hero.ledger)
    treasure = hero.rules.starting_treasure + sum(entry.treasure for entry in hero.ledger)
    for stat in STATS:
        value = hero.stats[stat]
        xp -= sum(range(value + 1)) if value > 0 else -sum(range(-value + 1))

    def climb(owned):
        bought = [t.category for t in owned for _ in range((not t.free) + len(t.upgrades))]
        return sum(bought[: n + 1].count(category) for n, category in enumerate(bought))

    treasure -= sum(item.value + climb(item.traits) for item in hero.items)
    return xp - climb(hero.traits), treasure - climb(hero.body)


@given(seeds)
def test_balances_agree_with_a_count_from_scratch_and_with_the_statement(seed):
    hero = wanderer(seed, 60)
    left = tally(hero).xp_left, tally(hero).treasure_left
    if not any(trait.effects.body_traits for trait in hero.traits):
        assert price_from_scratch(hero) == left
    lines = [opening(hero), *hero.ledger, *charges(hero)]
    assert (sum(line.xp for line in lines), sum(line.treasure for line in lines)) == left


@given(seeds)
def test_any_sequence_of_edits_survives_saving_and_loading(seed):
    hero = wanderer(seed, 60, texts=AWKWARD)
    assert decode_sheet(encode(hero), Path("x.toml")) == hero


@given(st.text(max_size=60))
def test_any_text_survives_saving_and_loading(text):
    hero = Hero(name="N", concept=text, notes=text, items=(Item(name="I", notes=text),))
    assert decode_sheet(encode(hero), Path("x.toml")) == hero
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", hero.concept + hero.notes)


@given(seeds)
def test_undo_restores_the_identical_character_and_its_warnings(seed):
    history, before = History(Hero(name="Wanderer")), []
    for hero, outcome in wander(seed):
        if isinstance(outcome, Done):
            before.append((encode(hero), problems(hero)))
            history.record(outcome.value, outcome.label)
    last = history.present
    for expected in reversed(before):
        assert history.undo()
        assert (encode(history.present), problems(history.present)) == expected
    assert history.undo() is None
    while history.redo():
        pass
    assert history.present is last


@given(seeds)
def test_the_price_in_an_edits_label_is_the_change_in_balance(seed):
    for hero, outcome in wander(seed, 60, ledger_edits=True):
        if isinstance(outcome, Done) and not re.match(r"[-+]\d|House", outcome.label):
            price = Price.between(hero, outcome.value)
            stated = re.search(r" \((\d+ (XP|Treasure)[^()]*)\)$", outcome.label)
            assert (stated[1] if stated else "free") == str(price)


@given(seeds)
def test_the_price_beside_a_catalogue_trait_is_what_it_charges(seed):
    hero, rng = wanderer(seed), Random(seed)
    holder = rng.choice(hero.holders())
    for offer in map(pricer(hero, holder), rng.sample(list(catalogue().listing(holder)), 8)):
        outcome = traits.take_trait(hero, offer.trait, holder, choice="a new choice")
        if isinstance(outcome, Done):
            assert offer.available and offer.tag == str(Price.between(hero, outcome.value))
        elif offer.available:
            assert "slot" in outcome.reason


@given(seeds)
def test_no_cycle_of_edits_mints_points_without_saying_so_in_the_ledger(seed):
    """Whenever a walk comes back to the same build, any gain is in the ledger to the point."""
    seen = {}
    for hero, _ in wander(seed, 120):
        sheet = hero.rules, hero.stats, hero.traits, hero.items, hero.body
        sums = tally(hero)
        unexplained = (
            sums.xp_left - sum(entry.xp for entry in hero.ledger),
            sums.treasure_left - sum(entry.treasure for entry in hero.ledger),
        )
        assert seen.setdefault(sheet, unexplained) == unexplained
        assert all(entry.reason for entry in hero.ledger)


@given(seeds)
def test_in_play_only_a_sale_or_an_agreed_refund_raises_a_balance(seed):
    hero, rng = rich(phase="play"), Random(seed)
    for _ in range(60):
        outcome = random_edit(hero, rng, ledger_edits=False)
        if isinstance(outcome, Done):
            price, added = quote(hero, outcome), outcome.value.ledger[len(hero.ledger) :]
            assert len(added) == 1 or not price
            if min(price.xp, price.treasure) < 0:
                assert added[0].kind in ("sold", "retrained")
            hero = outcome.value


@given(seeds)
def test_each_rule_fires_in_its_own_phase(seed):
    hero = wanderer(seed)
    building, playing = hero.but(phase="building"), hero.but(phase="play")
    for stat in STATS:
        assert isinstance(stats.lower_stat(playing, stat), Refusal)
        assert isinstance(stats.lower_stat(building, stat), Done) == (hero.stats[stat] > -2)
        assert quote(playing, stats.raise_stat(playing, stat)) == quote(
            building, stats.raise_stat(building, stat)
        )
    assert isinstance(items.add_item(building, Item(name="Ring", slots=0), found=True), Refusal)
    assert isinstance(items.take_kit(playing), Refusal)
    assert isinstance(ledger.begin_play(building), Done) == (not errors(problems(building)))


@given(seeds)
def test_an_accepted_edit_never_breaks_a_legal_sheet_without_a_warning(seed):
    for hero, outcome in wander(seed, 60):
        if isinstance(outcome, Done) and not errors(problems(hero)):
            assert not errors(problems(outcome.value)) or "no longer fits" in outcome.warning


PURCHASES = [
    *[lambda hero, stat=stat: done(stats.raise_stat(hero, stat)) for stat in ("brawn", "mind")] * 2,
    lambda hero: done(stats.lower_stat(hero, "spirit")),
    *(
        lambda hero, name=name: buy(hero, name)
        for name in ("Tumble", "Bloodlust", "Strong Back", "Tooth and Nail", "Pride")
    ),
    *(
        lambda hero, name=name, holder=holder: buy(hero, name, on=holder)
        for holder in (0, "body")
        for name in ("Melee", "Reach", "Defensive", "Defensive", "Glowing", "Floats", "Flashy")
    ),
]


@given(st.permutations(PURCHASES))
def test_any_order_of_the_same_purchases_costs_the_same(order):
    def bought(purchases):
        hero = rich(items=(Item(name="Staff"),))
        for purchase in purchases:
            hero = purchase(hero)
        return tally(hero)

    assert bought(order) == bought(PURCHASES)


@given(seeds)
def test_a_diff_never_misses_an_edit_that_moved_a_balance(seed):
    for hero, outcome in wander(seed):
        assert changes(hero, hero) == []
        if isinstance(outcome, Done) and Price.between(hero, outcome.value):
            assert len(changes(hero, outcome.value)) >= 2
