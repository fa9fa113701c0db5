"""The Items tab."""

from functools import partial

from textual.binding import Binding

from tales_tui.core.text import counted
from tales_tui.tavern.edits.items import change_item, may_take_kit, take_kit
from tales_tui.tavern.model import Holder
from tales_tui.tavern.prices import free_body_traits, holder_price, item_slots
from tales_tui.tavern.statement import price_working
from tales_tui.tavern.traits import ITEM_CATEGORIES
from tales_tui.tui.dialogs.menu import Option
from tales_tui.tui.styles import ACCENT, CAUTION, MUTED, boxes, lines, styled
from tales_tui.tui.tavern import item_forms
from tales_tui.tui.tavern.shop import ShopPane
from tales_tui.tui.widgets.rows import Column, ListRow

ADD, KIT = "add", "kit"


class ItemsPane(ShopPane):
    HELP = """
        An item is free unless it has traits or is itself worth Treasure (Tr). Add an item, then
        press / to give the selected one a trait.

        Item traits climb for each item and each category: an item's Combat traits cost 1, 2, 3
        Treasure, its first Exploration trait 1, and another item's first Combat trait 1 again.

        A handful fills 1 slot, a two-handed item 2, and plain clothes or a pack none. Clothes with
        a trait fill 1 unless you change it. A new hero may take a free kit of odds and ends.

        Your body takes item traits at the same prices. It fills no slot, and can't be sold or
        lost.

        In play, a found item costs nothing, though its traits count toward the price of its next
        one. A lost item refunds nothing, and a sold one brings the price that was agreed.
    """
    BINDINGS = [
        Binding("a", "add", "add item", tooltip="Add an item"),
        Binding("slash", "search", "add trait", tooltip="Search for a trait for the selected item"),
        Binding("e", "edit", show=False, tooltip="Edit an item"),
    ]
    categories = ITEM_CATEGORIES
    owned_columns = (Column(), Column(width=4), Column(width=5, right=True))
    listed_columns = (
        Column(),
        Column(width=1, needs=999),
        Column(width=11),
        Column(width=6, right=True),
    )

    @property
    def _selection(self) -> tuple[Holder | None, int | None]:
        """The item or body under the cursor, and which of its traits."""
        selected = self.yours.selected
        return selected if isinstance(selected, tuple) else (None, None)

    @property
    def holder(self) -> Holder:
        holder, count = self._selection[0], len(self.character.items)
        if holder is None:
            return count - 1 if count else "body"
        return holder

    def owned_lines(self) -> list[ListRow]:
        hero = self.character
        rows = [line for index in range(len(hero.items)) for line in self._holder_lines(index)]
        rows.append(ListRow(ADD, ("+ Add an item (a)",), ACCENT))
        if may_take_kit(hero):
            rows.append(ListRow(KIT, ("+ Take the free kit",), ACCENT))
        return rows + self._holder_lines("body")

    def _holder_lines(self, holder: Holder) -> list[ListRow]:
        hero, mark, slots = self.character, "", 0
        if isinstance(holder, int):
            item = hero.items[holder]
            mark, slots = item.magic * (" ✦" if item.identified else " ✦?"), item_slots(item)
        price = holder_price(hero, holder)
        cells = (
            styled(hero.holder_name(holder), (mark, ACCENT)),
            boxes(slots, slots) if slots <= 4 else (f"■×{slots}", ACCENT),
            f"{price} Tr" if price else "",
        )
        rows = [ListRow((holder, None), cells)]
        for index, trait in enumerate(hero.traits_on(holder)):
            drift = ("≠ " if self.listing.newer(trait) else "", CAUTION)
            name = styled("  ", drift, trait.title, " free" * trait.free)
            rows.append(ListRow((holder, index), (name,), MUTED))
        return rows

    def describe_owned(self) -> None:
        hero, (holder, index) = self.character, self._selection
        if holder is None:
            kit = self.yours.selected == KIT
            about = "Small, useful things that any traveler might have. It fills 1 slot."
            add = "Name it first; then press / to make it a weapon, armor or more."
            self.detail.show(about if kit else add, "The free kit" if kit else "A new item")
        elif index is not None:
            self.describe_trait(hero.traits_on(holder)[index])
        else:
            price, working = holder_price(hero, holder), price_working(hero, holder)
            cost = f"Costs {price} Treasure: {working}." if price else "Costs nothing."
            if isinstance(holder, int):
                item = hero.items[holder]
                magic = item.magic * (" Magic." if item.identified else " Magic, not identified.")
                facts, notes = f"Fills {counted(item_slots(item), 'slot')}.{magic}", item.notes
            else:
                free = free_body_traits(hero)
                facts = f"{free} of its traits are free." * bool(free)
                notes = "Claws, scales, gills: the body takes item traits, and fills no slot."
            self.detail.show(lines((f"{cost} {facts}", ACCENT), notes), hero.holder_name(holder))

    def choose_owned(self) -> None:
        hero, (holder, index) = self.character, self._selection
        if self.yours.selected == KIT:
            self.apply(take_kit(hero))
        elif holder is None:
            self.action_add()
        elif index is not None:
            self.forms.offer(holder, index, ITEM_CATEGORIES)
        elif isinstance(holder, int):
            item = hero.items[holder]
            options = [
                Option("Give it a trait", self.action_search),
                Option("Edit", self.action_edit),
            ]
            if item.magic and not item.identified:
                identify = change_item(hero, holder, identified=True, on=self.today)
                options.append(Option("Identify it", partial(self.apply, identify)))
            self.menu(item.name, options + item_forms.partings(self, holder), item.notes)
        else:
            self.action_search()

    def taken(self) -> None:
        super().taken()
        self.screen.set_focus(self.yours)

    def action_add(self) -> None:
        def select_it() -> None:
            self.yours.select((len(self.character.items) - 1, None))
            self.screen.set_focus(self.yours)

        item_forms.add(self, select_it)

    def action_edit(self) -> None:
        if isinstance(holder := self._selection[0], int):
            item_forms.change(self, holder)
        else:
            self.refuse("Select an item first.")

    def action_remove(self) -> None:
        holder, index = self._selection
        if holder is None or self.finder.active:
            self.refuse("Select an item, or one of its traits, under Yours first.")
        elif index is not None:
            self.forms.drop(holder, index)
        elif not isinstance(holder, int):
            self.refuse("Your body can't be sold or lost. Remove its traits one by one.")
        elif len(options := item_forms.partings(self, holder)) == 1:
            options[0].run()
        else:
            self.menu(self.character.items[holder].name, options)
