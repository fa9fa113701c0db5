"""Getting, changing and parting with items."""

from typing import Any

from tales_tui.core.actions import Context, Form, action, filled
from tales_tui.core.edits import Outcome, Refusal, value_or
from tales_tui.core.params import Param, choice, flag, number, prose, text, together
from tales_tui.tavern.actions import when
from tales_tui.tavern.actions.trait_params import ITEM
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.edits import items
from tales_tui.tavern.gear import COMMON_GEAR, buy_gear
from tales_tui.tavern.model import Hero, Item
from tales_tui.tavern.offers import usual_choice
from tales_tui.tavern.plans import following_rename
from tales_tui.tavern.prices import sale_price
from tales_tui.tavern.traits import ATTACK_STATS

_NAME = text("name", "Name", "What it is called.")
_SLOTS = number("slots", "Slots", "A handful fills 1, two hands 2, and clothes or a pack 0.")
_WORTH = "Treasure that it is worth without traits"
_VALUE = number("value", "Own value", f"{_WORTH}.", hint=_WORTH)
_LOOKS = "What it looks like, or what its magic does"
_NOTES = prose("notes", "Notes", f"{_LOOKS}.", hint=_LOOKS)
_MAGIC = flag("magic", "Magic", "It is magic.")
_UNIDENTIFIED = flag("unidentified", "Unidentified", "It is magic that nobody understands yet.")
_FOUND = flag("found", "How", "In play: it was found, and costs nothing.", "Bought", "Found")
_PRICE = number("price", "Treasure agreed", "The Treasure agreed. Left out, what it cost.")
_NO_ITEMS = when.any_of(when.no_items, when.form)

_SIZES = {(1, False): "Handful 1", (2, False): "Two hands 2", (0, True): "Clothes or pack 0"}
_MAGICS = {(False, False): "No", (True, False): "Yes", (True, True): "Yes, unidentified"}


def _description(item: Item) -> list[Param]:
    start = item.magic, item.magic and not item.identified
    magic = together("Magic", ("magic", "unidentified"), _MAGICS, start)
    return [_VALUE.but(default=item.value), magic, _NOTES.but(default=item.notes)]


def _parts(unidentified: bool | None = None, **parts: Any) -> dict[str, Any]:
    if parts.get("magic") is False and unidentified is None:
        unidentified = False
    if unidentified is not None:
        parts["identified"] = not unidentified
    return {**parts, "magic": True} if unidentified else parts


def _add_form(hero: Hero, context: Context) -> Form:
    fields = [
        _NAME.but(hint="Such as: Cutlass"),
        together("Slots", ("slots", "clothes"), _SIZES, (1, False)),
    ]
    if hero.phase == "play":
        fields.append(_FOUND)
    return Form("Add an item", fields + _description(Item(name="?")))


@action(
    "add-item",
    "Add an item",
    "It is free unless it has a value. Traits make it a weapon, armor or more.",
    _NAME.main(),
    _SLOTS,
    flag("clothes", "Clothes", "It is clothes or a pack, which fill a slot only with a trait."),
    *(_VALUE, _MAGIC, _UNIDENTIFIED, _NOTES, _FOUND),
    unless=when.any_of(when.monster, when.form),
    form=_add_form,
    plannable=True,
)
def add(hero: Hero, context: Context, found: bool = False, **parts: Any) -> Outcome[Hero]:
    parts.setdefault("slots", 0 if parts.get("clothes") else 1)
    return items.add_item(hero, Item(**_parts(**parts)), found=found, on=context.today)


_GEAR = choice("gear", "Gear", {name: name for name in COMMON_GEAR}).main()
_STYLES = {style: f"{style} ({stat.title()})" for style, stat in ATTACK_STATS.items()}
_STYLE = choice("choice", "Style", _STYLES, "For a weapon: if not by your best stat.")


def _gear_form(hero: Hero, context: Context, gear: str) -> Form:
    trait = catalogue(context.library).item_traits.find(COMMON_GEAR[gear].trait)
    fields = [_NAME.but(default=gear)]
    if trait and trait.effects.attack:
        fields.append(_STYLE.but(default=usual_choice(hero, trait)))
    if hero.phase == "play":
        fields.append(_FOUND)
    return Form(gear, fields, trait.summary if trait else "")


@action(
    "buy-gear",
    "Pick common gear",
    "A sword, a bow, armor and their like, each with its trait and its slots.",
    *(_GEAR, _NAME, _STYLE, _FOUND),
    unless=when.any_of(when.monster, when.form),
    form=_gear_form,
    plannable=True,
)
def pick_gear(
    hero: Hero, context: Context, gear: str, choice: str = "", **how: Any
) -> Outcome[Hero]:
    listing = catalogue(context.library).item_traits
    return buy_gear(hero, gear, listing, style=choice, on=context.today, **how)


@action(
    "take-kit",
    "Take the free kit",
    "Odds and ends that any traveler might have. It fills 1 slot.",
    unless=lambda hero: "" if items.may_take_kit(hero) else items.ONE_KIT,
)
def take_kit(hero: Hero, context: Context) -> Outcome[Hero]:
    return items.take_kit(hero)


def _change_form(hero: Hero, context: Context, item: int) -> Form:
    old = hero.items[item]
    return Form(old.name, filled((_NAME, _SLOTS), old) + _description(old))


@action(
    "change-item",
    "Edit an item",
    "What you leave out stays.",
    *(ITEM, _NAME, _SLOTS, _VALUE, _MAGIC, _UNIDENTIFIED, _NOTES),
    unless=_NO_ITEMS,
    form=_change_form,
)
def change(hero: Hero, context: Context, item: int, **parts: Any) -> Outcome[Hero]:
    done = items.change_item(hero, item, on=context.today, **_parts(**parts))
    return following_rename(
        done, "item", hero.items[item].name, value_or(hero, done).items[item].name
    )


@action(
    "identify",
    "Identify a magic item",
    "Its magic is now known.",
    ITEM,
    unless=when.lacking(lambda hero: any(not i.identified for i in hero.items), "unknown magic"),
    gm=True,
)
def identify(hero: Hero, context: Context, item: int) -> Outcome[Hero]:
    if hero.items[item].identified:
        return Refusal(f"There is nothing unknown about {hero.items[item].name}.")
    return items.change_item(hero, item, identified=True, on=context.today)


@action(
    "remove-item",
    "Remove an item",
    "While you build, its price comes back. In play it is lost, with no refund.",
    ITEM,
    flag("used_up", "Used up", "In play: it was used up, not lost."),
    unless=_NO_ITEMS,
    form=lambda *given, **known: Form("Remove an item"),
    plannable=True,
)
def remove(hero: Hero, context: Context, item: int, used_up: bool = False) -> Outcome[Hero]:
    return items.remove_item(hero, item, "used up" if used_up else "lost", on=context.today)


def _sell_form(hero: Hero, context: Context, item: int) -> Form:
    sold = hero.items[item]
    return Form(f"Sell {sold.name}", [_PRICE.but(default=sale_price(hero, sold))])


@action(
    "sell-item",
    "Sell an item",
    "It brings the price that was agreed.",
    ITEM,
    _PRICE,
    unless=when.any_of(_NO_ITEMS, when.building),
    form=_sell_form,
    plannable=True,
)
def sell(hero: Hero, context: Context, item: int, price: int | None = None) -> Outcome[Hero]:
    agreed = sale_price(hero, hero.items[item]) if price is None else price
    return items.remove_item(hero, item, "sold", price=agreed, on=context.today)


@action(
    "absorb-item",
    "Make a magic item part of your body",
    "For a trait that allows it. The item is gone, and the body has its traits and powers.",
    ITEM,
    unless=when.any_of(
        _NO_ITEMS,
        when.lacking(
            lambda hero: any(t.effects.absorbs for t in hero.in_effect()),
            "trait that absorbs items",
        ),
    ),
)
def absorb(hero: Hero, context: Context, item: int) -> Outcome[Hero]:
    return items.absorb(hero, item, on=context.today)
