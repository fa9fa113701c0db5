"""What the two tabs of cards share: the hero's cards, and those there are to choose from."""

from typing import NamedTuple

from tales_tui.core.cells import Button, Cell, Hint, Span, muted
from tales_tui.core.edits import value_or
from tales_tui.core.library import Library
from tales_tui.core.offers import Link, Menu, Offer, Offers, Step, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import listed
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.tails.cards import CARDS, Card, Gear, Kind, Origin, Thing
from tales_tui.tails.catalogue import fitting, newer, search
from tales_tui.tails.edits.building import take_card
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import shifts
from tales_tui.tails.sheet import titled

WRITE = "write"
_TYPE_IN = "to type in the numbers from your own card."
_OURS = muted("The homebrew ones are made up, to get you started.")


class Place(NamedTuple):
    """A row under Yours."""

    kind: Kind
    card: Ref | None = None
    """None for the row that adds one."""
    ability: int | None = None
    """One past the last, for the row that adds one."""


class Shelves:
    def __init__(self, hero: Hero, library: Library, titles: dict[Kind, str], query: Query) -> None:
        self.hero, self.library, self.titles = hero, library, titles
        self.kind: Kind = query.get("kind", next(iter(titles)))
        self.search: str = query.get("search", "")
        self.held = dict(zip(refs(c.name for c, _ in hero.held()), hero.held(), strict=True))

    def view(self, help: str, offers: Offers) -> View:
        rows = [row for kind in self.titles for row in self._owned_rows(kind)]
        yours = RowList("Yours", rows, self._owned_detail, self._owned_offers)
        shared = {
            "add": self._write(),
            "edit": refused("Select one of your own cards, under Yours."),
            "remove": refused("Select something of yours to remove, under Yours."),
        }
        return View(help, [yours, self._shelf()], {**shared, **offers})

    def _owned_rows(self, kind: Kind) -> list[ListRow]:
        rows = [ListRow(None, [self.titles[kind]], "strong")]
        for ref, (card, _) in self.held.items():
            if kind != card.KIND:
                continue
            name: list[Cell] = [
                f"{card.name} {card.numbers()}" if isinstance(card, Gear) else card.name
            ]
            if newer(self.library, card):
                name.insert(0, Span("", "caution", "differs"))
            source = muted("homebrew" if card.homebrew else "")
            rows.append(ListRow(Place(kind, ref), (name, source), indent=1))
            if isinstance(card, Origin):
                for n, ability in enumerate(card.abilities):
                    rows.append(ListRow(Place(kind, ref, n), [ability.name], "muted", indent=3))
                add = Place(kind, ref, len(card.abilities))
                rows.append(ListRow(add, [Button(f"Add a {card.ABILITY}")], "accent", indent=3))
        if self.hero.holds_many(kind) or not self.hero.cards(kind):
            choose = Button(f"Choose your {CARDS[kind].NOUN}")
            rows.append(ListRow(Place(kind), [choose], "accent", indent=1))
        return rows

    def _owned_detail(self, place: Place) -> Detail:
        noun, query = CARDS[place.kind].NOUN, {"kind": place.kind}
        if place.card is None:
            how = Hint("Press {choose} to pick one, or {add} " + _TYPE_IN)
            return Detail(f"Your {noun}", [how, _OURS], query)
        card, _ = self.held[place.card]
        if isinstance(card, Origin) and place.ability is not None:
            if place.ability == len(card.abilities):
                about = f"Something that your {noun} lets you do."
                return Detail(f"A {card.ABILITY}", [about], query)
            known = card.abilities[place.ability]
            return Detail(known.name, [known.text or muted("See your card.")], query)
        differs = Span("The pack's version differs.", "caution", "differs")
        return _about(card, differs if newer(self.library, card) else "")._replace(query=query)

    def _owned_offers(self, place: Place) -> Offers:
        if place.card is None:
            return {"choose": Link("list", 1)}
        card, index = self.held[place.card]
        if isinstance(card, Origin) and place.ability is not None:
            return _ability_offers(card, place.ability)
        which = {"card": place.card}
        own = refs(each.name for each in self.hero.cards(card.KIND))[index]
        args = {"card": own} if self.hero.holds_many(card.KIND) else {}
        edit = Offer(f"change-{card.NOUN.lower()}", args, "Edit it")
        remove = Offer("remove-card", which, "Remove it")
        steps: list[Offer | Link] = [
            edit,
            Link("list", 1, "Choose another"),
            Offer("keep-in-pack", which, "Keep it in a pack", "for your next hero"),
            remove,
        ]
        if isinstance(card, Thing):
            things = self.hero.things()
            item = refs(thing.name for thing, _ in things)[things.index((card, index))]
            steps.insert(-1, Offer("give-item", {"item": item}, "Give it to another hero"))
        if packed := newer(self.library, card):
            label = "Update to the pack's version"
            steps.insert(0, Offer("update-card", which, label, packed.numbers()))
        offers: dict[str, Step] = {"choose": Menu(card.name, steps), "edit": edit, "remove": remove}
        if isinstance(card, Gear):
            offers["more"] = Offer("more-gear", {"gear": own}, ready=True)
            offers["less"] = Offer("use-gear", {"gear": own}, ready=True)
        return offers

    def _shelf(self) -> RowList:
        cards = search(self.library, self.kind, self.search)
        fits = [] if self.search else fitting(self.hero.concept, cards)
        cards = [*fits, *(card for card in cards if card not in fits)] if fits else cards
        rows = [ListRow(card, (card.name, muted(_brief(card)))) for card in cards]
        rows.append(ListRow(WRITE, [Button("Type in your own", "add")], "accent"))
        title = f"{self.titles[self.kind]} to choose from"
        if fits:
            title = f"{self.titles[self.kind]} · your concept first"
        if all(card.homebrew for card in cards):
            title += " · homebrew"
        return RowList(title, rows, self._shelf_detail, self._shelf_offers)

    def _shelf_detail(self, card: Card | str) -> Detail:
        if isinstance(card, str):
            return Detail(
                f"Your {CARDS[self.kind].NOUN}", [Hint("Press {choose} " + _TYPE_IN), _OURS]
            )
        moved = listed(shifts(self.hero, value_or(self.hero, take_card(self.hero, card))))
        return _about(card, Span(moved, "accent", "result") if moved else "")

    def _shelf_offers(self, card: Card | str) -> Offers:
        if isinstance(card, str):
            return {"choose": self._write()}
        args = {"card": card.name, "kind": self.kind}
        return {"choose": Offer("choose", args, then=self._move_on())}

    def _write(self) -> Offer:
        action = f"add-{CARDS[self.kind].NOUN.lower()}"
        return Offer(action, {"name": self.search}, then=self._move_on())

    def _move_on(self) -> list[Link]:
        """To the next thing that a new hero lacks, or else to the card just taken."""
        later = [*self.titles][[*self.titles].index(self.kind) + 1 :]
        lacking = [Link("row", Place(kind)) for kind in later if not self.hero.cards(kind)]
        return [Link("unsearch"), lacking[0] if lacking else Link("newest"), Link("list", 0)]


def _ability_offers(card: Origin, index: int) -> Offers:
    noun = card.ABILITY.lower()
    if index == len(card.abilities):
        return {"choose": Offer(f"add-{noun}"), "edit": Offer(f"add-{noun}")}
    which = {"which": refs(ability.name for ability in card.abilities)[index]}
    edit = Offer(f"change-{noun}", which)
    return {"choose": edit, "edit": edit, "remove": Offer(f"remove-{noun}", which)}


def _brief(card: Card) -> str:
    return card.numbers().replace("attack ", "").replace("damage ", "")


def _about(card: Card, news: Cell) -> Detail:
    numbers = card.numbers()
    lines: list[Cell] = [[numbers[0].upper() + numbers[1:], "  ", news] if numbers else news]
    if isinstance(card, Origin):
        lines.append([[Span(f"{a.name}: ", "bold"), a.text, " "] for a in card.abilities])
    elif isinstance(card, Thing):
        lines.append(card.notes)
    return Detail(titled(card), lines)
