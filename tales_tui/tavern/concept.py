"""What a concept suggests: traits, stats, a weapon, and answers to what a trait asks."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import tomli

from tales_tui.core.search import Entry, Index, split_keywords
from tales_tui.core.text import fold
from tales_tui.tavern.listing import Listing
from tales_tui.tavern.model import STATS, Stat
from tales_tui.tavern.outfit import Weapon
from tales_tui.tavern.rules import Rules
from tales_tui.tavern.traits import Trait


def fitting(concept: str, listing: Listing, rules: Rules, count: int) -> list[Trait]:
    """Up to `count` traits, best first, with some for each part of the concept and none banned."""
    if not concept.strip():
        return []
    return listing.search_among(concept, lambda trait: not rules.bans(trait))[:count]


@cache
def _cues() -> dict[str, Any]:
    return tomli.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=32)
def _index(lists: tuple[str, ...]) -> Index:
    return Index(Entry("", means=split_keywords(words)) for words in lists)


def _cued(concept: str, cues: dict[str, str]) -> list[str]:
    """The names whose cues are in the concept, best first."""
    names = list(cues)
    return [names[position] for position in _index(tuple(cues.values())).mentioned(concept)]


def stats_for(concept: str, traits: Sequence[Trait]) -> list[Stat]:
    """The stats that the concept calls for and then those of its traits' themes, best first."""
    by_theme: Counter[str] = Counter()
    for place, trait in enumerate(traits):
        by_theme[_cues()["themes"].get(fold(trait.theme), "")] += len(traits) - place
    names = [*_cued(concept, _cues()["stats"]), *(name for name, _ in by_theme.most_common())]
    return [stat for name in dict.fromkeys(names) for stat in STATS if stat == name]


def weapon_for(concept: str) -> Weapon | None:
    """A weapon that the concept names, or else the usual one for someone that it names."""
    weapons = _cues()["weapons"]
    for kind in ("named", "carried_by"):
        for name in _cued(concept, {name: weapon[kind] for name, weapon in weapons.items()}):
            return Weapon(name, weapons[name]["slots"], weapons[name]["attack"])
    return None


def choice_for(concept: str, trait: Trait) -> str:
    """An answer to what the trait asks, if the concept gives one."""
    cues = {option: option for option in trait.choices} or _cues()["choices"].get(trait.asks)
    return next(iter(_cued(concept, cues)), "") if cues else ""
