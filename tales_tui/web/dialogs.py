"""Taking a step that changes nothing: it opens a dialog, or leads to another address."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tales_tui.app.inviting import only_here
from tales_tui.core.actions import Form
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.offers import Link, Menu, Offer, Step
from tales_tui.core.params import Param
from tales_tui.core.refs import Ref
from tales_tui.web.address import Address, sheet_address
from tales_tui.web.cells import without_keys
from tales_tui.web.exports import export_facts
from tales_tui.web.memory import token_of
from tales_tui.web.steps import Steps
from tales_tui.web.wire import answers_in, field_name, written, written_offer

_PAGES = {"table": "/table", "review": "/review", "packs": "/packs"}
_MOST_SIDE_BY_SIDE = 6
_LONGEST_BUTTON = 22
_VERBS = {
    "Add",
    "Award",
    "Build",
    "Buy",
    "Delete",
    "Give",
    "Import",
    "Invite",
    "Pay",
    "Rename",
    "Revoke",
    "Roll",
    "Sell",
    "Spend",
    "Take",
    "Undo",
    "Upgrade",
}
_SAVING = {"Edit", "Say", "Type", "Make", "Set", "Correct", "Write", "Rewrite", "Record"}


@dataclass
class Dialog:
    kind: str
    """Its macro in dialogs.html."""
    title: str
    intro: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)


class Field(NamedTuple):
    param: Param
    name: str
    value: str
    options: list[tuple[str, str]]
    widget: str


class Verdict(NamedTuple):
    text: str
    refused: bool = False
    warning: str = ""


def verdict_on(outcome: Outcome[Any], form: Form | None = None) -> Verdict:
    if isinstance(outcome, Refusal):
        return Verdict(outcome.reason, True)
    if outcome.by_chance and form:
        return Verdict(without_keys(form.by_chance) or outcome.label)
    return Verdict(outcome.label, warning=outcome.warning)


def _field(param: Param, drafted: Mapping[str, Any], typed: Mapping[str, str]) -> Field:
    name, start = field_name(param), drafted.get(param.key, param.default)
    options = [(written(value), label) for value, label in param.choices.items()]
    if options:
        value = written(start) if start in param.choices else options[0][0]
        widget = "radios" if len(options) <= _MOST_SIDE_BY_SIDE else "select"
    else:
        value, widget = "" if start is None else str(start), "file" if param.path else param.kind
    return Field(param, name, typed.get(name, value), options, widget)


def _verb(title: str, fields: list[Field]) -> str:
    """An action's title starts with what it does."""
    verb = title.partition(" ")[0].rstrip(",")
    if any(each.widget == "file" for each in fields):
        return "Upload"
    if verb in _SAVING:
        return "Save"
    return verb if verb in _VERBS and len(title) > _LONGEST_BUTTON else title


def _form(steps: Steps, offer: Offer, form: Form) -> Dialog:
    news, door = steps.news, steps.place.door
    fields = [_field(param, offer.typed, news.typed if news else {}) for param in form.fields]
    answers = answers_in({each.name: each.value for each in fields})
    outcome = door.preview(offer._replace(args={**offer.args, **answers}))
    verdict = verdict_on(outcome, form)
    if any(param.path for param in form.fields):
        verdict = Verdict("")
    elif isinstance(outcome, Refusal) and fields and not (news and news.typed):
        # An empty form is not yet a mistake.
        blank = outcome.mistyped or any(f.param.required and not f.value for f in fields)
        verdict = Verdict("" if blank and not offer.typed else verdict.text)
    if news and news.refused and news.step is offer:
        verdict, news.told = Verdict(news.text, True, " ".join(news.more)), True
    action = door.action(offer)
    facts = {
        "fields": fields,
        "offer": written_offer(offer._replace(typed={})),
        "verdict": verdict,
        "may_plan": bool(
            action and action.plannable and not offer.planned and steps.place.steps.get("plans")
        ),
        "button": "Put it on my plan"
        if offer.planned
        else _verb(action.title if action else "", fields),
    }
    title = f"For your plan: {form.title}" if offer.planned else form.title
    bare = all(each.widget == "file" for each in fields)
    intro = f"{offer.intro} {form.intro}".strip() or (action.help if action and bare else "")
    return Dialog("form", title or (action.title if action else ""), intro, facts)


def opened(steps: Steps, step: Step, where: str) -> Dialog | Address:
    confirm = bool(steps.news and steps.news.confirm)
    if isinstance(step, Offer) and not step.action:
        return Dialog("text", "That can't be done now", step.refusal, {"text": ""})
    if isinstance(step, Offer):
        asked = steps.asked.visit.question(steps.place.door, step)
        if isinstance(asked, Refusal):
            typed = (
                "\n\n".join(v for k, v in steps.news.typed.items() if k.startswith("text.") and v)
                if steps.news
                else ""
            )
            return Dialog("text", "That can't be done now", asked.reason, {"text": typed})
        if isinstance(asked, Form):
            return _form(steps, step, asked)
        step = asked
    if isinstance(step, Menu):
        return Dialog(
            "menu", step.title, step.intro, {"controls": steps.menu(step, where, confirm)}
        )
    return _shown(steps, step, where) or destination(steps, step)


def _shown(steps: Steps, link: Link, where: str) -> Dialog | None:
    match link.to:
        case "text":
            kind = "reading" if where.startswith("page.") else "text"  # nobody pastes the help
            return Dialog(kind, link.target[0], facts={"text": link.target[1]})
        case "copy":
            return Dialog("text", "To paste", facts={"text": link.target})
        case "invitation":
            import segno

            title, address, warning = link.target
            code = segno.make(address, error="m").svg_inline(
                omitsize=True, light="#fff", title="The link as a QR code"
            )
            facts = {"link": address, "code": code, "only_here": only_here(address)}
            return Dialog("invitation", title, warning, facts)
        case "comparison":
            compared = link.target()
            return Dialog("comparison", compared.title, facts={"compared": compared})
        case "export":
            return Dialog(
                "export", "Print, save or paste", facts=export_facts(steps, link.target, where)
            )
    return None


def destination(steps: Steps, link: Link) -> Address:
    here, stem = steps.address, steps.place.sheet.stem if steps.place.sheet else ""
    for each in (link, *link.then):
        match each.to, each.target:
            case "show", changes:
                here = steps.filtered(changes)
                here = here.but(open="", rows="") if each.top or "sent" in changes else here
            case "tab", tab:
                here = sheet_address(stem, tab, here.params.get("minion", ""))
            case "role", role:
                here = here.but(step=f"view.{role}")
            case "list", number:
                here = here.at(f"list-{number}")
            case "row", key:
                here = here.but(open=f"0.{token_of(key)}")
                here = here.at("list-1") if steps.place.view_name == "review" else here
            case "search", _:
                here = here.at("search")
            case "minion", Ref() as minion:
                here = sheet_address(stem, "", str(minion))
            case (("sheet" | "file"), Path() as path):
                here = sheet_address(path.stem)
            case "pack", Path() as path:
                here = Address(f"/packs/{path.stem}")
            case page, _ if page in _PAGES:
                here = Address(_PAGES[page])
    return here
