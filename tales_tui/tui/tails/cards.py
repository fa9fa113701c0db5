"""The Cards and Pack tabs."""

from textual.binding import Binding

from tales_tui.tails.edits.building import count_gear
from tales_tui.tui.tails.shelf import ShelfPane

_OWN_CARDS = """
        This builder does not have the game's own cards or tables. Press a to type in yours; then
        press enter on it and keep it in a pack, and your next hero can simply pick it. Everything
        marked homebrew was made up to get you started.
"""


class CardsPane(ShelfPane):
    HELP = f"""
        Your species is the kind of animal that you are. It gives stat bonuses, abilities called
        Trickles and sometimes natural Mettle. Your Calling is what you do. It gives stat bonuses
        and abilities called Gifts.
    {_OWN_CARDS}"""
    SHELVES = {"species": "Species", "calling": "Calling"}


class PackPane(ShelfPane):
    HELP = f"""
        Armor adds to your Dodge and your Mettle. Heavy armor lowers Dodge: you are hit more often,
        and it hurts less. The box below the list shows what each would do before you choose.

        A weapon hits when a d20 plus its attack bonus meets the target's Dodge. It deals its
        damage dice plus a stat, less the target's Mettle.

        Nothing here takes coins by itself. Pay on the Purse tab.
    {_OWN_CARDS}"""
    SHELVES = {"armor": "Armor", "weapons": "Weapons", "gear": "Gear"}
    BINDINGS = [
        Binding("plus,equals_sign", "count(1)", show=False, tooltip="One more of some gear"),
        Binding("minus", "count(-1)", show=False, tooltip="Use up one of some gear"),
    ]

    def action_count(self, step: int) -> None:
        kind, index, _ = self.place
        if kind == "gear" and index is not None:
            self.apply(count_gear(self.character, index, step))
        else:
            self.refuse("Select some gear under Yours first.")
