"""What a plan would make of a hero, and at what price. It comes from trying the real actions."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from tales_tui.core.actions import Action, Context, attempt, declared_in
from tales_tui.core.commands import Command, read_command
from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.model import MAX_AMOUNT
from tales_tui.core.offers import Menu, Offer, cancel
from tales_tui.core.refs import position
from tales_tui.core.tense import future
from tales_tui.tavern.minions import as_heroes, put_back
from tales_tui.tavern.model import Entry, Hero, Plan
from tales_tui.tavern.prices import Price, tally

_PLENTY = MAX_AMOUNT // 2


class Foreseen(NamedTuple):
    command: str
    text: str
    price: Price
    """For a minion's step, in the minion's own XP."""
    short: Price
    """What is still to be earned, to get this far."""
    hero: Hero
    """After it, with plenty to spend."""
    problem: str = ""
    """Why it no longer applies. It is then passed over."""


def plannable() -> list[Action]:
    modules = ("stats", "buying", "dropping", "items", "minions")
    return [a for a in declared_in("tales_tui.tavern.actions", modules) if a.plannable]


def minion_at(hero: Hero, name: str) -> int:
    return position(name, [minion.name for minion in hero.minions], "minion")


def subject_of(hero: Hero, command: Command) -> Hero:
    return as_heroes(hero)[minion_at(hero, command.minion)] if command.minion else hero


@edit
def carry_out(hero: Hero, text: str, context: Context) -> Outcome[Hero]:
    """Do a step for real."""
    command = read_command(text, plannable())
    done = attempt(command.action, subject_of(hero, command), context, command.args)
    if isinstance(done, Refusal) or not command.minion:
        return done
    after = put_back(hero, minion_at(hero, command.minion), done.value)
    return Done(after, f"{done.label}, for {done.value.name}", done.warning)


def with_plenty(hero: Hero) -> Hero:
    return hero.but(ledger=(Entry(xp=_PLENTY, treasure=_PLENTY), *hero.ledger), plans=())


def _short(rich: Hero) -> Price:
    sums = tally(rich)
    earned, xp = sums.xp_earned - _PLENTY, _PLENTY - sums.xp_left
    for minion, sheet in zip(rich.minions, as_heroes(rich), strict=True):
        if minion.budget in ("half", "same"):
            xp = max(xp, tally(sheet).xp_spent * (2 if minion.budget == "half" else 1) - earned)
    return Price(max(xp, 0), max(_PLENTY - sums.treasure_left, 0))


def foresee(hero: Hero, plan: Plan, context: Context) -> list[Foreseen]:
    return [*_steps(with_plenty(hero), plan, context)]


def _steps(rich: Hero, plan: Plan, context: Context) -> Iterator[Foreseen]:
    short = Price()
    for text in plan.steps:
        done = carry_out(rich, text, context)
        if isinstance(done, Refusal):
            yield Foreseen(
                text, _as_typed(text), Price(), short, rich, done.reason.partition(" Choose ")[0]
            )
            continue
        command = read_command(text, plannable())
        price = Price.between(subject_of(rich, command), subject_of(done.value, command))
        rich, short = done.value, Price(*map(max, short, _short(done.value)))
        label = future(done.label.replace(f" ({price})", "")).removeprefix("Will ")
        label = label[0].upper() + label[1:]
        if command.minion:  # first, where a narrow list does not cut it off
            name = subject_of(rich, command).name
            label = f"{name}: {label.removesuffix(f', for {name}')}"
        yield Foreseen(text, label, price, short, rich)


def _as_typed(text: str) -> str:
    verb, _, rest = text.partition(" ")
    return f"{verb.replace('-', ' ').capitalize()} {rest}".strip()


def as_planned(hero: Hero, step: Foreseen | None) -> Hero:
    """The hero after a step, with an award of just what it takes to get there."""
    if step is None:
        return hero
    award = Entry(xp=step.short.xp, treasure=step.short.treasure, reason="Still to earn")
    return step.hero.but(ledger=(*step.hero.ledger[1:], *([award] if step.short else [])))


def within_reach(hero: Hero, context: Context) -> list[Offer]:
    """The first plan's steps that could be taken now, each by itself."""
    offers: dict[str, Offer] = {}
    for number, text in enumerate(hero.plans[0].steps if hero.plans else (), 1):
        if text not in offers and isinstance(done := carry_out(hero, text, context), Done):
            (step,) = foresee(hero, Plan(name="?", steps=(text,)), context)
            aside, price = str(step.price), Price.between(hero, done.value).amounts()
            offers[text] = Offer("take-step", {"step": number}, step.text, aside, price, ready=True)
    return [*offers.values()]


def reach_menu(hero: Hero, context: Context, when: str = "Now") -> Menu | None:
    offers = within_reach(hero, context)
    return (
        Menu(
            f"{when} within reach on your plan",
            [*offers, cancel("Not now")],
            "You can afford any one of these.",
        )
        if offers
        else None
    )


def without_step(hero: Hero, text: str) -> Hero:
    """Once a purchase is made, however it was made, no plan waits for it any more."""
    plans = []
    for plan in hero.plans:
        steps = [*plan.steps]
        if text in steps:
            steps.remove(text)
        plans.append(plan.but(steps=steps))
    return hero.but(plans=plans)


def following_rename(done: Outcome[Hero], what: str, old: str, new: str) -> Outcome[Hero]:
    """Steps go on meaning the same `what`: "item" or "minion"."""
    if isinstance(done, Refusal) or old == new or not done.value.plans:
        return done

    def renamed(text: str) -> str:
        with suppress(ValueError):
            command = read_command(text, plannable())
            words = shlex.split(text)
            if what == "minion" and command.minion == old:
                return shlex.join(
                    [new if (a, b) == ("--minion", old) else b for a, b in pairwise(["", *words])]
                )
            if what == "item" and not command.minion and command.args.get("item") == old:
                words[words.index(old, 1)] = new
                return shlex.join(words)
        return text

    plans = [plan.but(steps=[*map(renamed, plan.steps)]) for plan in done.value.plans]
    return replace(done, value=done.value.but(plans=plans))
