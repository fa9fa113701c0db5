"""A sheet's pages: its game's tabs, its history, and all else that can be done with it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from inspect import cleandoc
from pathlib import Path
from typing import Any

from markupsafe import Markup

from tales_tui.app.audit import Audit
from tales_tui.app.comparing import comparison
from tales_tui.app.exporting import Exporter
from tales_tui.app.sheet_door import SheetDoor
from tales_tui.core.cells import Cell, Span
from tales_tui.core.errors import Unreadable
from tales_tui.core.offers import Link, Menu, Step
from tales_tui.core.typed import Mistyped
from tales_tui.core.views import Tab
from tales_tui.web.cells import html, naming_buttons
from tales_tui.web.place import Asked, Missing, Place

_ON_THE_BAR = ("stats", "traits", "items", "cards", "pack", "play", "sheet")
"""A phone has room for these. The others are under More."""
_APPROVAL = {"new": "not yet approved", "approved": "approved", "changed": "changes await the GM"}
_MOST_CHANGES = 100


def sheet_page(asked: Asked) -> Place:
    """Raises `Missing`."""
    visit, wanted = asked.visit, asked.parts.get("tab", "")
    if (path := visit.path_of(asked.parts["stem"])) is None:
        raise Missing
    try:
        door = _door(asked, path)
    except Unreadable as error:
        return _broken(asked, path, error)
    if door is None:
        return _another_hero(asked, path)
    tabs = door.session.tabs()
    first = "play" if getattr(door.session.character, "phase", "") == "play" else tabs[0].id
    tab = next((tab for tab in tabs if tab.id == (wanted or first)), None)
    if tab is None and wanted not in _OTHERS:
        tab = tabs[0]  # such as a hero's tab that a minion lacks
    own = _OTHERS[wanted] if tab is None else lambda asked, door: {}
    return Place(
        door.session.character.name,
        "tab.html" if tab else f"{wanted}.html",
        door,
        section=tab.id if tab else wanted,
        source=(lambda query: door.shown.view(tab, query)) if tab else None,
        view_name=f"{door.session.game.id} {tab.id}" if tab else "",
        view_kind=tab.kind if tab else "",
        steps=_steps(asked, door, tab),
        facts=lambda: _frame(asked, door, path) | own(asked, door),
        sheet=path,
        changes=partial(_changes, door),
    )


def _door(asked: Asked, path: Path) -> SheetDoor | None:
    try:
        return asked.visit.sheet(path, asked.address.params.get("minion", ""))
    except Mistyped:  # undo has taken the minion away
        return asked.visit.sheet(path)


def _changes(door: SheetDoor, since: float) -> list[str]:
    log = door.log()[:5]
    return [change.text for change in [c for c in log if c.when.timestamp() >= since] or log[:1]]


def approval(badge: Cell) -> Markup:
    return html(badge._replace(text=_APPROVAL[badge.text]) if isinstance(badge, Span) else "")


def help_link(title: str, text: str) -> Link:
    paragraphs = (naming_buttons(" ".join(part.split())) for part in cleandoc(text).split("\n\n"))
    return Link("text", (title, "\n\n".join(filter(None, paragraphs))))


def _steps(asked: Asked, door: SheetDoor, tab: Tab | None) -> dict[str, Callable[[], Step]]:
    game = door.session.game

    def problems() -> Step:
        found = [f"{p.severity.title()}: {p.message}" for p in door.shown.problems()]
        return Link("text", ("Problems and advice", "\n\n".join(found) or "None at all."))

    steps: dict[str, Callable[[], Step]] = {
        "export": lambda: Link("export", door.exporter()),
        "problems": problems,
        "guide": lambda: Link("text", (f"How {game.title} is played", game.guide())),
        "versus": partial(_versus, asked, door),
        "backups": door.session.backups,
    }
    if tab:
        steps["help"] = lambda: help_link(tab.title, door.shown.view(tab).help)
    if any(each.id == "plans" for each in game.tabs(door.session.owner)):
        steps["plans"] = lambda: Link("tab", "plans")
    return steps


def _versus(asked: Asked, door: SheetDoor) -> Step:
    own = door.shown.owner
    heroes = (
        asked.visit.hero(seen.audit.path)
        for seen in asked.visit.sheets()
        if seen.audit.path != door.session.path
    )
    others = [hero for hero in heroes if hero and hero.game == own.game]
    links = [Link("comparison", partial(comparison, own, other), other.name) for other in others]
    return Menu(
        f"Set {own.name} beside", links, "" if links else "There is no other hero of that game."
    )


def _frame(asked: Asked, door: SheetDoor, path: Path) -> dict[str, Any]:
    session, shown = door.session, door.shown
    return {
        "stem": path.stem,
        "minion": session.minion_name,
        "owner": session.owner.name,
        "tabs": session.tabs(),
        "on_the_bar": _ON_THE_BAR,
        "gauges": shown.gauges(),
        "verdict": shown.verdict(),
        "standing": shown.standing(),
        "portrait": "" if session.is_minion else session.owner.portrait,
        "approval": approval(asked.visit.workspace.badge(Audit(path, session.owner, ()))),
        "may_redo": bool(session.file.history.last_undone),
    }


def _more(asked: Asked, door: SheetDoor) -> dict[str, Any]:
    return {"actions": sorted(door.actions(), key=lambda action: action.title)}


def _history(asked: Asked, door: SheetDoor) -> dict[str, Any]:
    log, params = door.log(), asked.address.params
    ids = [str(change.id) for change in log]
    start = ids.index(params["from"]) if params.get("from") in ids else 0
    facts: dict[str, Any] = {
        "log": log[start : start + _MOST_CHANGES],
        "older": "".join(ids[start + _MOST_CHANGES :][:1]),
        "gaps": [*map(door.told, door.session.past().gaps())],
        "then": None,
    }
    if params.get("change") in ids:
        change = log[ids.index(params["change"])]
        try:
            facts["then"] = change, door.sheet_at(change.id)
        except Mistyped as error:
            facts["gaps"].append(str(error))
    return facts


_OTHERS: dict[str, Callable[[Asked, SheetDoor], dict[str, Any]]] = {
    "more": _more,
    "history": _history,
}


def _another_hero(asked: Asked, path: Path) -> Place:
    visit = asked.visit
    if (hero := visit.hero(path)) is None or "tab" in asked.parts:
        raise Missing
    sheet = visit.printed(hero)
    facts = {"sheet": sheet, "stem": path.stem, "portrait": hero.portrait}
    export = Link("export", Exporter(visit.workspace.around, [sheet], path.stem))
    return Place(
        hero.name,
        "printed.html",
        visit.folder(),
        "heroes",
        steps={"export": lambda: export},
        facts=lambda: facts | {"labels": {"export": "Print or paste"}},
        sheet=path,
    )


def _broken(asked: Asked, path: Path, error: Unreadable) -> Place:
    door, ways = asked.visit.folder(), {}
    with suppress(Unreadable):
        door = broken = asked.visit.broken_sheet(path)
        ways["backups"] = broken.session.backups
    facts = {"cause": door.told(error.cause)}
    return Place(
        path.name, "broken.html", door, "heroes", steps=ways, facts=lambda: facts, sheet=path
    )
