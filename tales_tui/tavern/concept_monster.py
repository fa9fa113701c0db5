"""A monster made by chance, or around a concept, with half of its XP in traits."""

import re
from collections.abc import Sequence
from random import Random

from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.text import listed, one_line, shortened
from tales_tui.core.typed import one_of, quoted
from tales_tui.tavern.catalogue import Listing
from tales_tui.tavern.concept import choice_for
from tales_tui.tavern.edits.traits import take_trait
from tales_tui.tavern.model import Hero
from tales_tui.tavern.monsters import left_for_traits
from tales_tui.tavern.prices import rungs
from tales_tui.tavern.traits import Trait

_LOOKS = "Ashen Barrow Bog Cinder Dread Fen Gloom Hollow Mire Rime Thorn Wailing"
_KINDS = "Beast Brute Creeper Fiend Horror Lurker Prowler Stalker Terror Wretch"
_CLOSE = 12  # how many hits still fit better than the traits that resemble the best
_HEART = 2  # how many of those are taken in their order, before chance has a say


def _usable(trait: Trait) -> bool:
    """A monster has no minions, items or ledger for a trait to work on."""
    effects = trait.effects
    minions = effects.minion or effects.most_minions or effects.clause or effects.training
    prices = effects.full_refund or (effects.buys_at, effects.sells_at) != (100, 100)
    return not (minions or prices or effects.slots or effects.body_traits or effects.shares_xp)


def _name_for(concept: str, rng: Random) -> str:
    """'a frost giant who hurls ice' is a Frost Giant."""
    head = re.split(r"(?i)[,;:.(]| (?:who|that|which|with|from|in) ", concept)[0]
    words = re.sub(r"(?i)^(?:an?|the) ", "", head).split()
    if 0 < len(words) <= 4 and any(map(str.isalpha, head)):
        return shortened(" ".join(word[0].upper() + word[1:] for word in words), 120)
    return f"{rng.choice(_LOOKS.split())} {rng.choice(_KINDS.split())}"


def _spend(monster: Hero, wanted: Sequence[Trait], concept: str, rng: Random) -> Hero:
    for trait in wanted:
        choice = choice_for(concept, trait) or (rng.choice(trait.choices) if trait.choices else "")
        affordable = rungs(monster.traits)[trait.category] < left_for_traits(monster)
        if affordable and (choice or not trait.asks or trait is wanted[0]):
            done = take_trait(monster, trait, choice=choice)
            monster = done.value if isinstance(done, Done) else monster
    return monster


@edit
def build_monster(
    blank: Hero, named: bool, listing: Listing, rng: Random, themes: Sequence[str], concept: str
) -> Outcome[Hero]:
    """Bans are for heroes, so they play no part."""
    chosen, concept = [one_of(theme, listing.themes) for theme in themes], one_line(concept)

    def allowed(trait: Trait) -> bool:
        return _usable(trait) and (not chosen or trait.theme in chosen)

    def shuffled(traits: Sequence[Trait]) -> list[Trait]:
        return rng.sample(traits, len(traits))

    warnings = []
    fits = listing.search_among(concept, allowed)[:_CLOSE] if concept else []
    if fits:
        close = sorted(fits[_HEART:], key=lambda trait: fits.index(trait) + rng.uniform(0, 6))
        wanted = [*fits[:_HEART], *close, *listing.like(fits[0])]
        homes = chosen or [*dict.fromkeys(trait.theme for trait in fits[:3])]
    else:
        warnings += [f"No trait fits {quoted(concept)}, so chance chose them."] if concept else []
        roomy = [theme for theme in listing.themes if len(listing.search(theme=theme)) > 5]
        wanted, homes = [], chosen or rng.sample(roomy, 1)
    kin = shuffled([trait for theme in homes for trait in listing.search(theme=theme)])
    kin.sort(key=lambda trait: trait.category != "combat")
    wanted = [trait for trait in dict.fromkeys([*wanted, *kin]) if allowed(trait)]
    if not wanted:
        return Refusal(f"No trait in {listed(homes)} suits a monster. Choose another theme.")
    # Whatever else it does, it can fight.
    fighting = [trait for trait in wanted if trait.category == "combat" and not trait.asks][:1]
    monster = _spend(blank, [*dict.fromkeys([wanted[0], *fighting, *wanted])], concept, rng)
    if (left := left_for_traits(monster)) > max(rungs(monster.traits).values(), default=0):
        warnings.append(f"{left} of the XP for its traits could not be spent on this.")
    name = blank.name if named else _name_for(concept, rng)
    monster = monster.but(name=name, concept=concept or f"Drawn from {listed(homes)}")
    return Done(monster, f"Made {monster.name}", " ".join(warnings))
