"""A legal, playable hero made by chance, through the ordinary edits."""

from collections.abc import Sequence
from random import Random

from tales_tui.core.edits import Done, Outcome, Refusal, edit, value_or
from tales_tui.core.text import listed, one_line
from tales_tui.core.typed import Mistyped, one_of, quoted
from tales_tui.tavern.catalogue import Catalogue
from tales_tui.tavern.edits.stats import lower_stat, raise_stat
from tales_tui.tavern.edits.traits import take_trait
from tales_tui.tavern.model import STATS, Hero, Stat
from tales_tui.tavern.outfit import equip
from tales_tui.tavern.prices import tally
from tales_tui.tavern.rules import Rules
from tales_tui.tavern.traits import CATEGORIES, Trait

_FIRST_NAMES = (
    "Aldous Brannoch Cressida Dunstan Edda Fenwick Gisela Hob Isaude Jory Kestrel Lowri Maelis "
    "Nym Osric Perpetua Quill Rhoswen Sefa Tamsin Ulric Vesna Wystan Yara Zoltan"
)
_LAST_NAMES = (
    "Ashdown Blackthorn Cinderby Deepwell Emberly Fairweather Greycloak Hollowell Ironside "
    "Larkspur Marrow Nettlebed Oakhart Pennywhistle Rook Saltmarsh Thistlewood Underhill Wick"
)
_SUBJECTS = ("old legends", "ships and tides", "herbs", "city streets", "ancient ruins", "horses")
_ATTEMPTS = 30


def _made_up_name(rng: Random) -> str:
    return f"{rng.choice(_FIRST_NAMES.split())} {rng.choice(_LAST_NAMES.split())}"


def _take(hero: Hero, trait: Trait, rng: Random) -> Outcome[Hero]:
    options = trait.choices or (_SUBJECTS if trait.asks == "Subject" else ("",))
    return take_trait(hero, trait, choice=rng.choice(options))


def _ready_to_play(trait: Trait) -> bool:
    """Whether the trait needs no decision that only the player can make."""
    decided = not trait.asks or bool(trait.choices) or trait.asks == "Subject"
    decided = decided and all(question.shared for question in trait.questions)
    return decided and not trait.effects.minion and not trait.effects.body_traits


def _spend_xp(hero: Hero, pools: list[list[Trait]], rng: Random) -> Hero:
    """Two traits, a best stat and perhaps a weak one; then whatever can be afforded."""
    best, second, *rest = rng.sample(STATS, len(STATS))
    if rng.random() < 0.7 or tally(hero).xp_left < 4:
        hero = value_or(hero, lower_stat(hero, rest[-1]))
    pools = [sorted(rng.sample(pool, len(pool)), key=_ready_to_play) for pool in pools]
    for turn in range(max(len(pools), 2)):
        if pool := pools[turn % len(pools)]:
            hero = value_or(hero, _take(hero, pool.pop(), rng))
    for stat in (best, best, second):
        hero = value_or(hero, raise_stat(hero, stat))
    offered = [trait for pool in pools for trait in pool if _ready_to_play(trait)]
    rng.shuffle(offered)
    shelves = [[trait for trait in offered if trait.category == c] for c in CATEGORIES]
    wants: list[Stat | list[Trait]] = [best, second, rest[0], *shelves]
    while wants:
        want = rng.choice(wants)
        if isinstance(want, str):
            outcome = raise_stat(hero, want)
        else:
            outcome = _take(hero, want.pop(), rng) if want else Refusal("")
        if isinstance(outcome, Done):
            hero = outcome.value
        else:
            wants.remove(want)
    return hero


@edit
def surprise(
    name: str,
    rules: Rules,
    catalogue: Catalogue,
    rng: Random,
    themes: Sequence[str] = (),
    concept: str = "",
) -> Outcome[Hero]:
    """With both `themes` and a `concept`, the concept picks among those themes' traits."""
    allowed = {
        theme: [trait for trait in catalogue.traits.search(theme=theme) if not rules.bans(trait)]
        for theme in catalogue.traits.themes
    }
    try:
        chosen = list(dict.fromkeys(one_of(theme, allowed) for theme in themes))
    except Mistyped as error:
        return Refusal(f"No such theme: {error}")
    if banned := [theme for theme in chosen if not allowed[theme]]:
        return Refusal(f"The campaign bans {listed(banned)}. Choose another theme.")
    warnings = []
    if concept := one_line(concept):
        from tales_tui.tavern.concept_hero import build_around  # it loads the search engine

        blank = Hero(name=name or "?", rules=rules, concept=concept)
        if built := build_around(blank, catalogue, rng, chosen):
            hero = built.value.but(name=name or _made_up_name(rng))
            return Done(hero, f"Made {hero.name}", built.warning)
        warnings.append(f"No trait on offer fits {quoted(concept)}, so chance chose them.")
    roomy = [theme for theme, traits in allowed.items() if len(traits) > 5]
    chosen = chosen or rng.sample(roomy, min(rng.choice((1, 2)), len(roomy)))
    if not chosen:
        return Refusal("The campaign leaves too few traits to choose from. Build by hand.")
    made_up = _made_up_name(rng)  # drawn even for a named hero, so that a name changes no build
    concept = concept or f"Drawn to {listed(chosen)}"
    hero = blank = Hero(name=name or made_up, rules=rules, concept=concept)
    for _ in range(_ATTEMPTS):
        attempt = _spend_xp(blank, [allowed[theme] for theme in chosen], rng)
        hero = min(attempt, hero, key=lambda h: (len(h.traits) < 2, tally(h).xp_left))
        if len(hero.traits) >= 2 and tally(hero).xp_left <= 1:
            break
    if (left := tally(hero).xp_left) > 1:
        warnings.append(f"{left} XP could not be spent on these themes.")
    return Done(equip(hero, catalogue, rng), f"Made {hero.name}", " ".join(warnings))
