"""A list of traits, and the ways to find one in it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING

from tales_tui.core.text import fold
from tales_tui.tavern.traits import DEFINING, OwnedTrait, Trait

if TYPE_CHECKING:
    from tales_tui.core.search import Index
    from tales_tui.tavern.keyword_files import Shelf

_ALIKE = 20


class Listing:
    """Traits by name. Of two with one name, the later stands.

    The search engine and the keywords are loaded by the first call that needs them.
    """

    def __init__(self, traits: Iterable[Trait], shelf: "Shelf" = "traits") -> None:
        self._by_name = {fold(trait.name): trait for trait in traits}
        self._positions = {name: n for n, name in enumerate(sorted(self._by_name))}
        self._traits = [self._by_name[name] for name in self._positions]
        self._by_alias = {fold(alias): trait for trait in self._traits for alias in trait.aliases}
        self._shelf = shelf
        self._index: Index | None = None
        self._indexing = Lock()

    def __iter__(self) -> Iterator[Trait]:
        return iter(self._traits)

    def __len__(self) -> int:
        return len(self._traits)

    def find(self, name: str) -> Trait | None:
        return self._by_name.get(fold(name)) or self._by_alias.get(fold(name))

    def newer(self, owned: OwnedTrait) -> Trait | None:
        """The listed version of a trait, if the sheet's copy differs from it."""
        listed = self.find(owned.name)
        same = listed is None or all(getattr(listed, f) == getattr(owned, f) for f in DEFINING)
        return None if same else listed

    @cached_property
    def names(self) -> list[str]:
        return [trait.name for trait in self._traits]

    @cached_property
    def themes(self) -> list[str]:
        spellings = {fold(trait.theme): trait.theme for trait in self._traits if trait.theme}
        return [spellings[key] for key in sorted(spellings)]

    @cached_property
    def _theme_keys(self) -> list[str]:
        return [fold(trait.theme) for trait in self._traits]

    def blurb(self, theme: str) -> str:
        """A line about one of our themes. A pack's own theme has none."""
        from tales_tui.tavern.keyword_files import blurb

        return blurb(theme)

    @property
    def index(self) -> "Index":
        from tales_tui.tavern.keyword_files import indexed

        with self._indexing:
            self._index = self._index or indexed(self._traits, self._shelf)
            return self._index

    def prepare(self) -> None:
        """Do the slow part of the first search. A search in another thread waits for it."""
        self.index.search("mistypde")  # a typo loads the speller too

    def search(self, query: str = "", theme: str = "", category: str = "") -> list[Trait]:
        key = fold(theme)

        def keep(position: int) -> bool:
            in_category = not category or self._traits[position].category == category
            return in_category and (not theme or self._theme_keys[position] == key)

        return self._found(query, keep if theme or category else None)

    def search_among(self, query: str, wanted: Callable[[Trait], bool]) -> list[Trait]:
        """Unlike sifting the hits afterward, this still answers each part of a sentence."""
        return self._found(query, lambda position: wanted(self._traits[position]))

    def _found(self, query: str, keep: Callable[[int], bool] | None) -> list[Trait]:
        if query.strip():
            return [self._traits[position] for position in self.index.search(query, keep)]
        return [t for n, t in enumerate(self._traits) if keep(n)] if keep else list(self._traits)

    def why(self, query: str, trait: Trait) -> str:
        """The keywords or words by which a trait matches, or nothing if its name does."""
        position = self._positions.get(fold(trait.name))
        if position is None or not query.strip():
            return ""
        return ", ".join(self.index.why(query, position))

    def like(self, trait: Trait) -> list[Trait]:
        """The most similar other traits. The trait itself need not be listed."""
        from tales_tui.tavern.keyword_files import entry

        listed = self._by_name.get(fold(trait.name))
        found = self.index.like(entry(listed or trait, self._shelf), _ALIKE + 1)
        return [self._traits[n] for n in found if self._traits[n] is not listed][:_ALIKE]
