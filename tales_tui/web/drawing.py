"""A place as a page: whole, or as the part that the script swaps in."""

import time
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from tales_tui.core.offers import Link
from tales_tui.core.refs import Ref
from tales_tui.web import cells
from tales_tui.web.address import Address, sheet_address
from tales_tui.web.dialogs import Dialog, opened
from tales_tui.web.exports import Download, download
from tales_tui.web.lists import Lists
from tales_tui.web.memory import fresh_token
from tales_tui.web.place import Asked, Place
from tales_tui.web.steps import Steps

_GONE = "That is no longer there. This is how things are now."


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("tales_tui.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["cell"] = cells.html
    environment.globals |= {"sheet_address": sheet_address, "ref": Ref}
    return environment


def render(template: str, **facts: Any) -> str:
    return templates().get_template(template).render(facts)


def drawn(asked: Asked, place: Place, part: str, **facts: Any) -> str | Address | Download:
    """`part` is "page" or "results", or nothing for the whole document."""
    params = asked.address.params
    news = asked.memory.news.get(params.get("news", ""))
    steps = Steps(asked, place, news)
    lists = Lists(steps)
    if part == "results":
        return render("results.html", cards=lists.cards(only=1))
    dialog, where = None, params.get("step", "news" if news and news.step else "")
    if where and (step := steps.find(where)) is None:
        dialog = Dialog("text", "Nothing to show", _GONE, {"text": ""})
    elif where and step:
        if (
            {"download", "format"} <= params.keys()
            and isinstance(step, Link)
            and step.to == "export"
        ):
            return download(step.target, params)
        if isinstance(found := opened(steps, step, where), Address):
            return found
        dialog = found
    cards = lists.cards()
    page = render(
        place.template,
        whole=not part,
        place=place,
        visitor=asked.visit.visitor,
        steps=steps,
        here=steps.address,
        view=steps.view,
        cards=cards,
        tools=lists.tools(),
        dialog=dialog,
        news=None if news is None or news.told else news,
        seen={"revision": place.door.revision, "once": fresh_token(), "at": int(time.time())},
        pulse=asked.visit.pulse(place.sheet),
        **facts,
        **place.facts(),
    )
    if news:
        news.told = True  # so a reload does not say it again
    return page
