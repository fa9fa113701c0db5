"""A sheet, as its player or the GM may use it. A player is shown it without its secrets."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tales_tui.app.actor import Actor
from tales_tui.app.door import Door
from tales_tui.app.exporting import Exporter
from tales_tui.app.inviting import Visitor
from tales_tui.app.open_file import OpenFile
from tales_tui.app.past import Logged
from tales_tui.app.planning import Planner
from tales_tui.app.sheet_session import SheetSession
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.model import Character
from tales_tui.core.offers import Offer
from tales_tui.core.sheet import Sheet
from tales_tui.storage.document import Document


class SheetDoor(Door):
    def __init__(self, visitor: Visitor, session: SheetSession) -> None:
        super().__init__(visitor, session)
        self.session = session
        self._shown: tuple[Character, SheetSession] | None = None

    def kind(self) -> object:
        return self.session.game.id, self.session.is_minion

    def _secrets(self) -> Sequence[str]:
        return () if self.visitor.gm else self.session.game.secrets(self.session.owner)

    @property
    def shown(self) -> SheetSession:
        """To draw from. It is never saved."""
        real = self.session
        if not self._secrets():
            return real
        if self._shown is None or self._shown[0] is not real.owner:
            document = real.file.document
            veiled = Document(
                real.path, real.game.public(real.owner), document.decode, document.seen
            )
            session = SheetSession(real.around, OpenFile(veiled))
            minion = real.minion_index
            self._shown = real.owner, session if minion is None else session.minion(minion + 1)
        return self._shown[1]

    def _for(self, session: SheetSession, offer: Offer) -> Actor:
        actor = session.actor_for(offer)
        return Planner(actor) if offer.planned and isinstance(actor, SheetSession) else actor

    def _acting(self, offer: Offer) -> Actor:
        return self._for(self.session, offer)

    def _on_character(self, offer: Offer) -> bool:
        """The others, such as undo, work on the file."""
        return any(action.id == offer.action for action in self.session.game.actions())

    def _looking(self, offer: Offer) -> Actor:
        veil = self._secrets() and (not offer.action or self._on_character(offer))
        return self._for(self.shown if veil else self.session, offer)

    def _preview(self, offer: Offer) -> Outcome[Any]:
        outcome = super()._preview(offer)
        if self.visitor.gm or isinstance(outcome, Refusal):
            return outcome
        looking = self._looking(offer)
        if isinstance(outcome.value, Character) and isinstance(looking, SheetSession):
            reason = looking.game.gm_only(looking.character, outcome.value)
            return Refusal(reason) if reason else outcome
        return self._without_secrets(offer, outcome)

    def _perform(self, offer: Offer) -> Outcome[Any]:
        if self.visitor.gm:
            return super()._perform(offer)
        # A refusal from the real sheet could name what is hidden on it.
        tried = self._preview(offer) if self._secrets() else None
        if isinstance(tried, Refusal):
            return tried
        self.session.file.guard = self.session.game.gm_only
        try:
            return self._without_secrets(offer, super()._perform(offer))
        finally:
            self.session.file.guard = None

    def _without_secrets(self, offer: Offer, outcome: Outcome[Any]) -> Outcome[Any]:
        """Undo and the log quote the history."""
        if offer.action not in ("undo", "redo", "log"):
            return outcome
        if isinstance(outcome, Refusal):
            return replace(outcome, reason=self._line(outcome.reason))
        return replace(outcome, label="\n".join(map(self._line, outcome.label.split("\n"))))

    def _line(self, text: str) -> str:
        return next((f"A change to {name}" for name in self._secrets() if name in text), text)

    def log(self) -> list[Logged]:
        """Newest first."""
        return [c._replace(text=self.told(self._line(c.text))) for c in self.session.past().log()]

    def sheet_at(self, id: int) -> Sheet:
        """Raises `Mistyped`."""
        game, then = self.session.game, self.session.past().at(id)
        return game.sheet(
            then if self.visitor.gm else game.as_known_now(then, self.session.owner), private=True
        )

    def exporter(self) -> Exporter:
        return self.shown.exporter()
