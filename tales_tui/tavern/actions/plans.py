"""Keeping plans. None of these but taking a step changes a balance."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.commands import read_command, write_command
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.params import flag, number, ref, text
from tales_tui.core.text import fold
from tales_tui.core.tuples import replaced, without
from tales_tui.tavern import plans
from tales_tui.tavern.actions import when
from tales_tui.tavern.model import Hero, Plan

_FIRST = Plan(name="My plan")
_WHICH = ref("which", "Plan", lambda hero, *_: [plan.name for plan in hero.plans], "Its name.")
_IN = _WHICH.but(name="plan_name", positional=False, required=False, help="If not the first plan.")
_NAME = text("name", "Name", "What to call it.", hint="Such as: Duelist").main()
_NOT_A_HERO = when.any_of(when.monster, when.minion)
_NO_PLANS = when.any_of(_NOT_A_HERO, when.lacking(lambda hero: hero.plans, "plans"))
_NO_STEPS = when.any_of(
    _NOT_A_HERO, when.lacking(lambda hero: any(plan.steps for plan in hero.plans), "planned steps")
)


def _steps(hero: Hero, context: Context, args: Mapping[str, Any]) -> Sequence[str]:
    return hero.plans[args.get("plan_name", 0)].steps if hero.plans else ()


_STEP = ref("step", "Step", _steps, "Its number, or some of its words.")


def _with_steps(hero: Hero, index: int, steps: Sequence[str]) -> Hero:
    kept = hero.plans or (_FIRST,)
    return hero.but(plans=replaced(kept, index, kept[index].but(steps=steps)))


@action(
    "plan",
    "Put a purchase on a plan",
    "It need not be affordable, and nothing is bought.",
    _IN,
    text("step", "Step", "Such as: buy Tumble.", hint="Such as: buy Tumble, or raise mind").main(),
    unless=_NOT_A_HERO,
)
def plan(hero: Hero, context: Context, step: str, plan_name: int = 0) -> Outcome[Hero]:
    old = (hero.plans or (_FIRST,))[plan_name]
    earlier = plans.foresee(hero, old, context)
    by_then = earlier[-1].hero if earlier else plans.with_plenty(hero)
    if isinstance(tried := plans.carry_out(by_then, step, context), Refusal):
        by_then_only = earlier and not tried.mistyped
        reason = (
            f"With the steps already on {old.name}: {tried.reason}"
            if by_then_only
            else tried.reason
        )
        return Refusal(reason, mistyped=tried.mistyped)
    command = read_command(step, plans.plannable())
    line = write_command(command, plans.subject_of(by_then, command), context)
    after = _with_steps(hero, plan_name, (*old.steps, line))
    new = plans.foresee(after, after.plans[plan_name], context)[-1]
    short = f"{new.short} to earn first" if new.short else "within reach now"
    return Done(after, f"Added to {old.name}: {new.text} ({new.price}; {short})")


@action(
    "take-step",
    "Take a step of a plan",
    "It is bought at today's price, and leaves the plan.",
    _IN,
    _STEP,
    unless=_NO_STEPS,
)
def take_step(hero: Hero, context: Context, step: int, plan_name: int = 0) -> Outcome[Hero]:
    line = hero.plans[plan_name].steps[step]
    done = plans.carry_out(hero, line, context)
    if isinstance(done, Refusal):
        return done
    after = plans.without_step(done.value, line)
    return replace(done, value=after, then=done.then or plans.reach_menu(after, context, "Still"))


@action("drop-step", "Take a step off a plan", "Nothing is sold.", _IN, _STEP, unless=_NO_STEPS)
def drop_step(hero: Hero, context: Context, step: int, plan_name: int = 0) -> Outcome[Hero]:
    old = hero.plans[plan_name]
    after = _with_steps(hero, plan_name, without(old.steps, step))
    return Done(after, f"Took step {step + 1} off {old.name}")


@action(
    "move-step",
    "Move a step of a plan",
    "The prices follow the new order.",
    _IN,
    _STEP,
    number("to", "New place", "Its new number.", least=1).main(),
    unless=_NO_STEPS,
)
def move_step(
    hero: Hero, context: Context, step: int, to: int, plan_name: int = 0
) -> Outcome[Hero]:
    steps = [*hero.plans[plan_name].steps]
    if to > len(steps):
        return Refusal(f"The plan has only {len(steps)} steps.")
    steps.insert(to - 1, steps.pop(step))
    return Done(_with_steps(hero, plan_name, steps), f"Made step {step + 1} step {to}")


def _taken(others: Sequence[Plan], name: str) -> Refusal[Hero] | None:
    if any(fold(other.name) == fold(name) for other in others):
        return Refusal(f"There is a plan called {name.strip()} already. Choose another name.")
    return None


@action(
    "new-plan",
    "Start another plan",
    "It becomes the first plan, which new steps go to.",
    _NAME,
    flag("copy", "Start from", "Start with the first plan's steps.", "Nothing", "The first plan"),
    unless=_NOT_A_HERO,
)
def new_plan(hero: Hero, context: Context, name: str, copy: bool = False) -> Outcome[Hero]:
    new = Plan(name=name, steps=hero.plans[0].steps if copy and hero.plans else ())
    return _taken(hero.plans, name) or Done(
        hero.but(plans=(new, *hero.plans)), f"Made the plan {new.name}"
    )


@action(
    "follow-plan",
    "Make a plan the first",
    "New steps go to it, and an award offers its steps.",
    _WHICH,
    unless=_NO_PLANS,
)
def follow_plan(hero: Hero, context: Context, which: int) -> Outcome[Hero]:
    chosen = hero.plans[which]
    after = hero.but(plans=(chosen, *without(hero.plans, which)))
    return Done(after, f"Made {chosen.name} the first plan")


@action(
    "rename-plan",
    "Rename a plan",
    "Its steps stay.",
    _WHICH,
    _NAME,
    unless=_NO_PLANS,
    form=lambda hero, _, which: Form("Rename a plan", [_NAME.but(default=hero.plans[which].name)]),
)
def rename_plan(hero: Hero, context: Context, which: int, name: str) -> Outcome[Hero]:
    old = hero.plans[which]
    new = old.but(name=name)
    done = Done(
        hero.but(plans=replaced(hero.plans, which, new)), f"Renamed {old.name} to {new.name}"
    )
    return _taken(without(hero.plans, which), name) or done


@action("drop-plan", "Throw a plan away", "Nothing is sold.", _WHICH, unless=_NO_PLANS)
def drop_plan(hero: Hero, context: Context, which: int) -> Outcome[Hero]:
    return Done(
        hero.but(plans=without(hero.plans, which)), f"Removed the plan {hero.plans[which].name}"
    )
