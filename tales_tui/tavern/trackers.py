"""The boxes and tallies that a sheet's traits, items and story give it to mark in play."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tales_tui.core.text import counted
from tales_tui.core.tuples import memo
from tales_tui.tavern.minions import budget_reason
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.traits import ATTACK_STATS, Trait


@dataclass(frozen=True)
class Tracker:
    kind: Literal["defense", "ammo", "counter"]
    name: str
    value: int
    """Boxes marked, for a defense; how many are left or held, for the others."""
    most: int | None
    holder: Holder | None
    """Where the trait that keeps the value is, or None for an extra."""
    index: int
    when: str = ""
    fired: bool = False


def boxes_left(hero: Hero) -> int:
    """What remains of the Challenge Number. At 0 the character is defeated."""
    return max(hero.rules.challenge_number - hero.play.damage - len(hero.play.conditions), 0)


@memo
def trackers(hero: Hero) -> tuple[Tracker, ...]:
    """Defenses, then ammo, then counters."""
    armor_boxes = sum(trait.effects.armor_boxes for trait in hero.traits)
    found = []
    for holder in hero.holders():
        found += [*_defenses(hero, holder, armor_boxes), *_counters(hero, holder)]
    for index, extra in enumerate(hero.play.extras):
        most = (extra.most or 1) if extra.kind == "defense" else extra.most
        found.append(Tracker(extra.kind, extra.name, _within(extra.count, most), most, None, index))
    return tuple(sorted(found, key=lambda t: ("defense", "ammo", "counter").index(t.kind)))


def with_marks_kept(before: Hero, after: Hero, holder: Holder) -> Hero:
    """When a holder's traits change, each defense keeps the marks that still fit."""
    if not any(trait.marked for trait in before.traits_on(holder)):
        return after
    had = {t.name: t.value for t in trackers(before) if (t.kind, t.holder) == ("defense", holder)}
    marks = {
        t.index: _within(had.get(t.name, t.value), t.most)
        for t in trackers(after)
        if (t.kind, t.holder) == ("defense", holder)
    }
    traits = tuple(
        trait if trait.marked == marks.get(n, 0) else trait.but(marked=marks.get(n, 0))
        for n, trait in enumerate(after.traits_on(holder))
    )
    return after.with_traits_on(holder, traits)


def _within(value: int, most: int | None) -> int:
    return value if most is None else min(value, most)


def _named(hero: Hero, holder: Holder, name: str) -> str:
    return name if holder == "self" else f"{name} ({hero.holder_name(holder)})"


def _defenses(hero: Hero, holder: Holder, armor_boxes: int) -> Iterator[Tracker]:
    """Copies of one defense on one holder join up, and the first copy keeps the marks."""
    traits = hero.traits_on(holder)
    is_armor = isinstance(holder, int) and any(trait.effects.armor for trait in traits)
    joined: dict[str, tuple[int, int, str]] = {}
    for index, trait in enumerate(traits):
        if defense := trait.effects.defense:
            name = f"{defense.name}: {trait.choice}" if trait.choice else defense.name
            first, boxes, when = joined.get(name, (index, armor_boxes * is_armor, defense.when))
            joined[name] = first, boxes + defense.boxes, when
    for name, (first, boxes, when) in joined.items():
        marked = min(traits[first].marked, boxes)
        yield Tracker("defense", _named(hero, holder, name), marked, boxes, holder, first, when)


def _counters(hero: Hero, holder: Holder) -> Iterator[Tracker]:
    for index, trait in enumerate(hero.traits_on(holder)):
        if ammo := trait.effects.ammo:
            left = ammo if trait.count is None else min(trait.count, ammo)
            name = _named(hero, holder, "Ammo")
            yield Tracker("ammo", name, left, ammo, holder, index, fired=trait.fired)
        elif counter := trait.effects.counter:
            held = _within(counter.start if trait.count is None else trait.count, counter.most)
            name = _named(hero, holder, counter.name)
            yield Tracker("counter", name, held, counter.most, holder, index)


def effects_in_words(trait: Trait, choice: str = "") -> list[str]:
    """What a trait does to the sheet, a phrase for each effect."""
    effects = trait.effects
    defense, share = effects.defense, effects.minion
    phrases = [
        effects.slots and f"{effects.slots:+d} item slots",
        defense and f"{counted(defense.boxes, 'defense box', 'defense boxes')}",
        effects.armor_boxes and f"+{effects.armor_boxes} box on each defense from armor",
        effects.body_traits and counted(effects.body_traits, "free body trait"),
        share and f"a minion with {budget_reason(share)}",
        effects.counter and f"a counter for {effects.counter.name}",
        effects.attack and choice in ATTACK_STATS and f"rolls {ATTACK_STATS[choice].title()}",
        effects.ammo and f"{effects.ammo} ammo",
        effects.item_slots and f"{effects.item_slots:+d} slot",
        effects.repeat_slots and f"+{effects.repeat_slots} slot for each further copy",
    ]
    return [phrase for phrase in phrases if isinstance(phrase, str)]
