"""A roll as a line to paste into another site."""

from tales_tui.core.actions import Context, action
from tales_tui.core.dice import Dice
from tales_tui.core.dice_lines import HELP, ID, SITE, TITLE, Keep, Throw
from tales_tui.core.edits import Outcome
from tales_tui.core.offers import Menu, Offer
from tales_tui.tavern.actions import rolling
from tales_tui.tavern.edits.rolling import named
from tales_tui.tavern.minions import acting
from tales_tui.tavern.model import Hero
from tales_tui.tavern.rolls import ROLL_KINDS

_KEPT: tuple[Keep, ...] = ("lowest", "middle", "highest")
_STAT, *_HOW = (p for p in rolling.roll.params if p.name in ("stat", "increased", "decreased"))


def _throw(hero: Hero, stat: str, increased: bool = False, decreased: bool = False) -> Throw:
    bonus = acting(hero).stats[named(hero, stat)[1]]
    return Throw(Dice(3, 20, bonus), _KEPT[1 + increased - decreased])


@action(ID, TITLE, HELP, _STAT, SITE, *_HOW, unless=rolling.roll.unless)
def roll_line(hero: Hero, context: Context, stat: str, site: str, **how: bool) -> Outcome[Hero]:
    return _throw(hero, stat, **how).told(hero, site)


def menu(hero: Hero, roll: Offer) -> Menu:
    """The lines for a roll that the Play tab offers."""
    throw, name = _throw(hero, **roll.args), named(hero, roll.args["stat"])[0]
    intro = f"{name}, {ROLL_KINDS[_KEPT.index(throw.keep)]}. Nothing is rolled here."
    return Menu("Copy the roll for", [*throw.offers(roll)], intro)
