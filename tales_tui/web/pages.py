"""The pages that are about the whole folder."""

from typing import Any

from tales_tui.app.approving import Desk
from tales_tui.app.door import Door
from tales_tui.app.inviting import players
from tales_tui.app.review_view import ReviewList
from tales_tui.core.offers import Link
from tales_tui.core.views import Query, View
from tales_tui.games import GAMES, game_named
from tales_tui.web.place import Asked, Place
from tales_tui.web.sheet_pages import help_link

_HAVE_A_PLACE = ("new", "surprise", "import", "delete", "rename", "duplicate", "invite", "revoke")


def _campaign_name(asked: Asked) -> str:
    campaign = asked.visit.workspace.around.folder.library.campaign
    return campaign.name if campaign and campaign.name else "Tales"


def heroes(asked: Asked) -> Place:
    visit, door = asked.visit, asked.visit.folder()

    def facts() -> dict[str, Any]:
        faults = visit.workspace.faults() if visit.visitor.gm else ()
        return {
            "sheets": visit.sheets(),
            "badge": visit.workspace.badge,
            "faults": [*map(door.told, faults)],
            "actions": [action for action in door.actions() if action.id not in _HAVE_A_PLACE],
        }

    return Place(_campaign_name(asked), "heroes.html", door, "heroes", facts=facts)


def guides() -> dict[str, Any]:
    games = map(game_named, GAMES)
    return {
        game.id: lambda game=game: Link("text", (f"How {game.title} is played", game.guide()))
        for game in games
    }


def review(asked: Asked) -> Place:
    workspace = asked.visit.workspace
    listed = ReviewList(desk := Desk(workspace))

    def source(query: Query) -> View:
        listed.take([*map(workspace.audit, workspace.sheet_paths())])
        waiting = None if query.get("sent") else listed.first_waiting()
        return listed.view({"chosen": waiting, **query} if waiting else query)

    steps = {"help": lambda: help_link("Review", source({}).help)}
    return Place(
        "Review",
        "screen.html",
        Door(asked.visit.visitor, desk),
        "review",
        source,
        "review",
        steps=steps,
    )


def invitations(asked: Asked) -> Place:
    visit = asked.visit

    def facts() -> dict[str, Any]:
        names = {seen.audit.path.name: seen.audit.title for seen in visit.sheets()}
        return {"players": players(visit.workspace.around.folder), "names": names}

    return Place("Players", "players.html", visit.folder(), "players", facts=facts)
