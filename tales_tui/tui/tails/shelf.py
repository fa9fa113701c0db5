"""What the Cards and Pack tabs share: yours at the left, cards to choose from at the right."""

from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from tales_tui.core.edits import value_or
from tales_tui.core.search import Index
from tales_tui.core.text import listed
from tales_tui.tails.cards import CARDS, Card, Gear, Kind, Origin, Thing
from tales_tui.tails.catalogue import CardPack, listing, newer, with_card
from tales_tui.tails.edits import building
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import shifts
from tales_tui.tails.sheet import titled
from tales_tui.tui.browsing_pane import BrowsingPane
from tales_tui.tui.dialogs.menu import Option
from tales_tui.tui.styles import ACCENT, CAUTION, MUTED, STRONG, Part, lines, styled
from tales_tui.tui.tails import card_forms
from tales_tui.tui.widgets.finder import Finder
from tales_tui.tui.widgets.rows import Column, ListRow, Rows
from tales_tui.tui.widgets.text import Note, entitle

WRITE = "write"


class Place(NamedTuple):
    """A line under Yours."""

    kind: Kind
    card: int | None = None
    """None for the line that adds one."""
    ability: int | None = None
    """One past the last, for the line that adds one."""


class ShelfPane(BrowsingPane[Hero]):
    SHELVES: ClassVar[dict[Kind, str]]
    """The kinds of card on this tab, and their headings."""
    BINDINGS = [
        Binding("enter", "choose", "choose", tooltip="Choose a card, or act on one of yours"),
        Binding("a,w", "write", "type in", tooltip="Type in a card of your own"),
        Binding("e", "edit", "edit", tooltip="Edit what is selected"),
        Binding("d,delete", "remove", "remove", tooltip="Remove what is selected"),
        Binding("slash", "search", "search", tooltip="Search the cards to choose from"),
    ]

    def compose(self) -> ComposeResult:
        self.yours = Rows(Column(), Column(width=9, right=True), title="Yours")
        self.finder = Finder(Column(), Column(width=20), placeholder="/ to search")
        self.detail = Note(classes="detail")
        self._listed: Kind | None = None
        yield from (Horizontal(self.yours, self.finder, classes="split"), self.detail)

    def on_mount(self) -> None:
        self.announce_faults()

    @property
    def place(self) -> Place:
        place: Place = self.yours.selected
        return place

    @property
    def held(self) -> Card | None:
        """The hero's card under the cursor."""
        kind, index, _ = self.place
        return None if index is None else self.character.cards(kind)[index]

    def redraw(self) -> None:
        self.yours.show([line for kind in self.SHELVES for line in self._owned_lines(kind)])
        self._list()

    def _owned_lines(self, kind: Kind) -> list[ListRow]:
        hero, rows = self.character, [ListRow(None, (self.SHELVES[kind],), STRONG)]
        for index, card in enumerate(hero.cards(kind)):
            drift = ("≠ " if newer(self.library, card) else "", CAUTION)
            count = f" {card.numbers()}" if isinstance(card, Gear) else ""
            cells = styled(" ", drift, card.name, count), ("homebrew" * card.homebrew, MUTED)
            rows.append(ListRow(Place(kind, index), cells))
            if isinstance(card, Origin):
                names = [ability.name for ability in card.abilities]
                for n, name in enumerate([*names, f"+ Add a {card.ABILITY}"]):
                    style = MUTED if n < len(names) else ACCENT
                    rows.append(ListRow(Place(kind, index, n), (f"   {name}",), style))
        if hero.holds_many(kind) or not hero.cards(kind):
            rows.append(ListRow(Place(kind), (f" + Choose your {CARDS[kind].NOUN}",), ACCENT))
        return rows

    def _list(self, top: bool = False) -> None:
        kind, query = self.place.kind, self.finder.text
        cards = listing(self.library, kind)
        own = ListRow(WRITE, ("+ Type in your own (a)",), ACCENT)
        if query:
            index = Index((card.name, card.numbers(), "") for card in cards)
            cards = [cards[position] for position in index.search(query)]
        found = [ListRow(card, (card.name, (self._brief(card), MUTED))) for card in cards]
        self.finder.rows.show([*found, own], top=top or kind != self._listed)
        homebrew = " · homebrew" * all(card.homebrew for card in cards)
        entitle(self.finder, f"{self.SHELVES[kind]} to choose from{homebrew}")
        self._listed = kind
        self._describe()

    def _brief(self, card: Card) -> str:
        return card.numbers().replace("attack ", "").replace("damage ", "")

    def on_finder_searched(self) -> None:
        self._list(top=True)

    def on_rows_moved(self) -> None:
        if self._listed != self.place.kind:
            self.finder.box.value = ""
            self._list()
        self._describe()

    def on_descendant_focus(self) -> None:
        self._describe()

    def _describe(self) -> None:
        hero, held, offered = self.character, self.held, self.finder.rows.selected
        noun, ability = CARDS[self.place.kind].NOUN, self.place.ability
        if self.finder.active and isinstance(offered, Card):
            moved = listed(shifts(hero, value_or(hero, building.take_card(hero, offered))))
            self.detail.show(_about(offered, (moved and f"→ {moved}", ACCENT)), titled(offered))
        elif self.finder.active or held is None:
            how = "Press enter" if self.finder.active else "Press enter to pick one, or a"
            ours = "The homebrew ones are made up, to get you started."
            said = f"{how} to type in the numbers from your own card."
            self.detail.show(lines(said, (ours, MUTED)), f"Your {noun}")
        elif isinstance(held, Origin) and ability is not None:
            if ability < len(held.abilities):
                known = held.abilities[ability]
                self.detail.show(known.text or ("See your card.", MUTED), known.name)
            else:
                self.detail.show(f"Something that your {noun} lets you do.", f"A {held.ABILITY}")
        else:
            drift = "≠ The pack's version differs." if newer(self.library, held) else ""
            self.detail.show(_about(held, (drift, CAUTION)), titled(held))

    def action_choose(self) -> None:
        hero, held, offered = self.character, self.held, self.finder.rows.selected
        kind, index, ability = self.place
        if self.finder.active:
            if not isinstance(offered, Card):
                self.action_write()
            elif self.apply(building.take_card(hero, offered)):
                self._move_on(kind)
        elif held is None or index is None:
            self.action_side(True)
        elif ability is not None:
            self.action_edit()
        else:
            keep = partial(with_card, card=held)
            options = [
                Option("Edit it", self.action_edit),
                Option("Choose another", partial(self.action_side, True)),
                Option(
                    "Keep it in a pack",
                    partial(self.keep_in_pack, held.name, CardPack(), keep, "my-cards"),
                    "for your next hero",
                ),
                Option("Remove it", self.action_remove),
            ]
            if packed := newer(self.library, held):
                update = partial(self.apply, building.change_card(hero, index, packed))
                options.insert(0, Option("Update to the pack's version", update, packed.numbers()))
            self.menu(held.name, options)

    def _move_on(self, kind: Kind) -> None:
        """To the next thing that a new hero lacks, or else to the card just taken."""
        hero = self.character
        lacking = [Place(other) for other in self.SHELVES if not hero.cards(other)]
        later = [p for p in lacking if list(CARDS).index(p.kind) > list(CARDS).index(kind)]
        self.yours.select(later[0] if later else Place(kind, len(hero.cards(kind)) - 1))
        self.finder.box.value = ""
        self.action_side(False)

    def action_write(self) -> None:
        kind = self.place.kind
        card_forms.add(self, kind, self.finder.text, partial(self._move_on, kind))

    def action_edit(self) -> None:
        held, (kind, index, ability) = self.held, self.place
        if index is None or self.finder.active:
            self.refuse("Select one of your own cards, under Yours.")
        elif isinstance(held, Origin) and ability is not None:
            card_forms.ability(self, held, ability if ability < len(held.abilities) else None)
        else:
            card_forms.change(self, kind, index)

    def action_remove(self) -> None:
        held, (kind, index, ability) = self.held, self.place
        if index is not None and ability is None and not self.finder.active:
            self.apply(building.remove_card(self.character, kind, index))
        elif (
            isinstance(held, Origin)
            and ability in range(len(held.abilities))
            and not self.finder.active
        ):
            self.apply(building.remove_ability(self.character, held, ability or 0))
        else:
            self.refuse("Select something of yours to remove, under Yours.")


def _about(card: Card, news: Part) -> Content:
    numbers = card.numbers()
    said: list[Part] = [styled(numbers[:1].upper() + numbers[1:], "  " * bool(numbers), news)]
    if isinstance(card, Origin):
        said.append(styled(*(styled((f"{a.name}: ", "bold"), a.text, " ") for a in card.abilities)))
    elif isinstance(card, Thing):
        said.append(card.notes)
    return lines(*said)
