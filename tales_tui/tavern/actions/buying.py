"""Getting a trait or an item trait: from the catalogue, or in the player's own words."""

from dataclasses import replace
from functools import partial
from typing import Any

from tales_tui.core.actions import Action, Context, Form
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.offers import Link, Menu, Offer, cancel
from tales_tui.core.params import Param
from tales_tui.core.text import listed
from tales_tui.tavern.actions import trait_params as asked
from tales_tui.tavern.actions import when, wording
from tales_tui.tavern.catalogue import HOMEBREW
from tales_tui.tavern.choices import answers_of
from tales_tui.tavern.edits.traits import take_trait
from tales_tui.tavern.minions import unclaimed
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.offers import holder_at, open_choice, usual_choice
from tales_tui.tavern.traits import ATTACK_STATS, OwnedTrait, Trait


def _how(hero: Hero, holder: Holder) -> list[Param]:
    return [asked.FOUND] if hero.phase == "play" and isinstance(holder, int) else []


def _take(
    hero: Hero, context: Context, trait: Trait, holder: Holder, choice: str = "", **how: Any
) -> Outcome[Hero]:
    if how.get("found") and holder == "body":
        return Refusal("Only an item's traits are found. Buy it, or gain it free.")
    outcome = take_trait(hero, trait, holder, choice=choice, on=context.today, **how)
    if isinstance(outcome, Refusal):
        return outcome
    if trait.asks and not choice:
        outcome = replace(outcome, warning=f"Its {trait.asks.lower()} is still to be chosen.")
    after = outcome.value
    answers = answers_of(after, after.traits_on(holder)[-1])
    if waiting := [q.name for q in trait.questions if not answers[q.name]]:
        still = f"Still to agree with your GM: {listed(waiting)}."
        outcome = replace(outcome, warning=f"{outcome.warning} {still}".strip())
    for answer in hero.answers:
        if answer not in after.answers:
            changed = f"{answer.name} was {answer.text}, and changes for all your traits."
            outcome = replace(outcome, warning=f"{changed} {outcome.warning}".strip())
    if hero.kind == "hero" and after.traits_on(holder)[-1] in unclaimed(after):
        steps: list[Offer | Link] = [
            Offer("add-minion", {"trait": trait.name}, "Build it now"),
            cancel("Later", "on the Minions tab"),
        ]
        return replace(outcome, then=Menu(f"{trait.name} comes with a minion", steps))
    return outcome


def _buy(
    hero: Hero, context: Context, trait: str, item: int | None = None, choice: str = "", **how: bool
) -> Outcome[Hero]:
    holder = holder_at(hero, item)
    known, in_brackets = asked.from_catalogue(
        trait, "self" if how.get("power") else holder, context
    )
    chosen, answers = asked.chosen(known, choice or in_brackets, context)
    style, given = chosen or usual_choice(hero, known), {k: v for k, v in answers.items() if v}
    outcome = _take(hero, context, known, holder, style, answers=given, **how)
    if isinstance(outcome, Done) and known.effects.attack and not chosen:
        styles = ", ".join(f"{style} for {stat.title()}" for style, stat in ATTACK_STATS.items())
        return replace(
            outcome, warning=f"That style suits your best stat. The choices are {styles}."
        )
    return outcome


def _unanswered(hero: Hero, trait: Trait) -> list[Param]:
    """A deity that another trait has named is not asked for again."""
    fields = asked.choice_fields(hero, OwnedTrait.of(trait, usual_choice(hero, trait)))
    settled = {answer.name for answer in hero.answers}
    shared = {question.name for question in trait.questions if question.shared}
    return [field for field in fields if field.label not in settled & shared]


def _buy_form(
    hero: Hero, context: Context, trait: str, item: int | None = None, free: bool = False
) -> Form:
    holder = holder_at(hero, item)
    known, _ = asked.from_catalogue(trait, holder, context)
    fields, how = _unanswered(hero, known), [] if free else _how(hero, holder)
    if fields and not how:
        tried = take_trait(hero, known, holder, choice=open_choice(hero, known, holder), free=free)
        if not isinstance(tried, Done):  # no use asking when the answer is no whatever is chosen
            fields = []
    return Form(known.name, fields + how, known.summary)


def _power_form(hero: Hero, context: Context, item: int, trait: str) -> Form:
    known, _ = asked.from_catalogue(trait, "self", context)
    power = OwnedTrait.of(known, usual_choice(hero, known)).but(power=True)
    return Form(known.name, asked.choice_fields(hero, power), known.summary)


def _blank(holder: Holder) -> Trait:
    return Trait(name="?", category="combat", theme=HOMEBREW if holder == "self" else "")


def _write(
    hero: Hero,
    context: Context,
    item: int | None = None,
    free: bool = False,
    found: bool = False,
    **typed: Any,
) -> Outcome[Hero]:
    holder = holder_at(hero, item)
    trait = wording.reworded(_blank(holder), **typed)
    return _take(hero, context, trait, holder, free=free, found=found)


def _write_form(hero: Hero, context: Context, item: int | None = None, name: str = "") -> Form:
    holder = holder_at(hero, item)
    fields = [*wording.fields(_blank(holder), name, holder), *wording.TRACKING[1:]]
    fields += _how(hero, holder)
    if holder == "self" and hero.kind != "monster":
        fields.append(asked.FREE)
    return Form("Your own trait", fields)


def _wording(holder: Holder) -> tuple[Param, ...]:
    category = wording.categories(holder).but(default="combat")
    return wording.NAME.main(), category, wording.SUMMARY, wording.BOXES, *wording.TRACKING


ACTIONS = [
    Action(
        "buy",
        "Buy a trait",
        "The first in each category costs 1 XP, the second 2, and so on.",
        _buy,
        (asked.LISTED, asked.CHOICE, asked.FREE),
        form=_buy_form,
        plannable=True,
    ),
    Action(
        "write-trait",
        "Write a trait of your own",
        "It is priced like any other trait of its category.",
        _write,
        (*_wording("self"), asked.FREE),
        form=_write_form,
        plannable=True,
    ),
    Action(
        "buy-item-trait",
        "Buy a trait for an item",
        "An item's first trait in each category costs 1 Treasure, its second 2, and so on.",
        _buy,
        (asked.HOLDER, asked.LISTED, asked.CHOICE, asked.FREE, asked.FOUND),
        when.monster,
        _buy_form,
        plannable=True,
    ),
    Action(
        "add-power",
        "Give a magic item a power",
        "Any trait in the catalogue, as agreed with your GM. It has no price.",
        partial(_buy, power=True),
        (asked.ITEM, asked.POWER, asked.CHOICE),
        when.any_of(when.no_items, when.form),
        _power_form,
    ),
    Action(
        "write-item-trait",
        "Write an item trait of your own",
        "It is priced like any other item trait of its category.",
        _write,
        (asked.HOLDER, *_wording("body"), asked.FREE, asked.FOUND),
        when.monster,
        _write_form,
        plannable=True,
    ),
]
