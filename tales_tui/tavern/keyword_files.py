"""The model-written search keywords in `keywords/`, each file read when it is first needed."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

import tomli

from tales_tui.core.search import Entry, Index, split_keywords
from tales_tui.core.text import fold
from tales_tui.tavern.traits import Trait

Shelf = Literal["traits", "item_traits"]


@cache
def _files() -> dict[str, Path]:
    """By theme, which each file is named after."""
    found = sorted(Path(__file__).with_name("keywords").glob("*.toml"))
    return {file.stem.replace("-", " "): file for file in found}


@lru_cache(maxsize=64)
def _read(theme: str) -> dict[str, Any]:
    file = _files().get(fold(theme))
    return tomli.loads(file.read_text(encoding="utf-8")) if file else {}


@cache
def _lists(shelf: Shelf) -> dict[str, dict[str, str]]:
    """What each trait means and evokes, by its folded name."""
    tables = (_read(theme).get(shelf, {}) for theme in _files())
    return {fold(name): lists for table in tables for name, lists in table.items()}


def entry(trait: Trait, shelf: Shelf) -> Entry:
    """Our keywords go by name, so a pack's rewording of a trait keeps them."""
    ours = _lists(shelf).get(fold(trait.name))
    means, evokes = map(split_keywords, (ours["means"], ours["evokes"])) if ours else ((), ())
    return Entry(
        trait.name, trait.theme, trait.summary, trait.aliases, trait.keywords + means, evokes
    )


def indexed(traits: Sequence[Trait], shelf: Shelf) -> Index:
    themes = {trait.theme for trait in traits}
    evoked = {theme: split_keywords(_read(theme).get("evokes", "")) for theme in themes}
    return Index((entry(trait, shelf) for trait in traits), evoked)


def blurb(theme: str) -> str:
    return str(_read(theme).get("blurb", ""))
