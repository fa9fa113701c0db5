"""A whole legal hero built around a concept, through the ordinary edits."""

from collections.abc import Iterator, Sequence
from random import Random

from tales_tui.core.edits import Done, Outcome, value_or
from tales_tui.core.text import listed
from tales_tui.tavern.catalogue import Catalogue
from tales_tui.tavern.choices import named_choices
from tales_tui.tavern.concept import choice_for, stats_for, weapon_for
from tales_tui.tavern.edits.stats import lower_stat, raise_stat
from tales_tui.tavern.edits.traits import take_trait
from tales_tui.tavern.model import STATS, Hero, Stat
from tales_tui.tavern.outfit import equip
from tales_tui.tavern.prices import tally
from tales_tui.tavern.traits import Trait

_HEART = 3  # how many of the best fits are taken before anything else
_CLOSE = 12  # how many hits still fit better than the traits that resemble the best
_STRAY = 5  # how many places a later hit loses by being from yet another theme


def build_around(
    blank: Hero, catalogue: Catalogue, rng: Random, themes: Sequence[str]
) -> Done[Hero] | None:
    """None, if no trait fits the hero's concept."""

    def allowed(trait: Trait) -> bool:
        return (not themes or trait.theme in themes) and not blank.rules.bans(trait)

    listing = catalogue.traits
    fits = listing.search_among(blank.concept, allowed)[:_CLOSE]
    if not fits:
        return None
    # Both spellings, since the catalogue may "mend" a word that only the cues know.
    concept = f"{blank.concept} {listing.index.corrected(blank.concept)}"
    stats = list(dict.fromkeys([*stats_for(concept, fits[:5]), *rng.sample(STATS, len(STATS))]))
    # Only the very best fit is worth leaving the player with a question to answer.
    answerable = listing.search_among(blank.concept, lambda t: allowed(t) and _answered(concept, t))
    heart = list(dict.fromkeys([fits[0], *answerable]))[:_HEART]
    home = {trait.theme for trait in heart}
    # Chance only reorders the close fits, so that seeds differ and the hero still suits.
    close = sorted(
        fits, key=lambda t: fits.index(t) + rng.uniform(0, 10) + (0 if t.theme in home else _STRAY)
    )
    kin = [*listing.like(fits[0]), *listing.search(theme=fits[0].theme)]
    extras = [t for t in dict.fromkeys([*close, *kin]) if allowed(t) and t not in heart]
    hero = _spend_xp(blank, concept, heart, extras, stats, rng)
    best = max(stats, key=hero.stats.__getitem__)
    hero = equip(hero, catalogue, rng, best, weapon_for(concept))
    return Done(hero, "Built", " ".join(_loose_ends(hero)))


def _spend_xp(
    hero: Hero,
    concept: str,
    heart: list[Trait],
    extras: list[Trait],
    stats: list[Stat],
    rng: Random,
) -> Hero:
    def take(trait: Trait) -> Outcome[Hero]:
        choice = choice_for(concept, trait) or (rng.choice(trait.choices) if trait.choices else "")
        return take_trait(hero, trait, choice=choice)

    best, second, third, worst = stats
    hero = value_or(hero, lower_stat(hero, worst))
    for trait in heart:
        hero = value_or(hero, take(trait))
    offered = (trait for trait in extras if _decided(concept, trait))
    while len(hero.traits) < 2 and (extra := next(offered, None)):
        hero = value_or(hero, take(extra))
    for stat in (best, best, second):
        hero = value_or(hero, raise_stat(hero, stat))
    # One more trait and one more point in turn, until neither can be afforded.
    before = None
    while hero != before:
        before = hero
        bought = next((done for done in map(take, offered) if isinstance(done, Done)), None)
        hero = bought.value if bought else hero
        lesser = [stat for stat in (second, third) if hero.stats[stat] < hero.stats[best] - 1]
        raises = (raise_stat(hero, stat) for stat in (best, *lesser))
        hero = next((done.value for done in raises if isinstance(done, Done)), hero)
    return hero


def _answered(concept: str, trait: Trait) -> bool:
    return not trait.asks or bool(trait.choices or choice_for(concept, trait))


def _decided(concept: str, trait: Trait) -> bool:
    """Whether the trait would leave the player nothing to settle."""
    return _answered(concept, trait) and not (trait.effects.minion or trait.effects.body_traits)


def _loose_ends(hero: Hero) -> Iterator[str]:
    if (left := tally(hero).xp_left) > 1:
        yield f"{left} XP could not be spent on this concept."
    yours = []
    for trait in hero.traits:
        if trait.asks and not trait.choice:
            yours.append(f"the {trait.asks.lower()} for {trait.name}")
        if trait.effects.minion:
            yours.append(f"the minion from {trait.name}")
        if trait.effects.body_traits:
            yours.append(f"the body traits from {trait.name}")
    yours += [choice.title for choice in named_choices(hero) if not choice.text]
    if yours:
        yield f"Yours to choose: {listed(yours)}."
