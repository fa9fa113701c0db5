"""The questions that getting, changing and parting with an item ask."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tales_tui.core.edits import Outcome
from tales_tui.tavern.edits.items import add_item, change_item, remove_item
from tales_tui.tavern.model import Hero, Item
from tales_tui.tavern.prices import item_price, quote
from tales_tui.tui.dialogs.fields import Choice, Field, Number, Paragraphs, Text
from tales_tui.tui.dialogs.menu import Option
from tales_tui.tui.pane import Pane

# Whether an item is magic, and whether it is identified.
_MAGIC = {(False, True): "No", (True, True): "Yes", (True, False): "Yes, unidentified"}
# Its slots, and whether it is clothes.
_SIZES = {(1, False): "Handful 1", (2, False): "Two hands 2", (0, True): "Clothes or pack 0"}


def _description_fields(item: Item) -> list[Field]:
    return [
        Number("value", "Own value", item.value, "Treasure that it is worth without traits"),
        Choice("magic", "Magic", _MAGIC, (item.magic, item.identified or not item.magic)),
        Paragraphs("notes", "Notes", item.notes, "What it looks like, or what its magic does"),
    ]


def add(pane: Pane[Hero], then: Callable[[], object]) -> None:
    hero = pane.character

    def attempt(
        size: tuple[int, bool], magic: tuple[bool, bool], found: bool = False, **rest: Any
    ) -> Outcome[Hero]:
        item = Item(slots=size[0], clothes=size[1], magic=magic[0], identified=magic[1], **rest)
        return add_item(hero, item, found=found, on=pane.today)

    fields: list[Field] = [
        Text("name", "Name", hint="Such as: Cutlass"),
        Choice("size", "Slots", _SIZES),
    ]
    if hero.phase == "play":
        fields.append(Choice("found", "How", {False: "Bought", True: "Found"}))
    pane.ask("Add an item", fields + _description_fields(Item(name="?")), attempt, then)


def change(pane: Pane[Hero], index: int) -> None:
    hero = pane.character
    item = hero.items[index]

    def attempt(magic: tuple[bool, bool], **rest: Any) -> Outcome[Hero]:
        return change_item(hero, index, magic=magic[0], identified=magic[1], on=pane.today, **rest)

    fields: list[Field] = [Text("name", "Name", item.name), Number("slots", "Slots", item.slots)]
    pane.ask(item.name, fields + _description_fields(item), attempt)


def partings(pane: Pane[Hero], index: int) -> list[Option]:
    """The ways in which an item can go, in the sheet's phase."""
    hero = pane.character
    item, remove = hero.items[index], partial(remove_item, hero, index, on=pane.today)
    if hero.phase == "building":
        return [
            Option("Remove it", partial(pane.apply, remove()), str(quote(hero, remove()) or ""))
        ]
    price = Number("price", "Treasure agreed", item_price(item))
    sell = partial(pane.ask, f"Sell {item.name}", [price], partial(remove, "sold"))
    return [
        Option("Sell it", sell, f"it cost {item_price(item)} Treasure"),
        Option("It was used up", partial(pane.apply, remove("used up")), "no refund"),
        Option("It was lost", partial(pane.apply, remove("lost")), "no refund"),
    ]
