"""What the Traits and Items tabs share: what you own at the left, the catalogue at the right."""

from abc import abstractmethod
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from tales_tui.core.text import shortened
from tales_tui.tavern.catalogue import Listing, catalogue
from tales_tui.tavern.edits.traits import next_price
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.offers import Offer, pricer
from tales_tui.tavern.trackers import effects_in_words
from tales_tui.tavern.traits import CATEGORIES, Category, OwnedTrait, Trait
from tales_tui.tui.browsing_pane import BrowsingPane
from tales_tui.tui.dialogs.menu import Option
from tales_tui.tui.styles import ACCENT, CAUTION, MUTED, STRONG, lines, styled
from tales_tui.tui.tavern.trait_forms import TraitForms
from tales_tui.tui.widgets.finder import Finder
from tales_tui.tui.widgets.rows import Column, LazyRows, ListRow, Rows
from tales_tui.tui.widgets.text import Note, entitle

WRITE = "write"


class ShopPane(BrowsingPane[Hero]):
    BINDINGS = [
        Binding("enter", "choose", "choose", tooltip="Buy a trait, or act on what you own"),
        Binding("slash", "search", "search", tooltip="Search the catalogue"),
        Binding("d,delete", "remove", "remove", tooltip="Remove what is selected"),
        Binding("c", "category", "category", tooltip="Show one category"),
        Binding("f", "affordable", "affordable", tooltip="Show only what you can afford"),
        Binding("w", "write", "write own", tooltip="Write a trait of your own"),
        Binding(
            "g", "gain_free", show=False, tooltip="Gain a trait free, for a while or as a gift"
        ),
    ]
    categories: tuple[Category, ...] = CATEGORIES
    owned_columns: tuple[Column, ...]
    listed_columns: tuple[Column, ...]
    theme = category = ""
    only_affordable = False

    @property
    @abstractmethod
    def holder(self) -> Holder:
        """Who or what a trait from the catalogue would go to."""

    @abstractmethod
    def owned_lines(self) -> list[ListRow]: ...

    @abstractmethod
    def describe_owned(self) -> None: ...

    @abstractmethod
    def choose_owned(self) -> None: ...

    @property
    def listing(self) -> Listing:
        return catalogue(self.library).listing(self.holder)

    def compose(self) -> ComposeResult:
        self.forms = TraitForms(self)
        self.prices, self.detail = Note(classes="line"), Note(classes="detail")
        self.yours = Rows(*self.owned_columns, title="Yours", id="yours")
        self.finder = Finder(*self.listed_columns, placeholder="/ to search")
        self._listed_for: Holder | None = None
        yield self.prices
        yield Horizontal(self.yours, self.finder, classes="split")
        yield self.detail

    def on_mount(self) -> None:
        self.announce_faults()
        # Ready the search while the player reads, so that its first key does not wait.
        self.set_timer(0.25, partial(self.listing.search, "mistyped"))

    def redraw(self) -> None:
        self.yours.show(self.owned_lines())
        self._list()

    def _list(self, top: bool = False) -> None:
        hero, holder, query = self.character, self.holder, self.finder.text
        offer, offered = pricer(hero, holder), self.listing.search(query, self.theme, self.category)
        if self.only_affordable:
            offered = [trait for trait in offered if offer(trait).available]
        own = f"+ Write your own trait “{shortened(query, 20)}”" if query else "+ Write your own"
        last = ListRow(WRITE, (own,), ACCENT)
        listed = LazyRows([*offered, WRITE], lambda t: last if t is WRITE else self._line(offer(t)))
        self.finder.rows.show(listed, top=top)
        filters = (self.theme, self.category.title(), "affordable" * self.only_affordable)
        heading = (
            "Catalogue" if holder == "self" else f"For {shortened(hero.holder_name(holder), 16)}"
        )
        entitle(self.finder, " · ".join(filter(None, (heading, *filters, str(len(offered))))))
        self.prices.show(self._next_prices())
        self._listed_for = holder
        self._describe()

    def _line(self, offer: Offer) -> ListRow:
        trait, tag = offer.trait, offer.tag
        if self.character.kind == "monster" and offer.available:
            tag = ""
        elif not offer.available and tag[0].isdigit():
            tag = f"✗ {tag}"
        cells = (trait.name, trait.theme, trait.category.title(), tag.replace("Treasure", "Tr"))
        return ListRow(trait, cells, "" if offer.available else MUTED)

    def _next_prices(self) -> Content:
        if self.character.kind == "monster":
            return styled(("A monster's traits cost nothing.", MUTED))
        parts = [styled(("Next", MUTED))]
        for category in self.categories:
            price, affordable = next_price(self.character, category, self.holder)
            said = (str(price), STRONG) if affordable else (f"✗ {price}", MUTED)
            parts.append(styled(f"{category.title()} ", said))
        return Content("  ").join(parts)

    def on_finder_searched(self) -> None:
        self._list(top=bool(self.finder.text))  # clearing a search keeps the cursor on its trait

    def on_rows_moved(self) -> None:
        if self._listed_for != self.holder:
            self._list()
        self._describe()

    def on_descendant_focus(self) -> None:
        self._describe()

    def _describe(self) -> None:
        selected = self.finder.rows.selected
        if not self.finder.active:
            self.describe_owned()
        elif isinstance(selected, Trait):
            self.describe_trait(selected)
        else:
            self.detail.show("Name it, give it a category and say what it does.", "Your own trait")

    def describe_trait(self, trait: Trait) -> None:
        choice, notes = "", []
        if isinstance(trait, OwnedTrait):
            choice = trait.choice
            if self.listing.newer(trait):
                notes.append(
                    ("≠ The catalogue's version differs. Press enter to compare.", CAUTION)
                )
        effects = ", ".join(effects_in_words(trait, choice))
        text = styled(
            trait.summary or ("No description.", MUTED), (effects and f" → {effects}", ACCENT)
        )
        title = dict.fromkeys(filter(None, (trait.name, trait.theme, trait.category.title())))
        self.detail.show(lines(*notes, text), " · ".join(title))

    def action_choose(self) -> None:
        if not self.finder.active:
            self.choose_owned()
        elif self.finder.rows.selected == WRITE:
            self.action_write()
        else:
            self.forms.take(self.finder.rows.selected, self.holder, self.taken)

    def taken(self) -> None:
        """Back to the whole list, where letters are commands again."""
        self.finder.box.value = ""
        if self.finder.active:
            self.screen.set_focus(self.finder.rows)

    def action_write(self) -> None:
        self.forms.write(self.finder.text, self.holder, self.categories, self.taken)

    def action_gain_free(self) -> None:
        if self.finder.active and isinstance(trait := self.finder.rows.selected, Trait):
            self.forms.take(trait, self.holder, self.taken, free=True)
        else:
            self.refuse("Select a trait in the catalogue first.")

    def action_category(self) -> None:
        order = ("", *self.categories)
        self.category = order[(order.index(self.category) + 1) % len(order)]
        self._list(top=True)

    def action_affordable(self) -> None:
        self.only_affordable = not self.only_affordable
        self._list(top=True)

    def action_theme(self) -> None:
        def show(theme: str) -> None:
            self.theme = theme
            self._list(top=True)
            self.action_side(True)

        themes = ("", *self.listing.themes)
        self.menu(
            "Theme", [Option(theme or "All themes", partial(show, theme)) for theme in themes]
        )
