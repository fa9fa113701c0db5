"""The tabs for species and Calling, and for gear."""

from tales_tui.core.actions import Context
from tales_tui.core.offers import refused
from tales_tui.core.views import Query, View
from tales_tui.tails.model import Hero
from tales_tui.tails.views.levels import with_levels
from tales_tui.tails.views.shelf import Shelves

_OWN_CARDS = """
    This builder does not have the game's own cards or tables. Press {add} to type in yours; then
    press {choose} on it and keep it in a pack, and your next hero can simply pick it. Everything
    marked homebrew was made up to get you started.
"""
_CARDS_HELP = """
    Your species is the kind of animal that you are. It gives stat bonuses, abilities called
    Trickles and sometimes natural Mettle. Your Calling is what you do. It gives stat bonuses and
    abilities called Gifts.

    When your narrator says that you gain a level, note what it brings at the end of the list.
"""
_PACK_HELP = """
    Armor adds to your Dodge and your Mettle. Heavy armor lowers Dodge: you are hit more often, and
    it hurts less. The box below the list shows what each would do before you choose.

    A weapon hits when a d20 plus its attack bonus meets the target's Dodge. It deals its damage
    dice plus a stat, less the target's Mettle.

    Nothing here takes coins by itself. Pay on the Purse tab.
"""


def cards_view(hero: Hero, context: Context, query: Query) -> View:
    shelves = Shelves(hero, context.library, {"species": "Species", "calling": "Calling"}, query)
    view = shelves.view(_CARDS_HELP + _OWN_CARDS, {})
    return view._replace(lists=[with_levels(hero, view.lists[0]), *view.lists[1:]])


def pack_view(hero: Hero, context: Context, query: Query) -> View:
    shelves = Shelves(
        hero, context.library, {"armor": "Armor", "weapons": "Weapons", "gear": "Gear"}, query
    )
    no_gear = refused("Select some gear under Yours first.")
    return shelves.view(_PACK_HELP + _OWN_CARDS, {"more": no_gear, "less": no_gear})
