"""The catalogue as the Traits and Items tabs list it, with what each trait would cost now."""

from tales_tui.core.cells import Button, Cell, Span, muted, strong
from tales_tui.core.offers import Link, Menu, Offer, Offers, Step, refused
from tales_tui.core.text import shortened
from tales_tui.core.views import Detail, LazyRows, ListRow, Query, RowList, View
from tales_tui.tavern.catalogue import Listing
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.offers import holder_args, pricer
from tales_tui.tavern.traits import CATEGORIES, ITEM_CATEGORIES, Trait
from tales_tui.tavern.views.owned import like, owned_offers, plan_offer, trait_detail
from tales_tui.tavern.views.suggesting import suggestions

WRITE = "write"


class Shop:
    def __init__(self, hero: Hero, holder: Holder, listing: Listing, query: Query) -> None:
        self.hero, self.holder, self.listing = hero, holder, listing
        self.search: str = query.get("search", "")
        self.theme: str = query.get("theme", "")
        self.category: str = query.get("category", "")
        self.affordable: bool = query.get("affordable", False)
        self.like: Trait | None = None if self.search else query.get("like")
        filtered = self.search or self.theme or self.like or holder != "self"
        self.suggested = [] if filtered else suggestions(hero, listing)
        self._unpriced = hero.kind == "monster" and hero.xp_total is None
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
        if self.hero.kind != "monster":
            shared["plan"] = shared["free"]
        else:
            shared["total"] = Offer("xp-total")
        return View(
            help,
            [yours, self._list()],
            {**shared, **offers},
            Detail(lines=[self._next_prices()]),
            prepare=self.listing.prepare,
        )

    def themes(self) -> Menu:
        def showing(theme: str, label: str, blurb: str) -> Link:
            query = {"theme": theme, "like": None}
            return Link("show", query, label, blurb, then=[Link("list", 1)], top=True)

        themes = [showing(theme, theme, self.listing.blurb(theme)) for theme in self.listing.themes]
        return Menu("Browse by theme", [showing("", "All themes", ""), *themes])

    def _found(self) -> list[Trait]:
        if self.like:
            found = self.listing.like(self.like)
        else:
            found = self.listing.search(self.search, self.theme, self.category)
        if self.suggested:
            first = {id(trait) for trait in self.suggested}
            found = [*self.suggested, *(trait for trait in found if id(trait) not in first)]
        if self.category and (self.like or self.suggested):
            found = [trait for trait in found if trait.category == self.category]
        return [t for t in found if not self.offer(t).refusal] if self.affordable else found

    def _list(self) -> RowList:
        found, title = self._found(), ["Catalogue", self.theme, self.category.title()]
        if self.like or self.suggested:
            title[0] = f"Like {self.like.name}" if self.like else "Catalogue · your concept first"
        if self.holder != "self":
            title[0] = f"For {shortened(self.hero.holder_name(self.holder), 16)}"
        if self.affordable:
            title.append("affordable")
        keys: list[Trait | str] = [*found, WRITE]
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
        if self._unpriced and not offer.refusal:
            price = ""
        elif offer.refusal and offer.aside not in ("owned", "banned"):
            price = Span(str(price), mark="no")
        cells = (trait.name, trait.theme, trait.category.title(), price)
        return ListRow(trait, cells, "muted" if offer.refusal else "")

    def _detail(self, trait: Trait | str) -> Detail:
        if isinstance(trait, Trait):
            detail = trait_detail(trait, self.listing)
            return detail._replace(lines=[*detail.lines, self._why(trait)])
        return Detail("Your own trait", ["Name it, give it a category and say what it does."])

    def _why(self, trait: Trait) -> Cell:
        if self.search and (why := self.listing.why(self.search, trait)):
            return muted(f"Matches: {why}")
        if trait in self.suggested:
            return muted(
                f"Fits your concept: {self.listing.why(self.hero.concept, trait) or trait.name}"
            )
        return (
            muted(f"{self.theme}: {self.listing.blurb(self.theme)}")
            if self.theme and self.listing.blurb(self.theme)
            else ""
        )

    def _write(self) -> Offer:
        action = "write-trait" if self.holder == "self" else "write-item-trait"
        args = {**holder_args(self.hero, self.holder), "name": self.search}
        return Offer(action, args, then=self.after)

    def _offers(self, trait: Trait | str) -> Offers:
        if not isinstance(trait, Trait):
            return {"choose": self._write(), **plan_offer(self.hero, self._write())}
        buy = self.offer(trait)._replace(then=self.after)
        free = Offer(buy.action, {**buy.args, "free": True}, then=self.after)
        held = [n for n, owned in enumerate(self.hero.traits) if owned.name == trait.name]
        as_owned: Offers = {}
        if held and self.holder == "self":
            as_owned = owned_offers(self.hero, "self", held[-1], self.listing)
        alike = {"like": like(trait)} if self.holder == "self" else {}
        return {**plan_offer(self.hero, buy), **as_owned, **alike, "choose": buy, "free": free}

    def _next_prices(self) -> Cell:
        if self._unpriced:
            return muted("With no XP total, a monster's traits have no price.")
        cells: list[Cell] = [muted("Next")]
        for category in self.categories:
            offer = self.offer(Trait(name="Any trait at all", category=category))
            price = Span(offer.aside, "muted", "no") if offer.refusal else strong(offer.aside)
            cells += ["  ", f"{category.title()} ", price]
        return cells
