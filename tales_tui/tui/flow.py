"""Taking a step: opening its menu or its form, performing its action, and going on to the next."""

from collections.abc import Callable
from typing import Any

from tales_tui.app.actor import Actor
from tales_tui.app.sheet_session import SheetSession
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.offers import Link, Menu, Offer, Step
from tales_tui.tui.host import Host


class Flow:
    def __init__(
        self,
        host: Host,
        actor: Actor,
        go: Callable[[Link], None],
        report: Callable[[Outcome[Any]], None],
        follow_choice: Callable[[Step], None] | None = None,
    ) -> None:
        self._follow_choice = follow_choice or self.follow
        self._host, self._actor, self._go, self._report = host, actor, go, report

    def follow(self, step: Step) -> None:
        if isinstance(step, Link):
            self._go(step)
            # A tab opens a moment later, and follows its own links then.
            for link in () if step.to == "tab" else step.then:
                self.follow(link)
        elif isinstance(step, Menu):
            from tales_tui.tui.dialogs.menu import MenuDialog  # the first frame needs no dialog

            self._host.open(MenuDialog(step, self._follow_choice))
        elif not step.action:
            self._report(Refusal(step.refusal))
        elif step.ready:
            self.finish(step, self._actor_for(step).perform(step.action, step.args))
        else:
            self._ask(step)

    def _actor_for(self, offer: Offer) -> Actor:
        actor = self._actor.actor_for(offer)
        if offer.planned and isinstance(actor, SheetSession):
            from tales_tui.app.planning import Planner

            return Planner(actor)
        return actor

    def _ask(self, offer: Offer) -> None:
        asked = self._actor_for(offer).question(offer)
        if isinstance(asked, Refusal):
            self._report(asked)
        elif isinstance(asked, Menu):
            self.follow(asked)
        elif asked.fields:
            from tales_tui.tui.dialogs.form import FormDialog

            dialog = FormDialog(asked, self._actor_for, offer, self.finish)
            self._host.open(dialog)
        else:
            self.follow(offer._replace(ready=True))

    def finish(self, offer: Offer, outcome: Outcome[Any]) -> None:
        self._report(outcome)
        if self._host.quitting:
            return
        for link in offer.then if isinstance(outcome, Done) else ():
            self.follow(link)
        if outcome.then:
            self.follow(outcome.then)
