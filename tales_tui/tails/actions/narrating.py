"""What the narrator sets for the whole campaign."""

import re

from tales_tui.core.actions import Context, Form, action, filled
from tales_tui.core.edits import Done, Outcome, Refusal, unchanged
from tales_tui.core.library import Campaign
from tales_tui.core.params import number, prose
from tales_tui.core.typed import Mistyped, quoted
from tales_tui.tails.narrator import (
    OURS,
    SECTION,
    Budget,
    Difficulty,
    Narrator,
    narrator_of,
    suggested_dcs,
)

_DCS = prose(
    "dcs",
    "DCs",
    'Each name and its number, such as "Easy 8; Hard 15". Empty for none.',
    hint="A name and a number on each line, such as: Slippery 12",
    lines=7,
).main()
_TOTAL = number(
    "total",
    "In all",
    "What the six may add up to.",
    hint="Empty for no budget",
    blank=None,
    least=0,
    positional=True,
)
_LOWEST = number("lowest", "Each at least", "The lowest that one may be.", hint="-1", blank=-1)
_HIGHEST = number("highest", "Each at most", "The highest that one may be.", hint="3", blank=3)
_NAME_FIRST = r"(?P<name>.*?)[\s:=(–—-]*(?:\bDC\s*)?(?<![0-9])(?P<dc>[0-9]{1,3})\)?\.?"
_NUMBER_FIRST = r"(?:DC\s*)?(?P<dc>[0-9]{1,3})[\s:=.)–—-]+(?P<name>\D.*)"


def _difficulties(typed: str) -> list[Difficulty]:
    """Raises `Mistyped`."""
    found = []
    for part in re.split(r"[;\n]|(?<=[0-9)]),|,(?=\s*(?:DC\s*)?[0-9]+\W+[^\W\d])", typed):
        if not (part := part.strip().lstrip("-*•").strip()):
            continue
        readings = (re.fullmatch(p, part, re.IGNORECASE) for p in (_NAME_FIRST, _NUMBER_FIRST))
        read = next((each for each in readings if each and each["name"]), None)
        if read is None:
            raise Mistyped(f"{quoted(part)} needs a name and a number, such as: Hard 15.")
        if read.start("name") == 0 and re.search(r"\s-$|[0-9]", part[: read.start("dc")]):
            raise Mistyped(f"{quoted(part)} needs one whole number above 0, such as: Hard 15.")
        found.append(Difficulty(name=read["name"], dc=int(read["dc"])))
    return found


def _set(campaign: Campaign, narrator: Narrator, label: str, warning: str = "") -> Done[Campaign]:
    if narrator == narrator_of(campaign):
        return unchanged(campaign)
    return Done(campaign.but(**{SECTION: narrator}), label, warning)


def _dcs_form(campaign: Campaign, context: Context) -> Form:
    narrator = narrator_of(campaign)
    lines = "\n".join(f"{name} {dc}" for name, dc in narrator.named().items())
    intro = "This builder does not have the game's table of DCs, so type in those that you use."
    intro = OURS if narrator.is_suggestion else intro
    return Form("The narrator's DCs", [_DCS.but(default=lines)], intro)


@action(
    "dcs",
    "Set the narrator's DCs",
    "Wherever a DC is asked for, its name will do.",
    _DCS,
    form=_dcs_form,
    gm=True,
)
def set_dcs(campaign: Campaign, context: Context, dcs: str) -> Outcome[Campaign]:
    narrator = narrator_of(campaign).but(dcs=_difficulties(dcs))
    return _set(campaign, narrator, f"Set the DCs: {narrator.dcs_in_words() or 'none'}")


@action(
    "suggest-dcs",
    "Start from our suggested DCs",
    OURS,
    unless=lambda campaign: "The narrator has DCs already." if narrator_of(campaign).dcs else "",
    gm=True,
)
def suggest_dcs(campaign: Campaign, context: Context) -> Outcome[Campaign]:
    narrator = narrator_of(campaign).but(dcs=suggested_dcs())
    return _set(campaign, narrator, f"Set the DCs: {narrator.dcs_in_words()}", OURS)


def _budget_form(campaign: Campaign, context: Context) -> Form:
    fields, budget = [_TOTAL, _LOWEST, _HIGHEST], narrator_of(campaign).budget
    intro = (
        "So that heroes start even. Species, Callings and levels add theirs on top. The game has "
        "no such rule: our own suggestion is 3 in all."
    )
    return Form("A budget for own bonuses", filled(fields, budget) if budget else fields, intro)


@action(
    "bonus-budget",
    "Set a budget for a hero's own bonuses",
    "New heroes start with it. An empty total means no budget.",
    *(_TOTAL, _LOWEST, _HIGHEST),
    form=_budget_form,
    gm=True,
)
def set_budget(campaign: Campaign, context: Context, **typed: int | None) -> Outcome[Campaign]:
    old = narrator_of(campaign)
    if "total" not in typed and not (old.budget and typed):
        return Refusal('Give the total, or "" for no budget.', mistyped=True)
    if typed.get("total", 0) is None:
        return _set(campaign, old.but(budget=None), "Removed the budget for own bonuses")
    budget = Budget.model_validate({**(vars(old.budget) if old.budget else {}), **typed})
    return _set(campaign, old.but(budget=budget), f"Set own bonuses to {budget.in_words()}")
