"""The Items tab."""

from functools import partial

from tales_tui.core.actions import Context
from tales_tui.core.cells import Button, Cell, Filled, Hint, Magic, Span
from tales_tui.core.offers import Link, Menu, Offer, Offers, planning, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import counted
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.tavern.catalogue import Catalogue, catalogue
from tales_tui.tavern.edits.items import may_take_kit, remove_item
from tales_tui.tavern.gear import COMMON_GEAR, buy_gear
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.offers import holder_at, holder_names, priced
from tales_tui.tavern.prices import free_body_traits, holder_price, item_price, item_slots
from tales_tui.tavern.statement import price_working
from tales_tui.tavern.views.owned import owned_name, owned_offers, trait_detail, trait_refs
from tales_tui.tavern.views.shop import Shop

_HELP = """
    An item is free unless it has traits or is itself worth Treasure (Tr). Press {gear} for common
    gear, which comes with its trait; the names on that list are ours, not the game's. Or add any
    item, then press {search} to give the selected one a trait.

    Item traits climb for each item and each category: an item's Combat traits cost 1, 2, 3
    Treasure, its first Exploration trait 1, and another item's first Combat trait 1 again.

    A handful fills 1 slot, a two-handed item 2, and plain clothes or a pack none. Clothes with a
    trait fill 1 unless you change it. A new hero may take a free kit of odds and ends.

    Your body takes item traits at the same prices. It fills no slot, and can't be sold or lost.

    In play, a found item costs nothing, though its traits count toward the price of its next one.
    A lost item refunds nothing, and a sold one brings the price that was agreed.

    Press {choose} on an item to give it to a minion or another hero, or to give it a magic power:
    any trait in the catalogue, as agreed with your GM. What an unidentified item does is left out
    of everything that you print or post.
"""
ADD, GEAR, KIT = "add", "gear", "kit"
_ADD = Offer("add-item", then=[Link("newest"), Link("list", 0)])
_ABOUT = {
    GEAR: Detail(
        "Common gear", ["A sword, a bow, armor and their like, each with its trait and slots."]
    ),
    ADD: Detail(
        "A new item",
        [Hint("Name it first; then press {search} to make it a weapon, armor or more.")],
    ),
    KIT: Detail(
        "The free kit", ["Small, useful things that any traveler might have. It fills 1 slot."]
    ),
}
Key = tuple[Ref, Ref | None] | str
"""An item or the body, and perhaps one of its traits; or else ADD, GEAR or KIT."""


def view(hero: Hero, context: Context, query: Query) -> View:
    yours = _Yours(hero, catalogue(context.library))
    holder = yours.holders.get(query.get("item", Ref("")), yours.last)
    offers: Offers = {
        "add": _ADD,
        "gear": yours.gear,
        "edit": refused("Select an item first."),
        "remove": refused("Select an item, or one of its traits, under Yours first."),
    }
    listed = RowList("Yours", yours.rows(), yours.detail, yours.offers)
    return Shop(hero, holder, yours.listing, query).view(_HELP, listed, offers)


class _Yours:
    def __init__(self, hero: Hero, known: Catalogue) -> None:
        self.hero, self.known, self.listing = hero, known, known.item_traits
        self.holders = {ref: holder_at(hero, n) for n, ref in enumerate(refs(holder_names(hero)))}
        self.last: Holder = len(hero.items) - 1 if hero.items else "body"

    def rows(self) -> list[ListRow]:
        *items, body = self.holders
        rows = [row for ref in items for row in self._holder_rows(ref)]
        rows.append(ListRow(GEAR, [Button("Pick common gear", "gear")], "accent"))
        rows.append(ListRow(ADD, [Button("Add an item", "add")], "accent"))
        if may_take_kit(self.hero):
            rows.append(ListRow(KIT, [Button("Take the free kit")], "accent"))
        return rows + self._holder_rows(body)

    def _holder_rows(self, ref: Ref) -> list[ListRow]:
        hero, holder = self.hero, self.holders[ref]
        name: list[Cell] = [ref.name]
        slots, price = 0, holder_price(hero, holder)
        if isinstance(holder, int):
            item = hero.items[holder]
            slots = item_slots(item)
            if item.magic:
                name.append(Magic(item.identified))
        rows = [ListRow((ref, None), (name, Filled(slots), f"{price} Tr" if price else ""))]
        for which, trait in zip(trait_refs(hero, holder), hero.traits_on(holder), strict=True):
            title = owned_name(trait, self.known.listing_for(holder, trait))
            cells = [[*title, " power" if trait.power else " free"] if trait.free else title]
            rows.append(ListRow((ref, which), cells, "muted", indent=2))
        return rows

    def detail(self, key: Key) -> Detail:
        if isinstance(key, str):
            found = _ABOUT[key]
            return found._replace(query={"item": None})
        ref, trait = key
        holder = self.holders[ref]
        if trait is None:
            found = Detail(ref.name, self._facts(holder))
        else:
            owned = self.hero.traits_on(holder)[trait_refs(self.hero, holder).index(trait)]
            found = trait_detail(owned, self.known.listing_for(holder, owned), self.hero)
        return found._replace(query={"item": ref})

    def _facts(self, holder: Holder) -> list[Cell]:
        hero = self.hero
        price, working = holder_price(hero, holder), price_working(hero, holder)
        facts = [f"Costs {price} Treasure: {working}." if price else "Costs nothing."]
        if isinstance(holder, int):
            item = hero.items[holder]
            facts.append(f"Fills {counted(item_slots(item), 'slot')}.")
            if item.magic:
                facts.append("Magic." if item.identified else "Magic, not identified.")
            notes = item.notes
        else:
            if free := free_body_traits(hero):
                facts.append(f"{free} of its traits are free.")
            notes = "Claws, scales, gills: the body takes item traits, and fills no slot."
        return [Span(" ".join(facts), "accent"), notes]

    def offers(self, key: Key) -> Offers:
        if isinstance(key, str):
            if key == ADD:
                return {"choose": _ADD, "plan": planning(_ADD)}
            return {"choose": Offer("take-kit") if key == KIT else self.gear}
        ref, trait = key
        holder = self.holders[ref]
        offers: Offers = {
            "choose": Link("search"),
            "remove": refused("Your body can't be sold or lost. Remove its traits one by one."),
        }
        if isinstance(holder, int):
            offers = {
                "choose": partial(self._menu, ref, holder),
                "edit": Offer("change-item", {"item": ref}),
                "remove": partial(self._removal, ref, holder),
            }
        if trait is None:
            return offers
        index = trait_refs(self.hero, holder).index(trait)
        listing = self.known.listing_for(holder, self.hero.traits_on(holder)[index])
        return {**offers, **owned_offers(self.hero, holder, index, listing)}

    def gear(self) -> Menu:
        offers = []
        for name, (slots, trait, words) in COMMON_GEAR.items():
            offer = priced(
                self.hero, buy_gear(self.hero, name, self.listing), "buy-gear", gear=name
            )
            label = f"{name}: {trait}, {counted(slots, 'slot')}"
            offers.append(offer._replace(label=label, words=words, then=_ADD.then))
        return Menu("Common gear", offers)

    def _menu(self, ref: Ref, index: int) -> Menu:
        item, which = self.hero.items[index], {"item": ref}
        steps: list[Link | Offer] = [
            Link("search", label="Give it a trait"),
            Offer("add-power", which, "Give it a magic power", "any trait"),
            Offer("change-item", which, "Edit"),
            Offer("give-item", which, "Give it to a minion or another hero"),
        ]
        if item.magic and any(trait.effects.absorbs for trait in self.hero.in_effect()):
            steps.append(Offer("absorb-item", which, "Make it part of your body"))
        if item.magic and not item.identified:
            steps.append(Offer("identify", which, "Identify it"))
        return Menu(item.name, [*steps, *self._ways_to_go(ref, index)], item.notes)

    def _removal(self, ref: Ref, index: int) -> Offer | Menu:
        ways = self._ways_to_go(ref, index)
        return ways[0] if len(ways) == 1 else Menu(ref.name, ways)

    def _ways_to_go(self, ref: Ref, index: int) -> list[Offer]:
        hero, which = self.hero, {"item": ref}
        if hero.phase == "building":
            return [priced(hero, remove_item(hero, index), "remove-item", "Remove it", item=ref)]
        cost = f"it cost {item_price(hero.items[index])} Treasure"
        return [
            Offer("sell-item", which, "Sell it", cost),
            Offer("remove-item", {**which, "used_up": True}, "It was used up", "no refund"),
            Offer("remove-item", which, "It was lost", "no refund"),
        ]
