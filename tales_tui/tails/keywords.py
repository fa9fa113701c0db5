"""The model-written search keywords in `keywords.toml`, and the index of cards."""

from functools import cache, lru_cache
from pathlib import Path

import tomli

from tales_tui.core.search import Entry, Index, split_keywords
from tales_tui.core.text import fold
from tales_tui.tails.cards import CARDS, Card, Origin, Thing


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomli.loads(Path(__file__).with_name("keywords.toml").read_text(encoding="utf-8"))


def keywords(table: str, name: str) -> tuple[str, ...]:
    return split_keywords(_tables()[table].get(fold(name), ""))


def _entry(card: Card) -> Entry:
    said = [card.numbers()]
    if isinstance(card, Origin):
        said += [f"{ability.name} {ability.text}" for ability in card.abilities]
    if isinstance(card, Thing):
        said.append(card.notes)
    return Entry(card.name, text=" ".join(said), means=keywords(card.KIND, card.name))


@lru_cache(maxsize=2 * len(CARDS))
def card_index(cards: tuple[Card, ...]) -> Index:
    return Index(map(_entry, cards))
