"""Why an action does not apply to a sheet just now. Each gives nothing when it does."""

from collections.abc import Callable

from tales_tui.tavern.model import SHARED_GEAR, Hero, OtherShape

Reason = Callable[[Hero], str]


def monster(hero: Hero) -> str:
    return "Monsters have only traits and a Challenge Number." if hero.kind == "monster" else ""


def minion(hero: Hero) -> str:
    return "That is done on the owner's sheet, not a minion's." if hero.kind == "minion" else ""


def form(hero: Hero) -> str:
    return SHARED_GEAR if isinstance(hero, OtherShape) else ""


def no_items(hero: Hero) -> str:
    return "" if hero.items else f"{hero.name} has no items."


def building(hero: Hero) -> str:
    return "That is for once play has begun." if hero.phase == "building" else ""


def lacking(things: Callable[[Hero], object], what: str) -> Reason:
    return lambda hero: "" if things(hero) else f"{hero.name} has no {what}."


def any_of(*reasons: Reason) -> Reason:
    return lambda hero: next(filter(None, (reason(hero) for reason in reasons)), "")
