"""The pages that are about the whole folder."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tales_tui.app.actor import Actor
from tales_tui.app.approving import Desk
from tales_tui.app.campaign_menu import campaign_menu
from tales_tui.app.door import Door
from tales_tui.app.inviting import players
from tales_tui.app.packs.listing import Packs
from tales_tui.app.packs.view import PackView
from tales_tui.app.posting import games_played, rules_exporter, rules_sheet
from tales_tui.app.review_view import ReviewList
from tales_tui.app.table.view import table_view
from tales_tui.core.offers import Link, Step
from tales_tui.core.views import Query, View
from tales_tui.web.place import Asked, Missing, Place
from tales_tui.web.sheet_pages import approval, help_link

_SELDOM = ("import-pdf", "recover", "keep-copy")
"""The folder's actions that have no other place."""


def _campaign_name(asked: Asked) -> str:
    campaign = asked.visit.workspace.around.folder.library.campaign
    return campaign.name if campaign and campaign.name else "Tales"


def heroes(asked: Asked) -> Place:
    visit, door = asked.visit, asked.visit.folder()

    def facts() -> dict[str, Any]:
        sheets = visit.sheets()  # which looks at the packs and the campaign afresh
        faults = visit.workspace.faults() if visit.visitor.gm else ()
        return {
            "sheets": sheets,
            "approval": lambda audit: approval(visit.workspace.badge(audit)),
            "faults": [*map(door.told, faults)],
            "actions": [action for action in door.actions() if action.id in _SELDOM],
        }

    return Place(_campaign_name(asked), "heroes.html", door, "heroes", facts=facts)


def rules(asked: Asked) -> Place:
    """With the campaign's settings, for the GM."""
    workspace, gm = asked.visit.workspace, asked.visit.visitor.gm
    around = workspace.around
    around.folder.reread_library()
    steps: dict[str, Callable[[], Step]] = {
        "export": lambda: Link("export", rules_exporter(around))
    }
    labels = {} if gm else {"export": "Print or paste"}
    for game in games_played(around.folder):
        labels[game.id] = f"How to play {game.title}"
        steps[game.id] = partial(Link, "text", (labels[game.id], game.guide()))
    if gm:
        steps["campaign"] = partial(campaign_menu, around)

    def facts() -> dict[str, Any]:
        return {
            "sheet": rules_sheet(around.folder.library, games_played(around.folder)),
            "labels": labels,
        }

    return Place(
        "Campaign" if gm else "Rules",
        "rules.html",
        asked.visit.folder(),
        "rules",
        steps=steps,
        facts=facts,
    )


def _screen(
    asked: Asked, title: str, actor: Actor, section: str, name: str, source: Callable[[Query], View]
) -> Place:
    steps = {"help": lambda: help_link(title, source({}).help)}
    return Place(
        title, "screen.html", Door(asked.visit.visitor, actor), section, source, name, steps=steps
    )


def table(asked: Asked) -> Place:
    """A player sees the round's post, and no more."""
    session = asked.visit.house.table()
    if asked.visit.visitor.gm:
        return _screen(asked, "The table", session, "table", "table", partial(table_view, session))
    facts = {"sheet": session.post(), "labels": {"export": "Print or paste"}}
    steps = {"export": lambda: Link("export", session.exporter())}
    return Place(
        "The table", "printed.html", asked.visit.folder(), "table", steps=steps, facts=lambda: facts
    )


def packs(asked: Asked) -> Place:
    shelf = Packs(asked.visit.workspace.around)
    return _screen(asked, "Homebrew packs", shelf, "rules", "packs", lambda query: shelf.view())


def pack(asked: Asked) -> Place:
    if (session := asked.visit.house.pack(asked.parts["stem"])) is None:
        raise Missing
    return _screen(
        asked, session.name, session, "rules", "pack", lambda query: PackView(session, query).view()
    )


def review(asked: Asked) -> Place:
    workspace = asked.visit.workspace
    listed = ReviewList(desk := Desk(workspace))

    def source(query: Query) -> View:
        listed.take([*map(workspace.audit, workspace.sheet_paths())])
        waiting = None if query.get("sent") else listed.first_waiting()
        return listed.view({"chosen": waiting, **query} if waiting else query)

    return _screen(asked, "Review", desk, "review", "review", source)


def invitations(asked: Asked) -> Place:
    visit = asked.visit

    def facts() -> dict[str, Any]:
        names = {seen.audit.path.name: seen.audit.title for seen in visit.sheets()}
        return {"players": players(visit.workspace.around.folder), "names": names}

    return Place("Players", "players.html", visit.folder(), "players", facts=facts)
