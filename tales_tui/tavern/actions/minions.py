"""Taking on, changing and dismissing minions."""

from dataclasses import replace
from typing import Any

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, value_or
from tales_tui.core.names import candidates
from tales_tui.core.offers import Link
from tales_tui.core.params import Param, choice, number, ref, text
from tales_tui.core.refs import refs
from tales_tui.core.typed import Mistyped, NotThere
from tales_tui.tavern.actions import when
from tales_tui.tavern.edits import minions
from tales_tui.tavern.minions import granted, recruiting
from tales_tui.tavern.model import Hero, Minion
from tales_tui.tavern.plans import following_rename
from tales_tui.tavern.traits import OwnedTrait

_WHO = ref("who", "Minion", lambda hero, *_: [m.name for m in hero.minions], "The minion's name.")
_GRANTING = ref(
    "trait",
    "Trait that brings a minion",
    lambda hero, *_: [trait.name for trait in _bringing(hero)],
    "The trait that it comes with, such as Companion.",
).but(positional=False, required=False)
_TERMS = "What it does, and for what in return"
_SHARES = {"half": "Half of yours", "same": "The same", "fixed": "Fixed"}
_PARAMS = (
    text("name", "Name", "What it is called."),
    text("contract", "Contract", f"{_TERMS}.", hint=_TERMS),
    choice("share", "XP", _SHARES, "Its XP, beside yours."),
    number("xp", "Fixed XP", "A fixed amount of XP.", hint="Only for a fixed amount", blank=None),
    number(
        "challenge_number",
        "Challenge Number",
        "If not the same as yours.",
        hint="As yours",
        blank=None,
    ),
)
_NO_MINIONS = when.lacking(lambda hero: hero.minions, "minions")


def _bringing(hero: Hero) -> list[OwnedTrait]:
    """Those with room come first."""
    room = recruiting(hero)
    return room + [t for t in hero.in_effect() if granted(hero, t) and t not in room]


def _fields(minion: Minion, name: str) -> list[Param]:
    fixed = minion.budget if isinstance(minion.budget, int) else None
    share = minion.budget if fixed is None else "fixed"
    values = (name, minion.contract, share, fixed, minion.challenge_number)
    return [param.but(default=value) for param, value in zip(_PARAMS, values, strict=True)]


def _parts(share: str = "", xp: int | None = None, **parts: Any) -> dict[str, Any]:
    if share in ("half", "same"):
        return {**parts, "budget": share}
    if xp is None and share:
        raise Mistyped("Give the fixed XP.")
    return parts if xp is None else {**parts, "budget": xp}


def _start(hero: Hero, trait: int | None) -> Minion:
    if trait is None:
        return Minion(name="?")
    granting = _bringing(hero)[trait]
    if granting not in recruiting(hero):
        names = candidates(hero.minions[n].name for n in granted(hero, granting))
        raise NotThere(f"{granting.name} brings no more minions. Dismiss {names} first.")
    effects = granting.effects
    return Minion(
        name="?",
        budget=effects.minion or 0,
        contract=effects.contract,
        granted_by=granting.name,
        form=effects.form,
    )


@action(
    "add-minion",
    "Take on a minion",
    "It has its own XP, stats and traits, bought as yours are.",
    _PARAMS[0].main(),
    *_PARAMS[1:],
    _GRANTING,
    unless=when.any_of(when.monster, when.minion),
    form=lambda hero, _, trait=None: Form(
        "A new minion", _fields(_start(hero, trait), ""), on_quit="do"
    ),
    plannable=True,
)
def add(hero: Hero, context: Context, trait: int | None = None, **parts: Any) -> Outcome[Hero]:
    minion = _start(hero, trait).but(**_parts(**parts))
    outcome = minions.add_minion(hero, minion, on=context.today)
    if isinstance(outcome, Done):
        return replace(
            outcome, then=Link("minion", refs(m.name for m in outcome.value.minions)[-1])
        )
    return outcome


def _change_form(hero: Hero, context: Context, who: int) -> Form:
    minion = hero.minions[who]
    return Form(minion.name, _fields(minion, minion.name))


@action(
    "change-minion",
    "Edit a minion's name, contract or XP",
    "What you leave out stays.",
    _WHO,
    *_PARAMS,
    unless=_NO_MINIONS,
    form=_change_form,
)
def change(hero: Hero, context: Context, who: int, **parts: Any) -> Outcome[Hero]:
    done = minions.change_minion(hero, who, on=context.today, **_parts(**parts))
    return following_rename(
        done, "minion", hero.minions[who].name, value_or(hero, done).minions[who].name
    )


@action("dismiss-minion", "Dismiss a minion", "It leaves the sheet.", _WHO, unless=_NO_MINIONS)
def dismiss(hero: Hero, context: Context, who: int) -> Outcome[Hero]:
    return minions.dismiss_minion(hero, who, on=context.today)


def trainers(hero: Hero) -> list[OwnedTrait]:
    return [trait for trait in hero.in_effect() if trait.effects.training]


@action(
    "train-minion",
    "Train a minion",
    "For a trait that allows it. The minion gains 1 XP, up to the trait's limit.",
    _WHO,
    unless=when.any_of(_NO_MINIONS, when.lacking(trainers, "trait that trains minions")),
)
def train(hero: Hero, context: Context, who: int) -> Outcome[Hero]:
    tried = [minions.train(hero, who, trait, on=context.today) for trait in trainers(hero)]
    return next((outcome for outcome in tried if isinstance(outcome, Done)), tried[0])
