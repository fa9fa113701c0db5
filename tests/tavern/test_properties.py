"""What must hold for any text, and for any order of purchases."""

import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from tales_tui.storage.encoding import encode
from tales_tui.storage.reading import decode_sheet
from tales_tui.tavern.edits import stats
from tales_tui.tavern.model import Hero, Item
from tales_tui.tavern.prices import tally
from tests.support.heroes import buy, done, rich


@given(st.text(max_size=60))
def test_any_text_survives_saving_and_loading(text):
    hero = Hero(name="N", concept=text, notes=text, items=(Item(name="I", notes=text),))
    assert decode_sheet(encode(hero), Path("x.toml")) == hero
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", hero.concept + hero.notes)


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
