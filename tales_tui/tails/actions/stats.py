"""A hero's own bonuses, and who the hero is."""

from tales_tui.core.actions import Context, action
from tales_tui.core.describing import describing
from tales_tui.core.edits import Outcome
from tales_tui.core.params import choice, titled
from tales_tui.tails.cards import STATS, Stat
from tales_tui.tails.edits.building import step_stat
from tales_tui.tails.model import Hero

_STAT = choice("stat", "Stat", titled(STATS)).main()
_AGREE = "It changes your own part of the bonus by 1. Agree the numbers with your narrator."


@action("raise", "Raise a stat", _AGREE, _STAT)
def raise_stat(hero: Hero, context: Context, stat: Stat) -> Outcome[Hero]:
    return step_stat(hero, stat, 1)


@action("lower", "Lower a stat", _AGREE, _STAT)
def lower_stat(hero: Hero, context: Context, stat: Stat) -> Outcome[Hero]:
    return step_stat(hero, stat, -1)


DESCRIBE = describing()
