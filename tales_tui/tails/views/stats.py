"""The Stats tab."""

from functools import partial

from tales_tui.core.actions import Context
from tales_tui.core.cells import Cell, Span, muted, strong
from tales_tui.core.edits import value_or
from tales_tui.core.guidance import to_do_list
from tales_tui.core.offers import Link, Offer, Offers, refused
from tales_tui.core.text import listed, signed
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.tails.cards import STATS, Stat
from tales_tui.tails.edits.building import step_stat
from tales_tui.tails.guidance import to_do
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import bonus, budget_left, shifts
from tales_tui.tails.rolls import ACTION_VERBS, DEFENSIVE_VERBS

_HELP = """
    When your hero tries something risky, roll a d20 and add a stat's bonus. The verbs tell you
    which stat to use. The narrator calls a defensive verb when something is about to happen to you.

    A bonus has three parts: your own, which you set here, and what your species and your Calling
    add (on the next tab). A level may add more. The game sets no price on your own, so agree
    them with your narrator. Most bonuses are from -1 to +3. A campaign can set a budget for them:
    a new hero starts with it, and {rules} gives it to an older one.

    Dodge is 10 + Swift + armor. Mettle is Brave + armor + your species' natural Mettle, and at
    least 0. Your HP is 10 + Brave, and whatever levels have added.
"""
_HEADINGS = ("", "", "", "own", "", "species", "Calling", "levels", " to act", "to defend")


def view(hero: Hero, context: Context, query: Query) -> View:
    rows = [_row(hero, stat) for stat in STATS]
    stats = RowList("", rows, partial(_detail, hero), _offers, _HEADINGS)
    no_stat = refused("Select a stat first.")
    offers = {"more": no_stat, "less": no_stat, "rules": Offer("use-campaign-rules")}
    return View(_HELP, [stats, to_do_list(to_do(hero))], offers)


def _row(hero: Hero, stat: Stat) -> ListRow:
    total = bonus(hero, stat)
    own, species, calling, *levels = map(signed, total.parts.values())
    cells = (
        stat.title(),
        strong(signed(total.total)),
        Span("", "muted", "less"),
        own,
        Span("", "muted", "more"),
        muted(species),
        muted(calling),
        muted(levels[0] if levels else "0"),
        " " + ", ".join(ACTION_VERBS[stat]),
        DEFENSIVE_VERBS[stat],
    )
    return ListRow(stat, cells)


def _detail(hero: Hero, stat: Stat) -> Detail:
    total = bonus(hero, stat)
    acts, call = listed(ACTION_VERBS[stat], "or"), DEFENSIVE_VERBS[stat]
    verbs = f"To {acts}, and when the narrator calls “{call}!”"
    sum_: list[Cell] = [Span(f"{total} = {signed(total.total)}", "accent")]
    if moved := shifts(hero, value_or(hero, step_stat(hero, stat, 1))):
        sum_.append(f"  One more: {listed(moved)}")
    left = budget_left(hero)
    budget = f" · own bonuses: {abs(left)} {'over' if left < 0 else 'left'}" if hero.budget else ""
    return Detail(f"When to roll {stat.title()}{budget}", [verbs, sum_])


def _offers(stat: Stat) -> Offers:
    more, less = (Offer(action, {"stat": stat}) for action in ("raise", "lower"))
    return {"more": more, "less": less, "choose": Link("list", 1)}
