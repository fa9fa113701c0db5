"""Handing armor, a weapon or gear to another hero."""

from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.tuples import at, replaced, without
from tales_tui.tails.cards import Armor, Gear, Thing
from tales_tui.tails.edits.building import take_card, with_shifts
from tales_tui.tails.model import Hero


@edit
def hand_over(giver: Hero, item: int, taker: Hero) -> Outcome[tuple[Hero, Hero]]:
    """Gear goes one piece at a time, so that a stack can be shared."""
    thing, index = at(tuple(giver.things()), item)
    if isinstance(thing, Armor) and taker.armor:
        return Refusal(f"{taker.name} wears {taker.armor.name}, and must first give it up.")
    held, name = giver.cards(thing.KIND), thing.name
    given: Thing = thing
    left = without(held, index)
    if isinstance(thing, Gear):
        if not thing.count:
            return Refusal(f"There is no {name} left to give.")
        given = thing.but(count=1)
        if thing.count > 1:
            left = replaced(held, index, thing.but(count=thing.count - 1))
            name = f"1 {name} of {thing.count}"
    if isinstance(got := take_card(taker, given), Refusal):
        return Refusal(got.reason)
    gave = with_shifts(giver, giver.with_cards(thing.KIND, left), f"Gave {name} to {taker.name}")
    return Done((gave.value, got.value), gave.label)
