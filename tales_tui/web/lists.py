"""A view's lists, laid out for a thumb: each row with its boxes, its steppers or its button."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from tales_tui.core.cells import Button, Marked, Switch
from tales_tui.core.offers import Link, Menu, Offer, Offers, made
from tales_tui.core.views import LazyRows, ListRow, RowList
from tales_tui.web import cells
from tales_tui.web.layouts import HURTING, OVER_SECOND_LIST, Layout, layout_of, slots_for
from tales_tui.web.memory import token_of
from tales_tui.web.steps import Control, Steps

PAGE = 12
"""Rows of a catalogue. Any other shows five times as many."""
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


def _name_steppers(row: Row, offers: Offers, boxes: bool) -> None:
    """Beside "3 left", the minus is what leaves fewer, though it marks one more box."""
    assert row.more and row.less
    more, less = (getattr(offers[role], "action", "") in HURTING for role in ("more", "less"))
    if more or less or boxes:
        down, up = (row.less, row.more) if less else (row.more, row.less)
        row.less = down._replace(label="", aside="damage" if more or less else "mark")
        row.more = up._replace(label="", aside="heal" if more or less else "clear")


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
            for role, step in sorted(steps.items(), key=lambda each: each[0] != "turn")
            if self._steps.usable(step)
            and (
                self._steps.place.door.applies(step)
                if isinstance(step, Offer)
                else getattr(step, "to", "") not in ("search", "list")
            )
        ]

    def _card(self, number: int, shown: RowList) -> Card:
        place = self._steps.place
        layout = layout_of(place.view_name, place.view_kind, number)
        if layout.act == "Roll" and not shown.headings and not layout.search:
            layout = Layout()  # a monster has no rolls, so its second list is its traits
        count, asked = len(shown.keys), self._address.params.get("rows", "")
        most = PAGE if layout.search and layout.act != "Roll" else PAGE * 5
        if asked.isdecimal() and len(asked) < 5:
            most = min(max(most, int(asked)), _MOST_ROWS)
        from_end = place.view_kind == "ledger"
        wanted = [*range(count)][-most:] if from_end else [*range(min(most, count))]
        if layout.search and count > most:
            wanted.append(count - 1)  # such as "Write your own"
        row_at = shown.rows.row if isinstance(shown.rows, LazyRows) else shown.rows.__getitem__
        rows: list[Row] = []
        for source in map(row_at, wanted):
            if not (rows and self._folded(shown, source, rows[-1])):
                rows.append(self._row(number, shown, layout, source))
        rest = None
        if len(wanted) < count and most < _MOST_ROWS:
            label = f"Show {'earlier lines' if from_end else 'more'}"
            rest = Control(label, href=str(self._address.but(rows=most * 3)))
        tools = self.tools(self._over_second) if number == 1 else []
        if answers := [tool for tool in tools if tool.role in ("yes", "no")]:
            rows[0].controls = answers  # under their question
            tools = [tool for tool in tools if tool not in answers]
        kept = [row for row in rows if row.name or row.ends or row.notes or row.whole]
        return Card(number, shown.title or layout.title, layout.search, kept, tools, rest, from_end)

    def _folded(self, shown: RowList, source: ListRow, above: Row) -> bool:
        """A line that says more of the counter above it, such as its names, is a note there."""
        if not (above.more and source.indent and source.tone == "muted") or source.cells[1:]:
            return False
        if source.key is not None:
            remove = shown.offers(source.key).get("remove")
            if getattr(remove, "action", "") != "cross-off":
                return False
            if above.open and remove:
                above.controls.append(self._steps.control(remove, ""))
        above.notes.append(cells.html(source.cells[0]))
        return True

    def _row(self, number: int, shown: RowList, layout: Layout, source: ListRow) -> Row:
        token = "" if source.key is None else f"{number}.{token_of(source.key)}"
        row = Row(token.replace(".", "-"), source.tone, source.indent > 0)
        asides = self._fill(row, source, layout, shown.headings)
        row.inset = row.inset or row.said.startswith("  ")
        if source.key is None:
            return row
        offers = {
            role: step
            for role, step in shown.offers(source.key).items()
            if role not in layout.without and self._steps.usable(step)
        }
        row.open = self._address.params.get("open") == token
        here = self._address.but(open=token)

        def control(role: str, label: str = "") -> Control:
            where = f"row.{token}.{role}"
            found = self._steps.control(offers[role], where, role, label, address=here)
            return found._replace(aside=asides.get(role, found.aside))

        if button := cells.find(source.cells[0], Button):
            if len(shown.keys) == 1:  # an empty list says what it is for
                lines = shown.detail(source.key).lines
                row.about = [*filter(None, (cells.html(cells.with_buttons(n)) for n in lines))]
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
            if row.act.aside == "owned":
                row.act = row.act._replace(label="Owned", aside="")
        lines = shown.detail(source.key).lines if row.open or layout.about or not offers else ()
        lines = [line for line in lines if cells.words(line) != row.said]
        if row.open or layout.about:
            row.about = [*filter(None, map(cells.html, lines))]
        if row.open:
            leads = not number and self._steps.place.view_kind != "catalogue"
            if leads and shown.detail(source.key).query:
                row.controls = [Control("Details ↓", href="#list-1", role="jump")]
                used |= {r for r, step in offers.items() if getattr(step, "to", "") == "list"}
            row.controls += self._controls(token, offers, used, control)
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
                # A heading is a unit, so it goes with a number and not with a word such as "now".
                title = titles[n] if n < len(titles) and not cells.words(cell).isalpha() else ""
                if slot == "note":
                    row.notes.append(Markup("{} {}").format(title, drawn) if title else drawn)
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
        else:
            _name_steppers(row, offers, boxes is not None)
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
            if callable(step) and ((found and role == "remove") or not self._steps.usable(step())):
                continue
            seen.append(step)
            found.append(control(role))
        return found
