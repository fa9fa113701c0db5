"""A ready-made hero, put together by the ordinary edits."""

from collections.abc import Iterable, Sequence
from random import Random

from tales_tui.core.edits import Done, Outcome, Refusal, edit, value_or
from tales_tui.core.library import Library
from tales_tui.tails.cards import STATS, Card, Kind, Weapon
from tales_tui.tails.catalogue import listing, own_cards
from tales_tui.tails.checks import USUAL
from tales_tui.tails.edits.building import step_stat, take_card
from tales_tui.tails.edits.purse import count_purse
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import bonus

_NAMES = "Bramble Clover Pip Hazel Tansy Juniper Nettle Barley Sorrel Wisp Conker Maple"
# We have no rule for a hero's own bonuses or first coins, so these are the builder's.
_OWN_BONUSES = (2, 1, 1, 0, 0, -1)


def _taking(hero: Hero, cards: Iterable[Card]) -> Hero:
    for card in cards:
        hero = value_or(hero, take_card(hero, card))
    return hero


@edit
def surprise(name: str, library: Library, rng: Random, themes: Sequence[str]) -> Outcome[Hero]:
    if themes:
        return Refusal("Themes belong to Tavern Tales. Leave them out for a Tales & Tails hero.")

    def shelf(kind: Kind) -> list[Card]:
        """A group's own cards are preferred to our homebrew."""
        return own_cards(library, kind) or listing(library, kind)

    by_chance = rng.choice(_NAMES.split())
    kinds: tuple[Kind, ...] = ("species", "calling", "armor")
    hero = _taking(Hero(name=name or by_chance), [rng.choice(shelf(kind)) for kind in kinds])
    # The cards' strengths get the most, so that the hero is good at what the cards suggest.
    order = sorted(rng.sample(STATS, len(STATS)), key=lambda stat: -bonus(hero, stat).total)
    for stat, own in zip(order, _OWN_BONUSES, strict=True):
        given = bonus(hero, stat).total
        wanted = min(max(given + own, USUAL[0]), USUAL[-1])
        hero = value_or(hero, step_stat(hero, stat, wanted - given))
    weapons = [card for card in shelf("weapons") if isinstance(card, Weapon)]
    weapon = max(rng.sample(weapons, len(weapons)), key=lambda w: bonus(hero, w.stat).total)
    gear = shelf("gear")
    hero = _taking(hero, [weapon, *rng.sample(gear, min(len(gear), 3))])
    hero = value_or(hero, count_purse(hero, shards=rng.randint(2, 6), drops=rng.randint(0, 9)))
    concept = " ".join(card.name for card in (hero.species, hero.calling) if card)
    return Done(hero.but(concept=concept), f"Made {hero.name}")
