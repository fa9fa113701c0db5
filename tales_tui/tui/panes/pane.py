"""What every pane does: show a view's lists, and turn each key into one of the view's offers."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from textual.binding import Binding
from textual.containers import Vertical
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tales_tui.core.offers import Link, Offer, Offers, Step, made
from tales_tui.core.views import Query, RowList, View
from tales_tui.tui.styles import USUAL_KEYS, KeyNames, lines
from tales_tui.tui.widgets.blank import blank_lines
from tales_tui.tui.widgets.detail import DetailBox
from tales_tui.tui.widgets.keys import declared, key_name
from tales_tui.tui.widgets.rows import Column, Rows
from tales_tui.tui.widgets.text import Note, entitle

MORE, LESS = "plus,equals_sign", "minus"


def key(
    keys: str, role: str, name: str = "", help: str = "", shown_as: str | None = None
) -> Binding:
    """With a name it is in the key bar, and with help it is in the help and the palette."""
    action = f"offer('{role}')"
    return Binding(keys, action, name, show=bool(name), key_display=shown_as, tooltip=help)


def _role(action: str) -> str:
    return action.removeprefix("offer('").removesuffix("')") if "'" in action else ""


class Pane(Vertical):
    """Holds no character state: only the view, and how it is being looked at."""

    BINDINGS = [
        Binding("left", "side(-1)", show=False),
        Binding("right", "side(1)", show=False),
    ]
    COLUMNS: ClassVar[Sequence[Sequence[Column]]] = ()
    """For each list. Left out, the cells share the width evenly."""
    FILTERED: ClassVar[int] = -1
    """The list that a search or a filter narrows."""
    view_is_fresh = False
    """Whether the next redraw may show the view that the pane was made with."""

    def __init__(
        self,
        source: Callable[[Query], View],
        follow: Callable[[Step], None],
        tab_keys: KeyNames | None = None,
    ) -> None:
        super().__init__()
        self._source, self._follow = source, follow
        self.filters: dict[str, Any] = {}
        self.view = source(self.filters)
        self._drawn = False
        roles = {
            _role(b.action): key_name(b) for b in reversed(declared(type(self))) if _role(b.action)
        }
        self.key_names = {**USUAL_KEYS, **(tab_keys or {}), **roles}
        self.lists = [self._rows(n, shown) for n, shown in enumerate(self.view.lists)]
        self.summary = Note(classes="line summary")
        self.detail = DetailBox(classes="detail")
        self._preparing = False
        self._earlier: list[Sequence[Any]] = []
        self._wanted: object = None
        self._offers: tuple[object, Offers] = (None, {})

    def _rows(self, number: int, shown: RowList) -> Rows:
        columns = self.COLUMNS[number] if self.COLUMNS else ()
        rows = self.list_type(number)(*columns, headings=shown.headings, keys=self.key_names)
        rows.add_class(f"list{number}", update=False)  # it is styled when it is mounted
        if shown.title and self.frame_of(number, rows) is rows:
            rows.add_class("boxed", update=False)
        return rows

    def list_type(self, number: int) -> type[Rows]:
        return Rows

    def render_lines(self, crop: Region) -> list[Strip]:
        return blank_lines(self, crop, super().render_lines)

    def frame_of(self, number: int, rows: Rows) -> Widget | None:
        """What carries a list's title."""
        return rows

    @property
    def active(self) -> int:
        """Which list has the keys."""
        return next((n for n, rows in enumerate(self.lists) if rows.active), 0)

    def first_focus(self) -> Widget | None:
        """The first list that has a row to select."""
        return next((rows for rows in self.lists if rows.selected is not None), self.lists[0])

    def redraw(self, top: bool = False) -> None:
        """With `top`, the filtered list has been filtered anew and starts from its first row."""
        if self.filters or not self.view_is_fresh:
            self.view = self._source(self.filters)
        self.view_is_fresh, self._drawn, self._offers = False, True, (None, {})
        for number, (rows, shown) in enumerate(zip(self.lists, self.view.lists, strict=False)):
            rows.show(shown.rows, top=top and rows is self.lists[self.FILTERED])
            if shown.title and (frame := self.frame_of(number, rows)):
                entitle(frame, shown.title)
        if self._wanted is not None and self.lists[0].select(self._wanted):
            self._wanted = None
        self.summary.show(lines(*self.view.summary.lines), self.view.summary.title)
        if self.view.prepare and not self._preparing:
            self._preparing = True
            self.run_worker(partial(self._prepare, self.view.prepare), group="prepare")  # type: ignore[arg-type]
        self.describe()

    async def _prepare(self, work: Callable[[], object]) -> None:
        if not self.app.is_headless:
            await asyncio.sleep(0.1)  # the tab is painted first
        await asyncio.to_thread(work)
        self.filters["prepared"] = True
        if self.display and self.screen.is_current:
            self.redraw()

    def describe(self) -> None:
        if not self._drawn or not self.lists:
            return
        first = self.view.lists[0].detail(self.lists[0].selected)
        if any(self.filters.get(name) != value for name, value in first.query.items()):
            self.refilter(first.query)
            return
        active = self.active
        detail = self.view.lists[active].detail(self.lists[active].selected) if active else first
        self.detail.describe(lines(*detail.lines, keys=self.key_names), detail.title)
        self.refresh_bindings()

    def refilter(self, changes: Query) -> None:
        self.filters.update(changes)
        self.redraw(top=True)

    def on_rows_moved(self) -> None:
        self.describe()

    def on_descendant_focus(self) -> None:
        self.describe()

    def offers(self) -> Offers:
        """The selected row's come first, then the view's, then any that only another list has."""
        if not self._drawn:
            return self.view.offers
        state = self.active, [rows.cursor for rows in self.lists]
        if self._offers[0] != state:
            found = [
                v.offers(rows.selected)
                for v, rows in zip(self.view.lists, self.lists, strict=False)
            ]
            merged = {
                role: step for each in (*found, self.view.offers) for role, step in each.items()
            }
            self._offers = state, {**merged, **(found[self.active] if found else {})}
        return self._offers[1]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "offer" or parameters[0] in self.offers()

    def works(self, action: str) -> bool:
        """Whether a key would do more than say what to select first."""
        step = self.offers().get(_role(action))
        if isinstance(step, Link) and step.to == "list":
            return bool(self.lists[step.target].keys)
        return not (isinstance(step, Offer) and not step.action)

    def action_offer(self, role: str) -> None:
        if step := self.offers().get(role):
            self.remember_rows()
            self._follow(made(step))

    def action_repeat(self, role: str, times: int) -> None:
        for _ in range(times):
            if self.screen.is_active:  # unless it has led to a dialog
                self.action_offer(role)

    def remember_rows(self) -> None:
        self._earlier = [rows.keys for rows in self.lists]

    def action_choose(self) -> None:
        self.action_offer("choose")

    def action_side(self, step: int) -> None:
        if 0 <= (number := self.active + step) < len(self.lists) and self.lists[number].display:
            self.screen.set_focus(self.lists[number])

    def go(self, link: Link) -> None:
        if link.to == "show":
            self.filters.update(link.target)
            self.redraw(top=link.top)
        elif link.to == "role":
            self.action_offer(link.target)
        elif link.to == "list" and self.lists[link.target].display:
            self.screen.set_focus(self.lists[link.target])
        elif link.to == "row" and not self.lists[0].select(link.target):
            self._wanted = link.target  # it may not have been read yet
        elif link.to == "newest" and self._earlier:
            rows, known = self.lists[link.target or 0], set(self._earlier[link.target or 0])
            new = [each for each in rows.keys if each is not None and each not in known]
            if new:
                rows.select(new[0])
