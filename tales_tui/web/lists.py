"""A view's lists, laid out for a thumb: each row with its boxes, its steppers or its button."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from tales_tui.core.cells import Button, Marked, Switch
from tales_tui.core.offers import Link, Menu, Offer, Offers, made
from tales_tui.core.views import LazyRows, ListRow, RowList
from tales_tui.web import cells
from tales_tui.web.layouts import OVER_SECOND_LIST, Layout, layout_of, slots_for
from tales_tui.web.memory import token_of
from tales_tui.web.steps import Control, Steps

PAGE = 12
"""Rows of a list that can be searched. Any other shows five times as many."""
_MOST_ROWS = 1000
_MOST_TAPPED = 4


@dataclass
class Row:
    id: str
    tone: str
    inset: bool
    name: str = ""
    said: str = ""
    notes: list[Markup] = field(default_factory=list)
    ends: list[Markup] = field(default_factory=list)
    about: list[Markup] = field(default_factory=list)
    href: str = ""
    open: bool = False
    whole: Control | None = None
    """The row is itself a button."""
    act: Control | None = None
    more: Control | None = None
    less: Control | None = None
    boxes: Marked | None = None
    switch: Switch | None = None
    controls: list[Control] = field(default_factory=list)


@dataclass
class Card:
    number: int
    title: str
    search: str
    rows: list[Row]
    tools: list[Control]
    rest: Control | None
    """Shows more rows."""
    rest_first: bool


class Lists:
    def __init__(self, steps: Steps) -> None:
        self._steps, self._view, self._address = steps, steps.view, steps.address
        self._buttons: set[str] = set()
        self._over_second = OVER_SECOND_LIST.get(steps.place.view_name, OVER_SECOND_LIST[""])

    def cards(self, only: int | None = None) -> list[Card]:
        cards = [
            self._card(n, each) for n, each in enumerate(self._view.lists) if only in (None, n)
        ]
        return [card for card in cards if card.rows or card.search]

    def tools(self, roles: Sequence[str] | None = None) -> list[Control]:
        """The view's own offers: those given, or all that have no other place. Call it last."""
        elsewhere = {"more", "less", "choose", "write", "phase", "review", *self._buttons}
        if self._view.lists[1:]:
            elsewhere |= {*self._over_second}
        offers = self._view.offers
        steps = {
            r: made(offers[r]) for r in offers if (r in roles if roles else r not in elsewhere)
        }
        return [
            self._steps.control(step, f"view.{role}", role)
            for role, step in steps.items()
            if self._steps.usable(step)
            and (
                self._steps.place.door.applies(step)
                if isinstance(step, Offer)
                else getattr(step, "to", "") != "search"
            )
        ]

    def _card(self, number: int, shown: RowList) -> Card:
        place = self._steps.place
        layout = layout_of(place.view_name, place.view_kind, number)
        if layout.act == "Roll" and not shown.headings and not layout.search:
            layout = Layout()  # a monster has no rolls, so its second list is its traits
        count, asked = len(shown.keys), self._address.params.get("rows", "")
        most = PAGE if layout.search else PAGE * 5
        if asked.isdecimal() and len(asked) < 5:
            most = min(max(most, int(asked)), _MOST_ROWS)
        from_end = place.view_kind == "ledger"
        wanted = [*range(count)][-most:] if from_end else [*range(min(most, count))]
        if layout.search and count > most:
            wanted.append(count - 1)  # such as "Write your own"
        row_at = shown.rows.row if isinstance(shown.rows, LazyRows) else shown.rows.__getitem__
        rows = [self._row(number, shown, layout, row_at(n)) for n in wanted]
        rest = None
        if len(wanted) < count and most < _MOST_ROWS:
            label = f"Show {'earlier lines' if from_end else 'more'}"
            rest = Control(label, href=str(self._address.but(rows=most * 3)))
        tools = self.tools(self._over_second) if number == 1 else []
        kept = [row for row in rows if row.name or row.ends or row.notes or row.whole]
        return Card(number, shown.title or layout.title, layout.search, kept, tools, rest, from_end)

    def _row(self, number: int, shown: RowList, layout: Layout, source: ListRow) -> Row:
        token = "" if source.key is None else f"{number}.{token_of(source.key)}"
        row = Row(token.replace(".", "-"), source.tone, source.indent > 0)
        asides = self._fill(row, source, layout, shown.headings)
        row.inset = row.inset or row.said.startswith("  ")
        if source.key is None:
            return row
        offers = {
            r: step for r, step in shown.offers(source.key).items() if self._steps.usable(step)
        }
        row.open = self._address.params.get("open") == token
        here = self._address.but(open=token)

        def control(role: str, label: str = "") -> Control:
            where = f"row.{token}.{role}"
            found = self._steps.control(offers[role], where, role, label, address=here)
            return found._replace(aside=asides.get(role, found.aside))

        if button := cells.find(source.cells[0], Button):
            return self._button(
                row, button, control("choose", button.label) if "choose" in offers else None
            )
        if layout.direct and "choose" in offers:
            aside = cells.words(source.cells[-1]) if source.cells[1:] else ""
            done = getattr(source.cells[0], "mark", "") == "yes"
            row.whole = control("choose", row.said)._replace(
                aside=aside, role="done" if done else "to-do"
            )
            return row
        used = self._inline(row, source, layout, offers, control)
        if row.act:
            row.act = row.act._replace(aside=asides.get("more", ""))
        lines = shown.detail(source.key).lines if row.open or layout.about or not offers else ()
        if row.open or layout.about:
            row.about = [*filter(None, map(cells.html, lines))]
        if row.open:
            row.controls = self._controls(token, offers, used, control)
            if (
                not number
                and shown.detail(source.key).query
                and self._steps.place.view_kind != "catalogue"
            ):
                row.controls.insert(0, Control("Details ↓", href="#list-1", role="jump"))
        if offers.keys() - used or lines or (used and not layout.about):
            row.href = str(
                (self._address.but(open="") if row.open else here)._replace(anchor=f"row-{row.id}")
            )
        return row

    def _button(self, row: Row, button: Button, own: Control | None) -> Row:
        step = self._view.offers.get(button.role)
        if own is None and step and self._steps.usable(step):
            own = self._steps.control(step, f"view.{button.role}", label=button.label)
        self._buttons.add(button.role)
        row.name, row.whole = "", own and own._replace(role="add" if button.adds else "go")
        return row

    @staticmethod
    def _fill(row: Row, source: ListRow, layout: Layout, headings: Sequence[Any]) -> dict[str, str]:
        """Returns the words for its more and less buttons."""
        asides: dict[str, str] = {}
        titles = [
            heading.strip().removesuffix(" Tale") if isinstance(heading, str) else ""
            for heading in headings
        ]
        for n, (slot, cell) in enumerate(
            zip(slots_for(layout, len(source.cells)), source.cells, strict=True)
        ):
            if slot in ("more", "less"):
                asides[slot] = cells.words(cell)
            elif slot == "name":
                row.name, row.said = cells.html(cell), cells.words(cell)
            elif slot != "hide" and (drawn := cells.html(cell)):
                title = titles[n] if n < len(titles) else ""
                if slot == "note":
                    row.notes.append(
                        Markup("<span>{} {}</span>").format(title, drawn) if title else drawn
                    )
                else:
                    row.ends.append(
                        Markup("{} <small>{}</small>").format(drawn, title) if title else drawn
                    )
        return asides

    @staticmethod
    def _inline(
        row: Row, source: ListRow, layout: Layout, offers: Offers, control: Any
    ) -> set[str]:
        """Returns the roles that the row itself has buttons for."""
        choose, last = offers.get("choose"), source.cells[-1]
        if layout.act and choose:
            row.act = control("choose", layout.act)
            return {"choose"}
        if switch := cells.find(last, Switch):
            row.switch, row.more, row.ends = switch, control("more"), []
            return {"choose", "more", "less"}
        if not ("more" in offers and "less" in offers and source.cells[1:]):
            return set()
        row.more, row.less = control("more", "More"), control("less", "Less")
        boxes = cells.find(last, Marked)
        if boxes and boxes.marked <= boxes.total <= _MOST_TAPPED:
            row.boxes, row.ends = boxes, []
            row.notes.append(cells.html([part for part in last if part is not boxes]))
        only_moves = isinstance(choose, Link) and choose.to == "list"
        return {"more", "less", *(["choose"] if only_moves or choose == offers["more"] else [])}

    def _controls(self, token: str, offers: Offers, used: set[str], control: Any) -> list[Control]:
        """What `choose` would list stands among the rest, and each thing once."""
        found: list[Control] = []
        listed: set[str] = set()
        if "choose" in offers.keys() - used and isinstance(menu := made(offers["choose"]), Menu):
            found = self._steps.menu(
                menu, f"row.{token}.choose", address=self._address.but(open=token)
            )
            listed, used = {s.action for s in menu.steps if isinstance(s, Offer)}, {*used, "choose"}
        seen: list[object] = []
        for role, step in offers.items():
            if (
                role in used
                or step in seen
                or (role != "plan" and getattr(step, "action", "") in listed)
            ):
                continue
            if not (found and role == "remove" and callable(step)):
                seen.append(step)
                found.append(control(role))
        return found
