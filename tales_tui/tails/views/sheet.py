"""The Sheet tab."""

from tales_tui.core.actions import Context
from tales_tui.core.describing import sheet_view
from tales_tui.core.views import Query, View
from tales_tui.tails.model import Hero
from tales_tui.tails.sheet import build_sheet


def view(hero: Hero, context: Context, query: Query) -> View:
    return sheet_view(build_sheet(hero, private=True))
