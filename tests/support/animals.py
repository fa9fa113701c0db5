"""Tales & Tails heroes for tests."""

from random import Random

from tales_tui.core.edits import describe, edit, value_or
from tales_tui.tails.cards import (
    CARDS,
    STATS,
    Ability,
    Armor,
    Bonuses,
    Calling,
    Gear,
    Species,
    Weapon,
)
from tales_tui.tails.catalogue import starter_pack
from tales_tui.tails.coins import Purse
from tales_tui.tails.conditions import EFFECTS
from tales_tui.tails.edits import building, conditions, levels, play, purse
from tales_tui.tails.levels import Gain
from tales_tui.tails.model import Hero, Stats
from tests.support.heroes import DAY


def moss():
    """The turtle of the worked cases: Dodge 7, Mettle 7, HP 12."""
    return Hero(
        name="Moss",
        player="Robin",
        private_notes="Is afraid of geese.",
        stats=Stats(swift=-1, brave=1, warm=2),
        species=Species(
            name="Turtle",
            natural_mettle=2,
            bonuses=Bonuses(brave=1),
            trickles=(Ability(name="Shell", text="Hide in it until the trouble has passed."),),
        ),
        calling=Calling(
            name="Guardian",
            bonuses=Bonuses(might=1),
            gifts=(Ability(name="Step In", text="Take a hit that was meant for a friend."),),
        ),
        armor=Armor(name="Bark plate", dodge=-2, mettle=3),
        weapons=(Weapon(name="Staff", attack_bonus=2, damage="1d6"),),
        gear=(Gear(name="Honey cake", count=3),),
        purse=Purse(shards=4, drops=7),
    )


def _gain(hero, rng, texts):
    return Gain(
        level=hero.level + rng.randint(0, 1),
        name=rng.choice((None, *texts[:3])),
        text=rng.choice(("", *texts)),
        hp=rng.randint(-1, 2),
        bonuses={rng.choice(STATS): rng.randint(0, 1)},
    )


def random_edit(hero, rng, texts):
    """Try one edit of any kind, sensible or not, and return its outcome."""
    text, kind, small = rng.choice(texts), rng.choice(list(CARDS)), rng.randint(-2, 3)
    card = rng.choice(starter_pack().cards(kind))
    coins = {coin: rng.randint(-9, 12) * rng.randint(0, 1) for coin in ("gems", "shards", "drops")}
    edits = [
        *[lambda: building.step_stat(hero, rng.choice(STATS), rng.choice((1, -1)))] * 2,
        *[lambda: building.take_card(hero, card)] * 2,
        *[lambda: building.take_card(hero, card.but(name=text, homebrew=False))] * 2,
        *[lambda: purse.record(hero, reason=text, on=DAY, **coins)] * 2,
        lambda: purse.trade_up(hero),
        *[lambda: play.take_hit(hero, rng, damage="3d8")] * 2,
        *[lambda: play.bounce_back(hero, rng, dc=15)] * 2,
        lambda: play.heal(hero, rng, amount="1d4"),
        lambda: play.step_specks(hero, rng.choice((1, 1, -1))),
        lambda: play.friend_helps(hero),
        lambda: conditions.gain_condition(hero, rng.choice(("Blinded", "frozen"))),
        lambda: conditions.gain_condition(hero, text, rng.choice([*EFFECTS]), rng.choice(texts)),
        lambda: conditions.shed_condition(hero, 0),
        lambda: edit(lambda: levels.add_gain(hero, _gain(hero, rng, texts)))(),
        lambda: levels.remove_gain(hero, 0),
        lambda: describe(hero, concept=text, notes="\n".join(rng.choices(texts, k=2))),
    ]
    if hero.cards(kind):
        edits.append(lambda: building.remove_card(hero, kind, 0))
    if hero.gear:
        edits.append(lambda: building.count_gear(hero, 0, small))
    if origin := rng.choice((hero.species, hero.calling)):
        wording = {"name": text, "text": rng.choice(texts)}
        edits.append(lambda: building.write_ability(hero, origin, None, **wording))
    if hero.ledger:
        index = rng.randrange(len(hero.ledger))
        edits.append(lambda: purse.correct_entry(hero, index, drops=small))
        edits.append(lambda: purse.strike_entry(hero, index))
    return rng.choice(edits)()


def wander(seed, steps=40, texts=("Rope", "Old coat", "Lantern")):
    """The hero after each edit of a random walk."""
    rng, hero = Random(seed), Hero(name="Wanderer")
    for _ in range(steps):
        outcome = random_edit(hero, rng, texts)
        hero = value_or(hero, outcome)
        yield hero


def wanderer(seed, steps=40, **options):
    return list(wander(seed, steps, **options))[-1]
