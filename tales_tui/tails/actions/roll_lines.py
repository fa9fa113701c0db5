"""A roll as a line to paste into another site."""

from dataclasses import replace

from tales_tui.core.actions import Context, action
from tales_tui.core.dice import Dice
from tales_tui.core.dice_lines import HELP, ID, SITE, TITLE, Keep, Throw
from tales_tui.core.edits import Outcome
from tales_tui.core.offers import Menu, Offer
from tales_tui.core.params import flag
from tales_tui.core.typed import Mistyped
from tales_tui.tails.actions import play
from tales_tui.tails.cards import Stat
from tales_tui.tails.d20 import Edge, Edges, dice_for
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import bonus
from tales_tui.tails.rolls import Check, check_named, edges_for, with_stat

_KEPT: dict[Edge, Keep] = {"disadvantage": "lowest", "normal": "all", "advantage": "highest"}
_SHARED = ("what", "advantage", "disadvantage", "using")
_WHAT, *_HOW = (param for param in play.roll.params if param.name in _SHARED)
_DAMAGE = flag("damage", "Damage", "A weapon's damage, in place of its attack.")


def _throw(check: Check, edges: Edges) -> Throw:
    return Throw(replace(dice_for(edges.edge), bonus=check.bonus), _KEPT[edges.edge])


def _damage(hero: Hero, check: Check) -> Throw:
    if check.weapon is None:
        raise Mistyped(f"{check.name} is no weapon, so it has no damage.")
    dice = Dice.parse(check.weapon.damage)
    return Throw(replace(dice, bonus=dice.bonus + bonus(hero, check.weapon.stat).total))


@action(ID, TITLE, HELP, _WHAT, SITE, *_HOW, _DAMAGE)
def roll_line(
    hero: Hero,
    context: Context,
    what: str,
    site: str,
    using: Stat | None = None,
    damage: bool = False,
    advantage: bool = False,
    disadvantage: bool = False,
) -> Outcome[Hero]:
    check = with_stat(hero, check_named(hero, what), using)
    edges = edges_for(hero, check, Edges.asked(advantage, disadvantage))
    return (_damage(hero, check) if damage else _throw(check, edges)).told(hero, site)


def menu(hero: Hero, roll: Offer) -> Menu:
    """The lines for a roll that the Play tab offers."""
    args = {name: value for name, value in roll.args.items() if name in _SHARED}
    check = check_named(hero, args["what"])
    edges = edges_for(hero, check, Edges.asked("advantage" in args, "disadvantage" in args))
    offers = [*_throw(check, edges).offers(Offer(ID, args))]
    if check.weapon:
        hit = Offer(ID, {"what": args["what"], "damage": True})
        offers += _damage(hero, check).offers(hit, lambda site: f"{site}: damage")
    return Menu("Copy the roll for", offers, f"{edges.after(check.name)}. Nothing is rolled here.")
