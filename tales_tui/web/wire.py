"""Offers and forms as a page carries them. Nothing that comes back is trusted."""

import json
from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from tales_tui.core.offers import Offer
from tales_tui.core.params import Param, gathered
from tales_tui.core.refs import Ref
from tales_tui.web.memory import token_of

_CARRIED: dict[str, type] = {
    "args": dict,
    "ready": bool,
    "planned": bool,
    "minion": Ref,
    "typed": dict,
}


class Garbled(Exception):
    """No page of ours sent this."""


class Sent(NamedTuple):
    offer: Offer
    confirm: bool
    opens: str
    """The row of the first list to open once it is done."""


def _plain(value: Any) -> Any:
    if isinstance(value, Ref):
        return {"#": [value.name, value.copy]}
    if isinstance(value, Mapping):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, tuple | list):
        return [*map(_plain, value)]
    return value.isoformat() if isinstance(value, date) else value


def _revived(table: dict[str, Any]) -> Any:
    match table:
        case {"#": [str(name), int(copy)]}:
            return Ref(name, copy)
    return table


def written(value: Any) -> str:
    return json.dumps(_plain(value), separators=(",", ":"))


def _read(text: str) -> Any:
    try:
        value = json.loads(text, object_hook=_revived)
        json.dumps(value, ensure_ascii=False).encode()  # half a surrogate pair could not be saved
    except (ValueError, RecursionError):
        raise Garbled from None
    return value


def written_offer(offer: Offer, confirm: bool = False) -> str:
    parts = {name: getattr(offer, name) for name in _CARRIED} | {"confirm": confirm}
    parts["opens"] = next((token_of(link.target) for link in offer.then if link.to == "row"), "")
    return written({"action": offer.action, **{k: v for k, v in parts.items() if v}})


def read_offer(text: str) -> Sent:
    """Raises `Garbled`."""
    parts = _read(text)
    if not isinstance(parts, dict) or not isinstance(action := parts.pop("action", None), str):
        raise Garbled
    confirm, opens = bool(parts.pop("confirm", False)), str(parts.pop("opens", ""))
    if any(type(value) is not _CARRIED.get(name) for name, value in parts.items()):
        raise Garbled
    return Sent(Offer(action, **parts), confirm, opens)


def field_name(param: Param) -> str:
    """Its first word says how to read its value."""
    if param.sets:
        return f"sets.{','.join(param.sets)}"
    return f"{'file' if param.path else 'choice' if param.choices else 'text'}.{param.key}"


def answers_in(form: Mapping[str, str]) -> dict[str, Any]:
    """A filled form as an action's arguments. Raises `Garbled`."""
    found: dict[str, Any] = {}
    for field, value in form.items():
        kind, _, key = field.partition(".")
        if kind == "text":
            found[key] = value.replace("\r\n", "\n")
        elif kind == "choice":
            found[key] = _read(value)
        elif kind == "sets":
            if not isinstance(values := _read(value), list):
                raise Garbled
            found |= zip(key.split(","), values, strict=False)
    return gathered(found)
