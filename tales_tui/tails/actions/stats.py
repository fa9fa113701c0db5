"""A hero's own bonuses, and who the hero is."""

from tales_tui.core.actions import Context, action
from tales_tui.core.describing import describing
from tales_tui.core.edits import Done, Outcome, Refusal, unchanged
from tales_tui.core.params import choice, titled
from tales_tui.tails.cards import STATS, Stat
from tales_tui.tails.checks import over_budget
from tales_tui.tails.edits.building import step_stat
from tales_tui.tails.model import Hero
from tales_tui.tails.narrator import budget_in_words, narrator_of

_STAT = choice("stat", "Stat", titled(STATS)).main()
_AGREE = "It changes your own part of the bonus by 1. Agree the numbers with your narrator."


@action("raise", "Raise a stat", _AGREE, _STAT)
def raise_stat(hero: Hero, context: Context, stat: Stat) -> Outcome[Hero]:
    return step_stat(hero, stat, 1)


@action("lower", "Lower a stat", _AGREE, _STAT)
def lower_stat(hero: Hero, context: Context, stat: Stat) -> Outcome[Hero]:
    return step_stat(hero, stat, -1)


@action(
    "use-campaign-rules",
    "Use the campaign's budget for own bonuses",
    "It replaces this sheet's own.",
    gm=True,
)
def use_campaign_rules(hero: Hero, context: Context) -> Outcome[Hero]:
    if context.library.campaign is None:
        return Refusal("This folder has no campaign.")
    after = hero.but(budget=narrator_of(context.library.campaign).budget)
    if after == hero:
        return unchanged(hero, "The sheet has the campaign's budget already")
    warning = next((problem.message for problem in over_budget(after)), "")
    return Done(after, f"Took the campaign's budget: {budget_in_words(after.budget)}", warning)


DESCRIBE = describing()
