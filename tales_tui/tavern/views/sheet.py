"""The Sheet tab, with the sheet's own house rules."""

from functools import partial

from tales_tui.core.actions import Context
from tales_tui.core.describing import sheet_view
from tales_tui.core.offers import Menu, Offer, Step
from tales_tui.core.views import Query, View
from tales_tui.tavern.campaign import house_rules
from tales_tui.tavern.model import Hero
from tales_tui.tavern.sheet import build_sheet

_HELP = """
    The sheet carries its own house rules, copied from the campaign when it was made. They change
    only when you change them, and any that differ from the standard are printed.
"""


def view(hero: Hero, context: Context, query: Query) -> View:
    plain = sheet_view(build_sheet(hero, private=True))
    offers = {**plain.offers, "rules": partial(_rules, hero, context)}
    return plain._replace(help=plain.help + _HELP, offers=offers)


def _rules(hero: Hero, context: Context) -> Step:
    if hero.kind == "monster":
        total = "none" if hero.xp_total is None else str(hero.xp_total)
        number = str(hero.rules.challenge_number)
        steps = [
            Offer("challenge-number", label="Challenge Number", aside=number),
            Offer("xp-total", label="XP total", aside=total),
        ]
        return Menu(hero.name, steps)
    own = Offer("house-rules", label="Edit this sheet's")
    differences = hero.rules.differences(house_rules(context.library))
    if not (context.library.campaign and differences):
        return own
    lines = (f"{name}: {here} here, {there} in the campaign" for name, here, there in differences)
    adopt = Offer("use-campaign-rules", label="Use the campaign's")
    return Menu("House rules", [own, adopt], "\n".join(lines))
