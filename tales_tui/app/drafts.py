"""A form that was left half filled in, kept so that it can be offered again."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from tales_tui.core.offers import Link, Menu, Offer
from tales_tui.core.refs import Ref
from tales_tui.core.text import shortened
from tales_tui.storage import unfinished


class Drafts(NamedTuple):
    """The one draft that a sheet, a minion, the table or the roster can have."""

    about: Path
    part: str
    place: str
    """Where it will be offered, in words."""

    def keep(self, offer: Offer, title: str, text: str) -> bool:
        """`offer.typed` is what has been typed, and `text` the same for people to read."""
        import json

        draft: dict[str, Any] = {"action": offer.action, "args": offer.args, "typed": offer.typed}
        draft |= {"title": title, "text": text, "minion": offer.minion}
        content = json.dumps({**draft, "planned": offer.planned}, default=str)
        return unfinished.keep(self.about, self.part, content.encode())

    def keep_on_leaving(self, offer: Offer, title: str, text: str) -> str:
        """Keep it one way or another, and say how to get it back."""
        if self.keep(offer, title, text):
            return f"What you typed in “{title}” is kept for when you next open {self.place}."
        kept = unfinished.keep_as_text(self.about.parent, f"{self.place}: {title}\n{text}")
        return f"What you typed in “{title}” is kept as {kept}" if kept else f"You typed:\n{text}"

    def forget(self) -> None:
        unfinished.forget(self.about, self.part)

    def waiting(self) -> Menu | None:
        if not (raw := unfinished.kept(self.about, self.part)):
            return None
        import json

        with suppress(ValueError, LookupError, TypeError, AttributeError):  # a damaged draft
            draft = json.loads(raw)
            title, text = str(draft["title"]), str(draft["text"])
            offer = Offer(str(draft["action"]), _args(draft["args"]), "Carry on with it")
            if whose := draft.get("minion"):
                offer = offer._replace(minion=Ref(*whose))
            steps: list[Offer | Link] = [
                offer._replace(typed=dict(draft["typed"]), planned=bool(draft["planned"])),
                Link("text", (title, text), "Read it"),
                Link("forget", label="Throw it away"),
            ]
            return Menu(f"Left unfinished: {title}", steps, shortened(text.strip(), 300))
        return None


def _args(stored: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: Ref(*value) if isinstance(value, list) else value for name, value in stored.items()
    }
