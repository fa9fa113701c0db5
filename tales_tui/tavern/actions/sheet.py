"""Who the character is, and the sheet's own house rules."""

from typing import Any

from tales_tui.core.actions import Context, Form, action, filled
from tales_tui.core.describing import describing
from tales_tui.core.edits import Done, Outcome, Refusal, unchanged
from tales_tui.core.params import number
from tales_tui.tavern.actions import when
from tales_tui.tavern.campaign import house_rules
from tales_tui.tavern.edits.ledger import set_rules
from tales_tui.tavern.model import Hero
from tales_tui.tavern.monsters import ADVICE, for_traits
from tales_tui.tavern.rule_params import changed_rules, rule_params

DESCRIBE = describing(unless=when.minion)
_NOT_A_HERO = when.any_of(when.monster, when.minion)
_NUMBER = number("challenge_number", "Challenge Number", "How many boxes it has.").main()


@action(
    "house-rules",
    "Edit this sheet's house rules",
    "What you leave out stays. Any that differ from the standard are printed.",
    *rule_params(),
    unless=_NOT_A_HERO,
    form=lambda hero, context: Form("This sheet's house rules", rule_params(hero.rules)),
    gm=True,
)
def edit_rules(hero: Hero, context: Context, **typed: Any) -> Outcome[Hero]:
    return set_rules(hero, changed_rules(hero.rules, context.library, **typed), on=context.today)


@action(
    "use-campaign-rules",
    "Use the campaign's house rules",
    "They replace this sheet's own.",
    gm=True,
    unless=_NOT_A_HERO,
)
def use_campaign_rules(hero: Hero, context: Context) -> Outcome[Hero]:
    if context.library.campaign is None:
        return Refusal("This folder has no campaign. Edit the sheet's own house rules instead.")
    return set_rules(hero, house_rules(context.library), on=context.today)


@action(
    "challenge-number",
    "Set a monster's Challenge Number",
    "With no boxes left, it is defeated.",
    _NUMBER,
    unless=lambda h: "" if h.kind == "monster" else "A hero's is one of their house rules.",
    form=lambda hero, context: Form("Challenge Number", filled([_NUMBER], hero.rules)),
    gm=True,
)
def challenge_number(hero: Hero, context: Context, challenge_number: int) -> Outcome[Hero]:
    return set_rules(hero, hero.rules.but(challenge_number=challenge_number))


_TOTAL = number(
    "xp", "XP total", "How strong it is.", hint="Empty for none", blank=None, least=0
).main()


@action(
    "xp-total",
    "Set a monster's XP total",
    ADVICE,
    _TOTAL,
    unless=lambda h: "" if h.kind == "monster" else "Only a monster has one. Record an award.",
    form=lambda hero, _: Form("XP total", [_TOTAL.but(default=hero.xp_total)], ADVICE),
    gm=True,
)
def xp_total(hero: Hero, context: Context, xp: int | None) -> Outcome[Hero]:
    if (after := hero.but(xp_total=xp)) == hero:
        return unchanged(hero)
    if xp is None:
        return Done(after, "Removed the XP total")
    return Done(after, f"Set the XP total to {xp}, of which {for_traits(after)} is for traits")
