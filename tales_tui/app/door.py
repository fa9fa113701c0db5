"""An actor, as one visitor may use it. All of who may do what is checked here."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

from tales_tui.app.actor import Actor
from tales_tui.app.inviting import Visitor
from tales_tui.app.session import Session
from tales_tui.core.actions import Action, Form
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import ChangedOnDisk
from tales_tui.core.offers import Menu, Offer
from tales_tui.core.typed import Mistyped

Asked: TypeAlias = Form | Menu | Refusal[Any]
STALE = "Nothing was done, because this has changed since you last looked."
_known: dict[object, dict[str, Action]] = {}


def barred(visitor: Visitor, action: Action) -> str:
    """Why the visitor may not, from the action's own declaration."""
    if any(param.path == "local" for param in action.params):
        return "That names a place on the GM's computer, so it is done there."
    return "Only the GM can do that." if action.gm and not visitor.gm else ""


class Door:
    def __init__(self, visitor: Visitor, actor: Actor) -> None:
        self.visitor, self.actor = visitor, actor

    @property
    def revision(self) -> str:
        return self.actor.revision

    def kind(self) -> object:
        """What actors with the same actions have in common."""
        return type(self.actor), getattr(self.actor, "game", None)

    def action(self, offer: Offer) -> Action | None:
        known = _known.setdefault(self.kind(), {})
        if offer.action not in known:
            try:
                return known.setdefault(offer.action, self._acting(offer).find(offer.action)[0])
            except Mistyped:
                return None
        return known[offer.action]

    def allows(self, offer: Offer) -> bool:
        """For what to show. Each way in checks for itself."""
        return (action := self.action(offer)) is not None and not barred(self.visitor, action)

    def applies(self, offer: Offer) -> bool:
        try:
            action, subject = self._looking(offer).find(offer.action)
        except Mistyped:
            return False
        return not action.why_not(subject)

    def actions(self) -> list[Action]:
        return [a for a in self._looking(Offer("")).actions() if not barred(self.visitor, a)]

    def _acting(self, offer: Offer) -> Actor:
        return self.actor.actor_for(offer)

    def _looking(self, offer: Offer) -> Actor:
        """For all that changes nothing."""
        return self._acting(offer)

    def _checked(self, offer: Offer, work: Callable[[], Any]) -> Any:
        try:
            reason = barred(self.visitor, self._acting(offer).find(offer.action)[0])
            result = Refusal(reason) if reason else work()
        except Mistyped as error:
            result = Refusal(str(error))
        if isinstance(result, Refusal):
            return replace(result, reason=self.told(result.reason))
        if not isinstance(result, Done):
            return result
        texts = {name: self.told(getattr(result, name)) for name in ("label", "warning", "report")}
        return replace(result, **texts, notices=tuple(map(self.told, result.notices)))  # type: ignore[arg-type]

    def told(self, text: str) -> str:
        """Without the folder's place on the GM's computer."""
        folder = self.actor.around.folder.path
        for spelling in (
            (os.path.realpath(folder), folder.absolute(), folder) if os.sep in text else ()
        ):
            text = text.replace(f"{spelling}{os.sep}", "")
        return text

    def question(self, offer: Offer) -> Asked:
        asked: Asked = self._checked(offer, lambda: self._looking(offer).question(offer))
        return asked

    def preview(self, offer: Offer) -> Outcome[Any]:
        outcome: Outcome[Any] = self._checked(offer, lambda: self._preview(offer))
        return outcome

    def _preview(self, offer: Offer) -> Outcome[Any]:
        return self._looking(offer).preview(offer.action, offer.args)

    def perform(self, offer: Offer, revision: str) -> Outcome[Any]:
        """With the `revision` that the visitor saw. Nothing is left unsaved."""
        if revision != self.revision:
            return Refusal(STALE)
        outcome: Outcome[Any] = self._checked(offer, lambda: self._perform(offer))
        return outcome

    def _perform(self, offer: Offer) -> Outcome[Any]:
        outcome = self._acting(offer).perform(offer.action, offer.args)
        if isinstance(self.actor, Session) and (failure := self.actor.failure):
            self.actor.file.give_up()
            return Refusal(STALE if isinstance(failure, ChangedOnDisk) else str(failure))
        return outcome
