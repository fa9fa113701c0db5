"""The traits that can be chosen: those that ship with the builder, and homebrew packs."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import tomli
from pydantic import Field

from tales_tui.core.library import NO_LIBRARY, Library, Pack
from tales_tui.core.model import FORMAT, Frozen
from tales_tui.core.text import fold
from tales_tui.tavern.effects import Effects
from tales_tui.tavern.listing import Listing
from tales_tui.tavern.model import Holder
from tales_tui.tavern.traits import OwnedTrait, Trait, definition

__all__ = [
    "HOMEBREW",
    "Catalogue",
    "Listing",
    "TraitPack",
    "catalogue",
    "earlier_versions",
    "standard_item_traits",
    "with_trait",
]

MAX_PACK_TRAITS = 10_000
HOMEBREW = "Homebrew"


class TraitPack(Pack):
    game: Literal["tavern-tales"] = "tavern-tales"
    traits: Annotated[tuple[Trait, ...], Field(max_length=MAX_PACK_TRAITS)] = ()
    item_traits: Annotated[tuple[Trait, ...], Field(max_length=MAX_PACK_TRAITS)] = ()

    def to_save(self) -> Self:
        """What an override leaves out is read from our trait, so what it empties is written."""
        ours = catalogue()
        traits = tuple(_spelled_out(t, ours.traits.find(t.name)) for t in self.traits)
        items = tuple(_spelled_out(t, ours.item_traits.find(t.name)) for t in self.item_traits)
        newer = any("questions" in trait.ALWAYS_SAVED for trait in traits + items)
        update = {"traits": traits, "item_traits": items}
        return self.model_copy(update={**update, "format": FORMAT if newer else self.format})


def _spelled_out(trait: Trait, ours: Trait | None) -> Trait:
    emptied = tuple(
        name
        for name, field in Trait.model_fields.items()
        if ours and getattr(trait, name) == field.default != getattr(ours, name)
    )
    if not emptied:
        return trait
    values = {**trait.__dict__}
    if "effects" in emptied:  # an empty table reads as one that was left out
        values["effects"] = _always_saving(Effects, ("slots",)).model_construct()
    spelled: Trait = _always_saving(Trait, emptied).model_construct(**values)
    return spelled


@cache
def _always_saving(model: type[Frozen], fields: tuple[str, ...]) -> Any:
    return type(model.__name__, (model,), {"ALWAYS_SAVED": fields, "__module__": __name__})


class Catalogue:
    def __init__(self, packs: Iterable[TraitPack]) -> None:
        packs = list(packs)
        self.traits = Listing(trait for pack in packs for trait in pack.traits)
        self.item_traits = Listing((t for pack in packs for t in pack.item_traits), "item_traits")

    def listing(self, holder: Holder) -> Listing:
        return self.traits if holder == "self" else self.item_traits

    def listing_for(self, holder: Holder, trait: OwnedTrait) -> Listing:
        """Where a sheet's trait comes from. An item's power is a character's trait."""
        return self.listing("self" if trait.power else holder)


_DATA = Path(__file__).with_name("data")


def _read(file: Path) -> dict[str, Any]:
    return tomli.loads(file.read_text(encoding="utf-8"))


@cache
def _shipped() -> tuple[TraitPack, ...]:
    return tuple(TraitPack(**_read(file)) for file in sorted(_DATA.glob("*.toml")))


@cache
def earlier_versions(listed: Trait) -> list[Trait]:
    """What earlier releases shipped in its place. A pack's own version has none."""
    earlier = TraitPack(**_read(_DATA / "earlier" / "traits.toml")).traits
    return [trait for trait in earlier if catalogue().traits.find(trait.name) == listed]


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
    listed: tuple[Trait, ...] = getattr(pack, field)
    others = [other for other in listed if fold(other.name) != fold(trait.name)]
    # A sheet's copy has no keywords, and must not wipe those of the entry that it replaces.
    kept = next((old.keywords for old in listed if fold(old.name) == fold(trait.name)), ())
    return pack.but(**{field: (*others, definition(trait).but(keywords=trait.keywords or kept))})
