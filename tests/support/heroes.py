"""Tavern Tales heroes for tests: worked ones, awkward ones and ones made by random edits."""

from datetime import date, timedelta
from random import Random

from tales_tui.core.edits import Done, describe, value_or
from tales_tui.core.model import in_first_format
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.edits import items, ledger, minions, play, refills, stats, traits
from tales_tui.tavern.edits import trackers as marks
from tales_tui.tavern.model import STATS, Entry, Extra, Hero, Item, Minion, Stats
from tales_tui.tavern.prices import holder_price
from tales_tui.tavern.rules import Rules
from tales_tui.tavern.trackers import trackers
from tales_tui.tavern.traits import ITEM_CATEGORIES, OwnedTrait, Trait

DAY = date(2026, 12, 20)
AWKWARD = (
    "Axe [/]",
    "Axe [cursed]",
    "[b]bold[/b] [/",
    "<script>alert(1)</script> &amp;",
    "#panic() $x$ @y",
    "a | b * c _d_ `e` \\",
    "\x1b[31mred\x1b]0;title\x07",
    "\"quoted\" '''",
    "Ἰόνη Иона 伊欧妮 🦊",
)
WITH_EFFECTS = ("Strong Back", "Tooth and Nail", "Armor Plating", "Tumble", "Companion", "Karma")
WITH_TRACKERS = ("Drain Soul", "Every Scar a Lesson", "Roots", "Smite", "Healing Potion", "Rage")


def done(outcome):
    assert isinstance(outcome, Done), outcome.reason
    return outcome.value


def listed(name):
    return catalogue().traits.find(name) or catalogue().item_traits.find(name)


def owned(name, choice="", **state):
    return OwnedTrait.of(listed(name), choice).but(**state)


def as_released(name, choice="", **state):
    """The copy that format 1 made."""
    return in_first_format(owned(name, choice)).but(**state)


def buy(hero, *names, on="self", **options):
    for name in names:
        hero = done(traits.take_trait(hero, listed(name), on, **options))
    return hero


def rich(**fields):
    """A hero who can afford anything."""
    return Hero(name="Croesus", rules=Rules(starting_xp=200, starting_treasure=200), **fields)


def ione():
    return Hero(
        name="Captain Ione",
        player="Sam",
        concept="A sea captain without a ship",
        notes="Owes the harbour master a favour.",
        private_notes="Sank the Gull on purpose.",
        stats=Stats(finesse=2, mind=1, spirit=-1),
        traits=(owned("Swashbuckler"), owned("Tumble"), as_released("Honeyed Words")),
        items=(
            Item(name="Cutlass", traits=(owned("Melee", "Light"),)),
            Item(name="Shark-skin coat", traits=(owned("Defensive"),)),
            Item(name="Sailing gear"),
        ),
    )


def veteran(trait_count=100, item_count=50, entries=2000):
    plain = [trait for trait in catalogue().traits if not trait.asks and not trait.effects.minion]
    gear = (owned("Melee", "Heavy"), owned("Glowing"))
    return Hero(
        name="Old Bram",
        phase="play",
        rules=Rules(slots=item_count),
        stats=Stats(brawn=2, finesse=1),
        traits=tuple(OwnedTrait.of(trait) for trait in plain[:trait_count]),
        items=tuple(Item(name=f"Trophy {n + 1}", traits=gear) for n in range(item_count)),
        ledger=tuple(
            Entry(date=DAY - timedelta(entries - n), xp=4, treasure=1, reason=f"Adventure {n + 1}")
            for n in range(entries)
        ),
    )


def random_edit(hero, rng, texts=("Rope", "Old coat", "Lantern"), ledger_edits=True):
    """Try one edit of any kind, sensible or not, and return its outcome."""
    text, stat, small = rng.choice(texts), rng.choice(STATS), rng.randint(0, 3)
    holder = rng.choice(hero.holders())
    trait = rng.choice(
        [
            rng.choice(list(catalogue().listing(holder))),
            listed(rng.choice(WITH_EFFECTS + WITH_TRACKERS))
            if holder == "self"
            else listed("Defensive"),
            Trait(name=text, category=rng.choice(ITEM_CATEGORIES), summary=rng.choice(texts)),
        ]
    )
    choice = rng.choice(trait.choices or texts) if trait.asks else ""
    found, free = rng.random() < 0.2, rng.random() < 0.1
    item = Item(name=text, slots=rng.randint(0, 2), value=small // 2, clothes=free, magic=found)
    edits = [
        *[lambda: stats.raise_stat(hero, stat, on=DAY)] * 2,
        lambda: stats.lower_stat(hero, stat),
        lambda: stats.retrain_stat(hero, stat, small, on=DAY),
        *[lambda: traits.take_trait(hero, trait, holder, choice=choice, free=free, found=found)]
        * 5,
        *[lambda: items.add_item(hero, item, found=found, on=DAY)] * 2,
        lambda: play.take_damage(hero),
        lambda: play.add_condition(hero, text),
        lambda: play.gain_bolster(hero, rng.choice(("", text))),
        lambda: marks.add_extra(hero, Extra(name=text, kind="defense", most=small)),
        lambda: refills.end_challenge(hero),
        lambda: describe(hero, concept=text, notes="\n".join(rng.choices(texts, k=2))),
        lambda: minions.add_minion(hero, Minion(name=text, budget=rng.choice(("half", small)))),
    ]
    if ledger_edits:
        edits += [
            *[lambda: ledger.record(hero, xp=small * 2, treasure=small - 1, reason=text, on=DAY)]
            * 3,
            lambda: ledger.begin_play(hero, on=DAY),
            lambda: ledger.back_to_building(hero, on=DAY),
            lambda: ledger.set_rules(hero, hero.rules.but(slots=5 + small), on=DAY),
        ]
    if held := hero.traits_on(holder):
        index = rng.randrange(len(held))
        edits += [lambda: traits.drop_trait(hero, index, holder, refund=small // 2, on=DAY)] * 2
    if hero.traits:
        edits.append(lambda: traits.upgrade_trait(hero, rng.randrange(len(hero.traits)), text))
    if isinstance(holder, int):
        how, price = rng.choice(("lost", "sold")), min(small, holder_price(hero, holder))
        edits += [
            lambda: items.remove_item(hero, holder, how, price=price, on=DAY),
            lambda: items.change_item(hero, holder, value=small, notes=text, on=DAY),
        ]
    if trackers(hero):
        tracker = rng.choice(trackers(hero))
        if tracker.kind == "switch":
            edits.append(lambda: marks.switch(hero, tracker, small % 2))
        elif tracker.kind == "list" and small:
            edits.append(lambda: marks.add_name(hero, tracker, text))
        else:
            edits.append(lambda: marks.step_tracker(hero, tracker, small // 2 or -1))
    return rng.choice(edits)()


def wander(seed, steps=40, **options):
    """Each accepted or refused edit of a random walk, with the hero that it was tried on."""
    rng, hero = Random(seed), Hero(name="Wanderer")
    for _ in range(steps):
        outcome = random_edit(hero, rng, **options)
        yield hero, outcome
        hero = value_or(hero, outcome)


def wanderer(seed, steps=40, **options):
    """The hero at the end of a random walk."""
    *_, (hero, outcome) = wander(seed, steps, **options)
    return value_or(hero, outcome)
