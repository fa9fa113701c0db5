"""The routes, and the one way from a request to its page."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from tales_tui.app.inviting import GuestList, Visitor
from tales_tui.app.visit import House, Visit
from tales_tui.app.workspace import Workspace
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.formats.export import ExportFailed
from tales_tui.web import bodies, doing, pages
from tales_tui.web.address import Address
from tales_tui.web.drawing import drawn, render
from tales_tui.web.exports import Download
from tales_tui.web.gate import HEADERS, Allowance, Names, Refused
from tales_tui.web.memory import Memory, token_of
from tales_tui.web.place import Asked, Missing, Place
from tales_tui.web.sheet_pages import sheet_page
from tales_tui.web.wire import Garbled


class Page(NamedTuple):
    path: str
    place: Callable[[Asked], Place]
    section: str = ""
    """Its icon in the bar, if it is there."""
    title: str = ""
    gm: bool = False
    """Whether it shows what only the GM may see. What may be done is each action's to say."""


PAGES = (
    Page("/", pages.heroes, "heroes", "Heroes"),
    Page("/sheets/{stem}", sheet_page),
    Page("/sheets/{stem}/{tab}", sheet_page),
    Page("/table", pages.table, "table", "Table"),
    Page("/review", pages.review, "review", "Review", gm=True),
    Page("/rules", pages.rules, "rules", "Rules"),
    Page("/packs", pages.packs, gm=True),
    Page("/packs/{stem}", pages.pack, gm=True),
    Page("/players", pages.invitations, "players", "Players", gm=True),
)
_STATIC = {
    "site.css": "text/css",
    "site.js": "text/javascript",
    "icons.svg": "image/svg+xml",
    "icon.svg": "image/svg+xml",
}
_YEAR = 365 * 24 * 3600
_EXPORT_COST = 30
_NO_LINK = "Open the link that your GM sent you. If it no longer works, ask for a new one."
_MISSING = "It may have been renamed or deleted."
_Endpoint = Callable[[Request], Awaitable[Response]]


class Site:
    def __init__(self, workspace: Workspace, names: Names) -> None:
        self._house, self._names = House(workspace), names
        self._guests = GuestList(workspace.path)
        self._memories: defaultdict[tuple[str, bool], Memory] = defaultdict(Memory)
        # Browsers share cookies between ports, and a GM may serve two campaigns.
        self._cookie = f"tales-{token_of(str(workspace.path.resolve()))}"
        self._known, self._strangers = Allowance(1000, 50), Allowance(100, 5)
        # One thread, since sessions and caches are not made to be shared.
        self._worker = ThreadPoolExecutor(1)
        folder = Path(__file__).with_name("static")
        self._files = {name: (folder / name).read_bytes() for name in _STATIC}
        self._version = token_of(self._files)

    def app(self) -> Starlette:
        routes = [
            Route(page.path, self._guarded(partial(self._page, page)), methods=["GET", "POST"])
            for page in PAGES
        ]
        routes += [
            Route("/join/{secret}", self._guarded(self._join)),
            Route("/portraits/{stem}", self._guarded(self._portrait)),
            Route("/static/{name}", self._guarded(self._static)),
            Route("/{rest:path}", self._guarded(self._nothing), methods=["GET", "POST"]),
        ]
        return Starlette(routes=routes)

    def _guarded(self, endpoint: _Endpoint) -> _Endpoint:
        async def guarded(request: Request) -> Response:
            try:
                self._names.check_host(request.headers)
                response = await endpoint(request)
            except Exception as error:
                response = self._trouble(request, _as_refusal(error))
            for name, value in HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return guarded

    def _trouble(self, request: Request, refused: Refused) -> Response:
        folder = f"{self._house.workspace.path}/"
        facts = {"title": refused.title, "message": str(refused).replace(folder, "")}
        headers = {"Retry-After": "5"} if refused.status == 429 else {}
        if "x-part" in request.headers:
            return JSONResponse(facts, refused.status, headers)
        page = render(
            "trouble.html", known=refused.status not in (400, 401), version=self._version, **facts
        )
        return HTMLResponse(page, refused.status, headers)

    def _visitor(self, request: Request, secret: str) -> Visitor:
        if visitor := self._guests.visitor(secret):
            cost = _EXPORT_COST if "format" in request.query_params else 1
            self._known.spend(f"{visitor.gm} {visitor.name}", cost)
            return visitor
        self._strangers.spend(request.client.host if request.client else "nobody")
        raise Refused(401, "You need a link", _NO_LINK)

    async def _join(self, request: Request) -> Response:
        """A chat program's preview opens a link too, so this uses nothing up."""
        self._visitor(request, secret := request.path_params["secret"])
        response = RedirectResponse("/", 303, {"Referrer-Policy": "no-referrer"})
        secure = self._names.is_secure(request.headers)
        response.set_cookie(
            self._cookie, secret, _YEAR, httponly=True, samesite="lax", secure=secure
        )
        return response

    async def _static(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in self._files:
            raise Missing
        age = _YEAR if request.query_params.get("v") == self._version else 600
        return Response(self._files[name], 200, {"Cache-Control": f"max-age={age}"}, _STATIC[name])

    async def _portrait(self, request: Request) -> Response:
        """Its address holds the picture's name, which changes with the picture."""
        visit = Visit(self._house, self._visitor(request, request.cookies.get(self._cookie, "")))
        work = partial(visit.portrait, request.path_params["stem"])
        if not (picture := await asyncio.get_running_loop().run_in_executor(self._worker, work)):
            raise Missing
        return Response(picture, 200, {"Cache-Control": "private, max-age=86400"}, "image/jpeg")

    async def _nothing(self, request: Request) -> Response:
        self._visitor(request, request.cookies.get(self._cookie, ""))
        raise Missing

    async def _page(self, page: Page, request: Request) -> Response:
        visitor = self._visitor(request, request.cookies.get(self._cookie, ""))
        if page.gm and not visitor.gm:
            raise Refused(403, "That page is the GM's", "Your own are under Heroes.")
        posted = None
        if request.method == "POST":
            self._names.check_origin(request.headers)
            posted = await bodies.posted(request)
        work = partial(self._answer, page, request, visitor, posted)
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    def _answer(
        self, page: Page, request: Request, visitor: Visitor, posted: doing.Posted | None
    ) -> Response:
        part, memory = request.headers.get("x-part", ""), self._memories[visitor.name, visitor.gm]
        address = Address(request.scope["path"], dict(request.query_params))
        asked = Asked(Visit(self._house, visitor), memory, address, request.path_params)
        place = page.place(asked)
        if part == "pulse":
            return Response(asked.visit.pulse(place.sheet), media_type="text/plain")
        if posted and part == "verdict":
            return JSONResponse(doing.previewed(asked, place, posted)._asdict())
        if posted:
            after = doing.done(asked, place, posted)
            if not part or after.path != address.path:
                return RedirectResponse(str(after), 303)
            # The script is spared a second trip.
            visitor = self._guests.visitor(request.cookies[self._cookie]) or visitor
            asked = asked._replace(address=after, visit=Visit(self._house, visitor))
            place = page.place(asked)
        theme = request.cookies.get("theme")
        found = drawn(
            asked,
            place,
            part,
            version=self._version,
            sections=_sections(visitor),
            theme=theme if theme in ("dark", "light") else "",
        )
        if isinstance(found, Address):
            return RedirectResponse(str(found), 303)
        if isinstance(found, Download):
            saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(found.name)}"}
            return Response(found.content, 200, saved_as, "application/octet-stream")
        return HTMLResponse(found, headers={"X-Address": str(asked.address)})


def _sections(visitor: Visitor) -> list[tuple[str, str, str]]:
    return [(p.section, p.title, p.path) for p in PAGES if p.section and (visitor.gm or not p.gm)]


def _as_refusal(error: Exception) -> Refused:
    match error:
        case Refused():
            return error
        case Missing():
            return Refused(404, "There is no such page", _MISSING)
        case Garbled():
            return Refused(
                400, "That form could not be read", "Nothing was changed. Reload the page."
            )
        case ExportFailed():
            return Refused(422, "That could not be exported", str(error))
        case Unreadable() | SaveFailed():
            return Refused(503, "A file is in the way", f"{error} The GM can mend it.")
    logging.getLogger("tales").error("A page failed", exc_info=error)
    return Refused(500, "Something went wrong", "Your sheet is as it was last saved. Tell your GM.")
