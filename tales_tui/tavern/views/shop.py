"""The catalogue as the Traits and Items tabs list it, with what each trait would cost now."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tales_tui.core.cells import Button, Cell, Span, muted, strong
from tales_tui.core.offers import Link, Menu, Offer, Offers, Step, refused
from tales_tui.core.text import shortened
from tales_tui.core.views import Detail, LazyRows, ListRow, Query, RowList, View
from tales_tui.tavern.catalogue import Listing
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.offers import holder_args, pricer
from tales_tui.tavern.traits import CATEGORIES, ITEM_CATEGORIES, Trait
from tales_tui.tavern.views.owned import owned_offers, trait_detail

WRITE = "write"


class Shop:
    def __init__(self, hero: Hero, holder: Holder, listing: Listing, query: Query) -> None:
        self.hero, self.holder, self.listing = hero, holder, listing
        self.search: str = query.get("search", "")
        self.theme: str = query.get("theme", "")
        self.category: str = query.get("category", "")
        self.affordable: bool = query.get("affordable", False)
        self.offer = pricer(hero, holder)
        self.categories = CATEGORIES if holder == "self" else ITEM_CATEGORIES
        # A new trait is shown among the hero's own. An item's next trait is found from the item.
        self.after = [Link("unsearch"), Link("newest") if holder == "self" else Link("list", 0)]

    def view(self, help: str, yours: RowList, offers: Offers) -> View:
        following = ("", *self.categories, "")
        category = following[following.index(self.category) + 1]
        shared: dict[str, Step] = {
            "write": self._write(),
            "category": Link("show", {"category": category}, top=True),
            "affordable": Link("show", {"affordable": not self.affordable}, top=True),
            "free": refused("Select a trait in the catalogue first."),
        }
        return View(
            help,
            [yours, self._list()],
            {**shared, **offers},
            Detail(lines=[self._next_prices()]),
            prepare=partial(self.listing.search, "mistyped"),
        )

    def themes(self) -> Menu:
        links = [
            Link("show", {"theme": theme}, theme or "All themes", then=[Link("list", 1)], top=True)
            for theme in ("", *self.listing.themes)
        ]
        return Menu("Theme", links)

    def _list(self) -> RowList:
        found: Sequence[Any] = self.listing.search(self.search, self.theme, self.category)
        if self.affordable:
            found = [trait for trait in found if not self.offer(trait).refusal]
        title = ["Catalogue", self.theme, self.category.title()]
        if self.holder != "self":
            title[0] = f"For {shortened(self.hero.holder_name(self.holder), 16)}"
        if self.affordable:
            title.append("affordable")
        keys = [*found, WRITE]
        return RowList(
            " · ".join(filter(None, (*title, str(len(found))))),
            LazyRows(keys, lambda n: self._row(keys[n])),
            self._detail,
            self._offers,
        )

    def _row(self, trait: Trait | str) -> ListRow:
        if isinstance(trait, str):
            named = f" trait “{shortened(self.search, 20)}”" if self.search else ""
            return ListRow(WRITE, [Button(f"Write your own{named}")], "accent")
        offer = self.offer(trait)
        price: Cell = offer.aside.replace("Treasure", "Tr")
        if self.hero.kind == "monster" and not offer.refusal:
            price = ""
        elif offer.refusal and offer.aside not in ("owned", "banned"):
            price = Span(str(price), mark="no")
        cells = (trait.name, trait.theme, trait.category.title(), price)
        return ListRow(trait, cells, "muted" if offer.refusal else "")

    def _detail(self, trait: Trait | str) -> Detail:
        if isinstance(trait, Trait):
            return trait_detail(trait, self.listing)
        return Detail("Your own trait", ["Name it, give it a category and say what it does."])

    def _write(self) -> Offer:
        action = "write-trait" if self.holder == "self" else "write-item-trait"
        args = {**holder_args(self.hero, self.holder), "name": self.search}
        return Offer(action, args, then=self.after)

    def _offers(self, trait: Trait | str) -> Offers:
        if not isinstance(trait, Trait):
            return {"choose": self._write()}
        buy = self.offer(trait)._replace(then=self.after)
        free = Offer(buy.action, {**buy.args, "free": True}, then=self.after)
        held = [n for n, owned in enumerate(self.hero.traits) if owned.name == trait.name]
        as_owned: Offers = {}
        if held and self.holder == "self":
            as_owned = owned_offers(self.hero, "self", held[-1], self.listing)
        return {**as_owned, "choose": buy, "free": free}

    def _next_prices(self) -> Cell:
        if self.hero.kind == "monster":
            return muted("A monster's traits cost nothing.")
        cells: list[Cell] = [muted("Next")]
        for category in self.categories:
            offer = self.offer(Trait(name="Any trait at all", category=category))
            price = Span(offer.aside, "muted", "no") if offer.refusal else strong(offer.aside)
            cells += ["  ", f"{category.title()} ", price]
        return cells
