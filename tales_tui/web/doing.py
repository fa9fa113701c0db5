"""A button that was pressed, or a form that was sent."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from tales_tui.app.door import STALE
from tales_tui.core.actions import Form
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.offers import Link, Offer, planning
from tales_tui.web.address import Address, sheet_address
from tales_tui.web.dialogs import Verdict, destination, verdict_on
from tales_tui.web.memory import News, token_of
from tales_tui.web.place import Asked, Place
from tales_tui.web.steps import Steps
from tales_tui.web.wire import Garbled, answers_in, read_offer

_DIALOGS = ("text", "copy", "invitation", "export", "comparison")


class Upload(NamedTuple):
    name: str
    content: bytes


class Posted(NamedTuple):
    fields: Mapping[str, str]
    uploads: Mapping[str, Upload]


def _filled(offer: Offer, place: Place, posted: Posted) -> Offer:
    """Raises `Garbled`. Only an upload stands for a file: a request never names a path."""
    args = {**offer.args, **answers_in(posted.fields)}
    action = place.door.action(offer)
    paths = {param.name for param in action.params if param.path} if action else set()
    offer = offer._replace(args={k: v for k, v in args.items() if k not in paths})
    return offer._replace(planned=True) if "plan" in posted.fields else offer


def _performed(asked: Asked, place: Place, offer: Offer, posted: Posted) -> Outcome[Any]:
    """An upload is a file for as long as its action takes."""
    action, revision = place.door.action(offer), posted.fields.get("revision", "")
    wanted = [param.name for param in action.params if param.path == "upload"] if action else []
    name = next((name for name in wanted if f"file.{name}" in posted.uploads), None)
    if name is None:
        if wanted and place.door.allows(offer):
            return Refusal("Choose a file first.")
        return asked.visit.perform(place.door, offer, revision)
    upload = posted.uploads[f"file.{name}"]
    with TemporaryDirectory() as folder:
        path = Path(folder, "sent-" + re.sub(r"[^\w.-]+", "-", upload.name, flags=re.ASCII)[-60:])
        path.write_bytes(upload.content)
        offer = offer._replace(args={**offer.args, name: str(path)})
        outcome = asked.visit.perform(place.door, offer, revision)
    if isinstance(outcome, Refusal):
        return replace(outcome, reason=outcome.reason.replace(str(path), upload.name))
    return outcome


def previewed(asked: Asked, place: Place, posted: Posted) -> Verdict:
    """Raises `Garbled`."""
    offer = read_offer(posted.fields.get("offer", "")).offer
    outcome = place.door.preview(_filled(offer, place, posted))
    form = place.door.question(offer) if getattr(outcome, "by_chance", False) else None
    return verdict_on(outcome, form if isinstance(form, Form) else None)


def done(asked: Asked, place: Place, posted: Posted) -> Address:
    """Where to look next. Raises `Garbled`."""
    here, fields = asked.address.lasting(), posted.fields
    offer, confirm, opens = read_offer(fields.get("offer", ""))
    if not fields.get("once"):
        raise Garbled
    filled = "filled" in fields
    again = News(step=offer, typed=fields) if filled else News()
    if "preview" in fields:
        return here.but(news=asked.memory.news.keep(again))
    if not filled and (confirm or not offer.ready):
        question = asked.visit.question(place.door, offer)
        if not isinstance(question, Refusal) and (
            confirm or not isinstance(question, Form) or question.fields
        ):
            return here.but(news=asked.memory.news.keep(News(step=offer, confirm=confirm)))
    sending = token_of(sorted(fields.items()))
    if (earlier := asked.memory.done.get(sending)) is not None:
        return here.but(news=asked.memory.news.keep(News(f"That was already done: {earlier}")))
    outcome = _performed(asked, place, _filled(offer, place, posted), posted)
    if isinstance(outcome, Done):
        asked.memory.done.keep(outcome.report or outcome.label, sending)
        after = _after(asked, place, offer, outcome)
        return after.but(open=f"0.{opens}", search="") if opens else after
    again.text, again.refused = outcome.reason, True
    if outcome.reason == STALE:
        at = fields.get("at", "")
        again.more = tuple(place.changes(int(at) if at.isdecimal() and len(at) < 12 else 0))
    if outcome.then:
        again.step, again.typed = outcome.then, {}
    elif outcome.too_dear and not filled and "plans" in place.steps:
        again.way_out = planning(offer)._replace(label="Plan it for later", minion=offer.minion)
    return here.but(news=asked.memory.news.keep(again))


def _after(asked: Asked, place: Place, offer: Offer, outcome: Done[Any]) -> Address:
    here, then = asked.address.lasting(), outcome.then
    more = tuple(filter(None, (outcome.warning, *outcome.notices)))
    news = News(outcome.report or outcome.label, more=more, step=then)
    news.rolled, news.faces = outcome.rolled, outcome.faces
    news.undo = (
        bool(place.door.revision) and not outcome.rolled and offer.action not in ("undo", "redo")
    )
    if isinstance(then, Link) and then.to not in _DIALOGS:
        here, news.step = destination(Steps(asked, place), then), None
    if place.sheet and (path := getattr(place.door.actor, "path", place.sheet)) != place.sheet:
        here = sheet_address(path.stem, asked.parts.get("tab", ""))  # its file has been renamed
    return here.but(news=asked.memory.news.keep(news))
