"""The Stats tab."""

from itertools import islice

from tales_tui.core.actions import Context
from tales_tui.core.cells import Cell, Pips, Span, muted, strong
from tales_tui.core.dice import percent
from tales_tui.core.guidance import ToDo, to_do_list
from tales_tui.core.offers import Link, Offer, planning, refused
from tales_tui.core.text import signed
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.tavern.edits.stats import lower_stat, raise_stat
from tales_tui.tavern.guidance import to_do
from tales_tui.tavern.model import STATS, Hero, Stat
from tales_tui.tavern.offers import priced, pricer
from tales_tui.tavern.prices import stat_price
from tales_tui.tavern.rolls import chances
from tales_tui.tavern.views.suggesting import suggestions, wants_suggestions

_HELP = """
    A roll adds one of four stats to the middle die of 3d20. As standard, a stat runs from -2 to +3.

    Each stat climbs on its own: the first point costs 1 XP, the second 2 and the third 3, so +3
    costs 6 in all.

    While you build, going below 0 gives XP: 1 for -1 and 2 more for -2. Buying those points back
    costs the same, and is always allowed. Once play has begun, a stat goes down only by retraining,
    for the refund that your GM allows.

    The chances are for a normal roll. A middling total tells both a Good and a Bad Tale, so they
    add up to more than 100%.
"""
_USES = {
    "brawn": "Roll it to use force or be blunt: a barred door, a threat, a brawl.",
    "finesse": "Roll it to be quick, quiet or precise: a bluff, a rooftop, a dive.",
    "mind": "Roll it to know, notice or work things out: a riddle, a clue, an old map.",
    "spirit": "Roll it to endure, inspire or be lucky: a speech, a wager, a vigil.",
}
_HEADINGS = ("", "", "", "paid", "raise", "lower", "Good Tale", "Bad Tale")


def view(hero: Hero, context: Context, query: Query) -> View:
    offers = {stat: _offers(hero, stat) for stat in STATS}
    stats = RowList(
        "",
        [_row(hero, stat, offers[stat]) for stat in STATS],
        lambda stat: _detail(hero, stat, offers[stat]["more"]),
        lambda stat: {**offers[stat], "choose": Link("list", 1)},
        _HEADINGS,
    )
    no_stat = refused("Select a stat first.")
    # What needs the catalogue is left out until that has been read, after the first frame.
    slow = wants_suggestions(hero) or bool(hero.plans)
    return View(
        _HELP,
        [stats, _next_steps(hero, context, slow and query.get("prepared", False))],
        dict.fromkeys(("more", "less", "plan"), no_stat),
        prepare=(lambda: _next_steps(hero, context, True)) if slow else None,
    )


def _next_steps(hero: Hero, context: Context, with_catalogue: bool) -> RowList:
    if not with_catalogue:
        return to_do_list(to_do(hero))
    from tales_tui.tavern.catalogue import catalogue
    from tales_tui.tavern.plans import within_reach

    offer = pricer(hero, "self")
    fitting = (
        t.name for t in suggestions(hero, catalogue(context.library).traits) if not offer(t).refusal
    )
    lines = to_do(hero, [*islice(fitting, 4)])
    why = "It is on your plan, and you can afford it now."
    planned = [
        ToDo(f"On your plan: {offer.label}", offer, why, offer.aside, needed=False)
        for offer in within_reach(hero, context)
    ]
    return to_do_list([*lines, *planned], "" if lines else "Within reach")


def _offers(hero: Hero, stat: Stat) -> dict[str, Offer]:
    offers = {
        "more": priced(hero, raise_stat(hero, stat), "raise", stat=stat),
        "less": priced(hero, lower_stat(hero, stat), "lower", stat=stat),
    }
    if hero.phase == "play":
        offers["less"] = Offer("retrain", {"stat": stat})
    return {**offers, "plan": planning(offers["more"])}


def _price(offer: Offer, otherwise: str) -> Cell:
    if offer.price is None:
        return muted(otherwise)
    return Span(offer.aside, "muted", "no") if offer.refusal else offer.aside


def _row(hero: Hero, stat: Stat, offers: dict[str, Offer]) -> ListRow:
    value = hero.stats[stat]
    odds = chances(value, "normal", hero.rules)
    cells = (
        stat.title(),
        Pips(value, hero.rules.stat_min, hero.rules.stat_max),
        strong(signed(value)),
        muted(str(stat_price(value))),
        _price(offers["more"], "at the cap"),
        _price(offers["less"], "retrain" if hero.phase == "play" else "lowest"),
        percent(odds.good),
        percent(odds.bad),
    )
    return ListRow(stat, cells)


def _detail(hero: Hero, stat: Stat, raising: Offer) -> Detail:
    value = hero.stats[stat]
    if raising.price is None:
        next_point = f"{signed(value)} is as high as it goes."
    else:
        now, then = (chances(bonus, "normal", hero.rules) for bonus in (value, value + 1))
        next_point = (
            f"Going to {signed(value + 1)} costs {raising.aside}.\nGood Tales go from "
            f"{percent(now.good)} to {percent(then.good)}, "
            f"Bad Tales from {percent(now.bad)} to {percent(then.bad)}."
        )
    return Detail(stat.title(), [_USES[stat], Span(next_point, "accent")])
