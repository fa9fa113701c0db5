"""A page's view, and the buttons for its steps.

An offer's button carries the offer. A link or a menu holds more than a page can, so its button
names where it was found, and it is looked up again when it is pressed.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from tales_tui.core.offers import Link, Menu, Offer, Step, made
from tales_tui.core.views import Query, View
from tales_tui.web.address import Address
from tales_tui.web.layouts import CYCLES, FILTERS, GOING, LABELS, LABELS_BY_ACTION, layout_of
from tales_tui.web.memory import News, token_of
from tales_tui.web.place import Asked, Place
from tales_tui.web.wire import written_offer


class Control(NamedTuple):
    label: str
    aside: str = ""
    href: str = ""
    offer: str = ""
    refused: bool = False
    role: str = ""
    on: bool = False
    words: str = ""
    """Others that find it in a long menu."""


class Steps:
    def __init__(self, asked: Asked, place: Place, news: News | None = None) -> None:
        self.asked, self.place, self.news = asked, place, news
        self.address = asked.address.lasting()
        self._filters: Query = asked.memory.filters.get(self.address.params.get("view", "")) or {}
        if place.source and self._opened_query():
            self.address = self.filtered(self._opened_query())
            self._filters = {**self._filters, **self._opened_query()}
            del self.view

    def _opened_query(self) -> Query:
        """What the open row of the first list adds to the query, where that is news."""
        number, _, token = self.address.params.get("open", "").partition(".")
        key = self.key(0, token) if number == "0" and self.view.lists else None
        if key is None and layout_of(self.place.view_name, "", 0).starts_on_first:
            key = next((key for key in self.view.lists[0].keys if key is not None), None)
            key = None if self._filters else key
        if key is None:
            return {}
        query = self.view.lists[0].detail(key).query
        return query if any(self._filters.get(k) != v for k, v in query.items()) else {}

    @cached_property
    def view(self) -> View:
        if self.place.source is None:
            return View("")
        search = self.address.params.get("search", "")[:200]
        return self.place.source({**self._filters, "search": search, "prepared": True})

    def filtered(self, changes: Query) -> Address:
        filters = {**self._filters, **changes}
        search = filters.pop("search", self.address.params.get("search"))
        token = self.asked.memory.filters.keep(filters, token_of(sorted(filters.items())))
        return self.address.but(view=token, search=search)

    def key(self, number: int, token: str) -> Any:
        keys = self.view.lists[number].keys
        return next((key for key in keys if key is not None and token_of(key) == token), None)

    def find(self, where: str) -> Step | None:
        """From what `control` was given. None if it is no longer there."""
        step: Step | Callable[[], Step] | None = None
        match where.split("."):
            case ["news", *rest]:
                step = self.news.step if self.news else None
            case ["page", name, *rest]:
                step = self.place.steps.get(name)
            case ["view", role, *rest] if role in CYCLES and role in self.view.offers:
                step = self._cycle(role)
            case ["view", role, *rest]:
                step = self.view.offers.get(role)
            case ["row", number, token, role, *rest] if number in map(
                str, range(len(self.view.lists))
            ):
                if (key := self.key(int(number), token)) is not None:
                    step = self.view.lists[int(number)].offers(key).get(role)
        found = step and made(step)
        for index in rest if found else ():
            steps: Sequence[Step] = found.steps if isinstance(found, Menu) else ()
            found = next((each for n, each in enumerate(steps) if str(n) == index), None)
        return found

    def _cycle(self, role: str) -> Menu:
        """All that one key would step through, to pick from."""
        assert self.place.source
        links: list[Link] = []
        link = self.view.offers[role]
        while isinstance(link, Link) and link not in links:
            links.append(link)
            link = self.place.source({**self._filters, **link.target}).offers[role]
        now, choices = links[-1], []
        for link in [now, *links[:-1]]:
            label = str(next(iter(link.target.values())) or "any").capitalize()
            choices.append(link._replace(label=label, aside="as it is now" * (link is now)))
        return Menu(LABELS[role], choices)

    def usable(self, step: Step | Callable[[], Step]) -> bool:
        """Not one that only says what to select first, nor one that is not this visitor's."""
        if isinstance(step, Menu):
            return any(getattr(s, "to", "") != "nowhere" and self.usable(s) for s in step.steps)
        if isinstance(step, Link) and step.to in ("role", "read"):  # an open row is all there
            return step.to == "role" and self.place.source is not None
        return not isinstance(step, Offer) or (bool(step.action) and self.place.door.allows(step))

    def control(
        self,
        step: Step | Callable[[], Step],
        where: str,
        role: str = "",
        label: str = "",
        *,
        confirm: bool = False,
        address: Address | None = None,
    ) -> Control:
        label = (
            label
            or LABELS_BY_ACTION.get(getattr(step, "action", ""), "")
            or LABELS.get(role, "")
            or self._words(step)
            or role.capitalize()
        )
        if isinstance(step, Offer):
            offer, refused = written_offer(step, confirm), bool(step.refusal)
            return Control(label, step.aside, "", offer, refused, role, words=step.words)
        href = (address or self.address).but(step=where)
        if where.startswith("news"):
            href = href.but(news=self.asked.address.params.get("news"))
        if isinstance(step, Link) and step.to == "nowhere":
            href = self.address
        if role in FILTERS and (value := self._filters.get(role)):
            label = value[:1].upper() + value[1:] if isinstance(value, str) else label
            return Control(label, href=str(href), role=role, on=True)
        return Control(label, step.aside if isinstance(step, Link) else "", str(href), role=role)

    def _words(self, step: Step | Callable[[], Step]) -> str:
        if isinstance(step, Offer):
            action = self.place.door.action(step)
            return step.label or (action.title if action else "")
        if isinstance(step, Link):
            return step.label or GOING.get(step.to, "")
        return getattr(step, "title", "")

    def menu(self, menu: Menu, where: str, confirm: bool = False, **more: Any) -> list[Control]:
        return [
            self.control(step, f"{where}.{n}", confirm=confirm, **more)
            for n, step in enumerate(menu.steps)
            if self.usable(step)
        ]

    def offer(self, action: str, label: str = "", *, confirm: bool = False, **args: Any) -> Control:
        """For a template."""
        return self.control(Offer(action, args), "", label=label, confirm=confirm)

    def page(self, name: str, label: str) -> Control:
        """For a template: one of the place's own steps."""
        return self.control(self.place.steps[name], f"page.{name}", label=label)
