"""What is still to do before a hero is ready to play."""

from collections.abc import Iterator, Sequence

from tales_tui.core.guidance import ToDo, concept_line, needed
from tales_tui.core.offers import Link, Offer
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import fold
from tales_tui.tavern.choices import named_choices
from tales_tui.tavern.minions import as_heroes, unclaimed
from tales_tui.tavern.model import KIT, STATS, Hero, Holder
from tales_tui.tavern.offers import holder_args
from tales_tui.tavern.prices import tally

_GEAR = Link("tab", "items", then=[Link("role", "gear")])


def to_do(hero: Hero, suggested: Sequence[str] = ()) -> list[ToDo]:
    """In play, only the open choices. `suggested` names the traits that fit the concept."""
    if hero.kind == "monster":
        return []
    open_choices = [*_choices(hero)]
    if hero.phase == "play":
        return open_choices
    lines = [*_xp(hero, suggested), *open_choices, *_gear(hero), *_minions(hero)]
    if hero.kind == "minion":
        return lines
    if len(needed(lines)) == len(open_choices):  # those can wait for the GM
        why = "From then on nothing is refunded by accident. You can go back to building."
        lines.append(
            ToDo("Begin play, once your GM agrees", Offer("begin-play"), why, needed=False)
        )
    return [concept_line(hero), *lines]


def _xp(hero: Hero, suggested: Sequence[str]) -> Iterator[ToDo]:
    left, traits = tally(hero).xp_left, Link("tab", "traits", then=[Link("list", 1)])
    why = "Stats and traits share your XP. Most heroes take two traits or more. XP can be kept."
    if left > 0:
        what = (
            f"Traits that fit it: {', '.join(suggested)}" if suggested else "Traits or stats to buy"
        )
        yield ToDo(what, traits, why, f"{left} XP left")
    elif hero.kind == "hero" and len(hero.traits) < 2:
        yield ToDo("A second trait: most heroes take two", traits, why, needed=False)
    if left > 0 and hero.kind == "hero" and not any(hero.stats[stat] for stat in STATS):
        why = "Every roll adds a stat, so raise the one that suits how your hero acts."
        yield ToDo("A stat to be good at", Link("list", 0), why, needed=False)


def _choices(hero: Hero) -> Iterator[ToDo]:
    def choose(holder: Holder, index: int) -> Offer:
        ref = refs(trait.title for trait in hero.traits_on(holder))[index]
        return Offer("change-choice", {**holder_args(hero, holder), "trait": ref})

    for holder, index, trait in hero.working():
        if trait.asks and not trait.choice:
            what = f"The {trait.asks.lower()} of {trait.name}"
            yield ToDo(what, choose(holder, index), trait.summary)
    for choice in named_choices(hero):
        if not choice.text:
            step = choose(choice.holder, choice.position)
            name, trait = choice.question.name, choice.trait
            what = (
                f"Your {name.lower()}"
                if choice.question.shared
                else f"{trait.name}: {name.lower()}"
            )
            yield ToDo(what, step, trait.summary, "ask the GM")


def _gear(hero: Hero) -> Iterator[ToDo]:
    if hero.kind != "hero":
        return
    sums = tally(hero)
    treasure = f"{sums.treasure_left} Treasure" if sums.treasure_left > 0 else ""
    if not any(t.effects.attack or t.effects.armed for *_, t in hero.working()):
        why = "An attack with something that is not a weapon is a decreased roll."
        what = "A weapon, or your attacks are decreased"
        yield ToDo(what, _GEAR, why, treasure, needed=bool(treasure))
    elif treasure:
        why = "Armor gives a box to mark in place of damage. Treasure can be kept, too."
        yield ToDo("Armor or other gear to buy", _GEAR, why, treasure)
    if sums.slots_used < sums.slots_capacity and all(fold(i.name) != fold(KIT) for i in hero.items):
        why = "Small, useful things that any traveler might have. It fills 1 slot."
        yield ToDo("The free kit", Offer("take-kit"), why)


def _minions(hero: Hero) -> Iterator[ToDo]:
    why = "A minion has its own XP, stats and traits."
    for trait in unclaimed(hero) if hero.kind == "hero" else ():
        build = Offer("add-minion", {"trait": Ref(trait.name)})
        yield ToDo(f"The minion from {trait.name}", build, why)
    for ref, minion in zip(refs(m.name for m in hero.minions), as_heroes(hero), strict=True):
        if waiting := needed(to_do(minion)):
            yield ToDo(
                f"{minion.name} is still being built", Link("minion", ref), why, waiting[0].aside
            )
