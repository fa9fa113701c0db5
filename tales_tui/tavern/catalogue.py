"""The traits that can be chosen: those that ship with the builder, and homebrew packs."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import tomli
from pydantic import Field

from tales_tui.core.library import NO_LIBRARY, Library, Pack
from tales_tui.core.search import Index
from tales_tui.core.text import fold
from tales_tui.tavern.model import Holder
from tales_tui.tavern.traits import OwnedTrait, Trait, definition

MAX_PACK_TRAITS = 10_000
HOMEBREW = "Homebrew"


class TraitPack(Pack):
    game: Literal["tavern-tales"] = "tavern-tales"
    traits: Annotated[tuple[Trait, ...], Field(max_length=MAX_PACK_TRAITS)] = ()
    item_traits: Annotated[tuple[Trait, ...], Field(max_length=MAX_PACK_TRAITS)] = ()


class Listing:
    """Traits by name. Of two with one name, the later stands."""

    def __init__(self, traits: Iterable[Trait]) -> None:
        self._by_name = {fold(trait.name): trait for trait in traits}
        self._traits = [self._by_name[name] for name in sorted(self._by_name)]
        self._by_alias = {fold(alias): trait for trait in self._traits for alias in trait.aliases}

    def __iter__(self) -> Iterator[Trait]:
        return iter(self._traits)

    def __len__(self) -> int:
        return len(self._traits)

    def find(self, name: str) -> Trait | None:
        return self._by_name.get(fold(name)) or self._by_alias.get(fold(name))

    def newer(self, owned: OwnedTrait) -> Trait | None:
        """The listed version of a trait, if the sheet's copy differs from it."""
        listed = self.find(owned.name)
        same = listed is None or all(
            getattr(listed, field) == getattr(owned, field) for field in Trait.model_fields
        )
        return None if same else listed

    @cached_property
    def themes(self) -> list[str]:
        spellings = {fold(trait.theme): trait.theme for trait in self._traits if trait.theme}
        return [spellings[key] for key in sorted(spellings)]

    @cached_property
    def index(self) -> Index:
        return Index((trait.name, trait.theme, trait.summary) for trait in self._traits)

    def search(self, query: str = "", theme: str = "", category: str = "") -> list[Trait]:
        found = self._traits
        if query.strip():
            found = [found[position] for position in self.index.search(query)]
        if category:
            found = [trait for trait in found if trait.category == category]
        if theme:
            key = fold(theme)
            found = [trait for trait in found if fold(trait.theme) == key]
        return found


class Catalogue:
    def __init__(self, packs: Iterable[TraitPack]) -> None:
        packs = list(packs)
        self.traits = Listing(trait for pack in packs for trait in pack.traits)
        self.item_traits = Listing(trait for pack in packs for trait in pack.item_traits)

    def listing(self, holder: Holder) -> Listing:
        return self.traits if holder == "self" else self.item_traits


_DATA = Path(__file__).with_name("data")


def _read(file: Path) -> dict[str, Any]:
    return tomli.loads(file.read_text(encoding="utf-8"))


@cache
def _shipped() -> tuple[TraitPack, ...]:
    return tuple(TraitPack(**_read(file)) for file in sorted(_DATA.glob("*.toml")))


@cache
def standard_item_traits() -> dict[str, str]:
    """The category of each of the book's item traits. Printing needs no more of the catalogue."""
    return {t["name"]: t["category"] for t in _read(_DATA / "items.toml")["item_traits"]}


@lru_cache(maxsize=4)
def catalogue(library: Library = NO_LIBRARY) -> Catalogue:
    homebrew = [pack for pack in library.packs if isinstance(pack, TraitPack)]
    return Catalogue([*_shipped(), *homebrew])


def with_trait(pack: TraitPack, trait: Trait, holder: Holder) -> TraitPack:
    """The pack with a trait added, in place of any that has its name."""
    field = "traits" if holder == "self" else "item_traits"
    others = [other for other in getattr(pack, field) if fold(other.name) != fold(trait.name)]
    return pack.but(**{field: (*others, definition(trait))})
