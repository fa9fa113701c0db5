"""A sheet's plans: putting any purchase on one, and telling what it would come to."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from tales_tui.app.actor import Actor, Args
from tales_tui.app.sheet_session import SheetSession
from tales_tui.core.actions import Action
from tales_tui.core.commands import Command, write_command
from tales_tui.core.edits import Outcome, edit
from tales_tui.core.refs import position
from tales_tui.core.typed import NotThere
from tales_tui.tavern import plans
from tales_tui.tavern.model import Hero, Plan
from tales_tui.tavern.plans import Foreseen


class Forecast(NamedTuple):
    name: str
    steps: list[Foreseen]
    hero: Hero
    """As the plan would leave them."""

    def as_json(self) -> dict[str, Any]:
        short = self.steps[-1].short if self.steps else (0, 0)
        steps = [
            {
                "text": step.text,
                "xp": step.price.xp,
                "treasure": step.price.treasure,
                "xp_short": step.short.xp,
                "command": step.command,
                "problem": step.problem or None,
            }
            for step in self.steps
        ]
        return {"name": self.name, "steps": steps, "xp_short": short[0], "treasure_short": short[1]}


def _hero(session: SheetSession) -> Hero:
    hero = session.owner
    if not isinstance(hero, Hero) or hero.kind == "monster":
        raise NotThere(f"{hero.name} buys nothing with XP, so there is nothing to plan.")
    return hero


def plan_names(session: SheetSession) -> list[str]:
    return [plan.name for plan in _hero(session).plans]


def forecast(session: SheetSession, name: str | None = None) -> Forecast:
    """Of the plan with that name, or else the first. Raises `Mistyped`."""
    hero = _hero(session)
    if name is not None:
        try:
            plan = hero.plans[position(name, plan_names(session), "plan")]
        except NotThere as error:
            raise NotThere(f"{error} To start another, use new-plan.") from None
    else:
        plan = hero.plans[0] if hero.plans else Plan.model_construct(name="")
    steps = plans.foresee(hero, plan, session.around.context())
    return Forecast(plan.name, steps, plans.as_planned(hero, steps[-1] if steps else None))


class Planner(Actor):
    """Takes a sheet's purchases and puts them on a plan. Their subject is the hero by then."""

    def __init__(
        self, session: SheetSession, plan_name: str | None = None, minion: str = ""
    ) -> None:
        super().__init__(session.around)
        self._session, self._plan_name = session, plan_name
        self._minion = minion or session.minion_name
        self._owner = SheetSession(session.around, session.file)

    def declared(self) -> Iterator[tuple[Action, Any]]:
        steps = forecast(self._owner, self._plan_name).steps
        hero = steps[-1].hero if steps else plans.with_plenty(_hero(self._owner))
        for action in plans.plannable():
            yield action, plans.subject_of(hero, Command(action, {}, self._minion))

    def find(self, typed: str) -> tuple[Action, Any]:
        _hero(self._owner)
        if not (action := self._session.find(typed)[0]).plannable:
            raise NotThere(f"A plan holds what is bought or given up, and {action.id} is neither.")
        return super().find(typed)

    def _as_step(self, id: str, args: Args) -> dict[str, Any]:
        action, subject = self.find(id)
        command = Command(
            action,
            dict(args),
            subject.name if self._minion and "#" not in self._minion else self._minion,
        )
        step = write_command(command, subject, self.around.context(Random(0)))
        return {"step": step, "plan_name": self._plan_name}

    @edit
    def preview(self, id: str, args: Args) -> Outcome[Any]:
        return self._owner.preview("plan", self._as_step(id, args))

    @edit
    def perform(self, id: str, args: Args) -> Outcome[Any]:
        return self._owner.perform("plan", self._as_step(id, args))

    @edit
    def do(self, id: str, args: Args) -> Outcome[Any]:
        self._owner.catch_up()
        return self._owner.do("plan", self._as_step(id, args))
