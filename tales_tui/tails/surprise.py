"""A ready-made hero, put together by the ordinary edits."""

from collections.abc import Iterable, Sequence
from random import Random

from tales_tui.core.edits import Done, Outcome, Refusal, edit, value_or
from tales_tui.core.library import Library
from tales_tui.core.text import one_line
from tales_tui.core.typed import quoted
from tales_tui.tails.cards import CARDS, STATS, Card, Kind, Stat, Weapon
from tales_tui.tails.catalogue import fitting, listing, own_cards
from tales_tui.tails.checks import USUAL
from tales_tui.tails.edits.building import step_stat, take_card
from tales_tui.tails.edits.purse import count_purse
from tales_tui.tails.model import Hero
from tales_tui.tails.narrator import narrator_of
from tales_tui.tails.numbers import bonus

_NAMES = "Bramble Clover Pip Hazel Tansy Juniper Nettle Barley Sorrel Wisp Conker Maple"
# We have no rule for a hero's own bonuses or first coins, so these are the builder's.
_OWN_BONUSES = (2, 1, 1, 0, 0, -1)
_GEAR = 3


def _taking(hero: Hero, cards: Iterable[Card]) -> Hero:
    for card in cards:
        hero = value_or(hero, take_card(hero, card))
    return hero


def _within(hero: Hero, order: Sequence[Stat]) -> Hero:
    """Spending the budget, if there is one, and no more. `order` has the best stat first."""
    if (budget := hero.budget) is None:
        return hero
    own = {stat: min(max(hero.stats[stat], budget.lowest), budget.highest) for stat in order}
    while left := budget.total - sum(own.values()):
        step, limit = (1, budget.highest) if left > 0 else (-1, budget.lowest)
        movable = [stat for stat in order[::step] if own[stat] != limit]
        if not movable:
            break
        # A point goes where the whole bonus stays usual, if it can.
        cards = {stat: bonus(hero, stat).total - hero.stats[stat] for stat in movable}
        own[min(movable, key=lambda stat: cards[stat] + own[stat] + step not in USUAL)] += step
    return hero.but(stats=hero.stats.but(**own))


@edit
def surprise(
    name: str, library: Library, rng: Random, themes: Sequence[str] = (), concept: str = ""
) -> Outcome[Hero]:
    if themes:
        return Refusal("Themes belong to Tavern Tales. Leave them out for a Tales & Tails hero.")

    def shelf(kind: Kind) -> list[Card]:
        """A group's own cards are preferred to our homebrew."""
        return own_cards(library, kind) or listing(library, kind)

    concept = one_line(concept)
    fit = {kind: fitting(concept, shelf(kind)) for kind in CARDS}

    def pick(kind: Kind) -> Card:
        return fit[kind][0] if fit[kind] else rng.choice(shelf(kind))

    by_chance = rng.choice(_NAMES.split())
    kinds: tuple[Kind, ...] = ("species", "calling", "armor")
    hero = _taking(Hero(name=name or by_chance), map(pick, kinds))
    # The cards' strengths get the most, so that the hero is good at what the cards suggest.
    order = sorted(rng.sample(STATS, len(STATS)), key=lambda stat: -bonus(hero, stat).total)
    asked_for = next((card for card in fit["weapons"] if isinstance(card, Weapon)), None)
    if asked_for:
        order.sort(key=lambda stat: stat != asked_for.stat)
    for stat, own in zip(order, _OWN_BONUSES, strict=True):
        given = bonus(hero, stat).total
        wanted = min(max(given + own, USUAL[0]), USUAL[-1])
        hero = value_or(hero, step_stat(hero, stat, wanted - given))
    hero = _within(hero.but(budget=narrator_of(library.campaign).budget), order)
    weapons = [card for card in shelf("weapons") if isinstance(card, Weapon)]
    weapon = max(rng.sample(weapons, len(weapons)), key=lambda w: bonus(hero, w.stat).total)
    gear = shelf("gear")
    packed = list(dict.fromkeys([*fit["gear"], *rng.sample(gear, min(len(gear), _GEAR))]))
    hero = _taking(hero, [asked_for or weapon, *packed[:_GEAR]])
    hero = value_or(hero, count_purse(hero, shards=rng.randint(2, 6), drops=rng.randint(0, 9)))
    unmatched = concept and not any(fit.values())
    warning = f"No card fits {quoted(concept)}, so chance chose them." if unmatched else ""
    concept = concept or " ".join(card.name for card in (hero.species, hero.calling) if card)
    return Done(hero.but(concept=concept), f"Made {hero.name}", warning)
