"""Filling in, from the catalogue, what a hand-typed sheet or pack leaves out."""

from collections.abc import Callable, Iterator
from typing import Any

from tales_tui.core.library import Library
from tales_tui.core.model import FIRST_FORMAT, FORMAT, in_first_format
from tales_tui.core.text import did_you_mean, split_choice
from tales_tui.core.typed import Mistyped, quoted
from tales_tui.tavern.catalogue import HOMEBREW, Listing, catalogue
from tales_tui.tavern.model import MOST_TRAITS

Data = dict[str, Any]


def _trait_lists(build: Data, where: str) -> Iterator[tuple[str, list[Data], bool]]:
    """Each list of traits in a sheet: where it is, and whether it holds item traits."""
    yield f"{where}traits", build.get("traits", []), False
    yield f"{where}body", build.get("body", []), True
    for number, item in enumerate(build.get("items", []), 1):
        yield f"{where}items[{number}].traits", item.get("traits", []), True
    for number, minion in enumerate(build.get("minions", []), 1):
        yield from _trait_lists(minion, f"minions[{number}].")


def complete_sheet(data: Data, library: Callable[[], Library]) -> Data:
    """A trait with its own summary and category stands alone. Any other is looked up."""
    for where, traits, on_item in _trait_lists(data, ""):
        if len(traits) > MOST_TRAITS:  # before each is filled in, which takes memory
            raise Mistyped(f"{where} can have at most {MOST_TRAITS:,} entries.")
        for index, typed in enumerate(traits):
            if "name" in typed and not ("summary" in typed and "category" in typed):
                own = not on_item or typed.get("power")
                listing = catalogue(library()).listing("self" if own else "body")
                # Marks on a sheet that names no format were made before format 2, too.
                old = data.get("format", 1 if typed.get("marked") else FORMAT) == FIRST_FORMAT
                traits[index] = _looked_up(typed, listing, f"{where}[{index + 1}]", old)
    return data


def _looked_up(typed: Data, listing: Listing, where: str, old: bool) -> Data:
    """An `old` sheet gets our traits as format 1 had them, until its owner accepts more."""
    name, choice = typed["name"], typed.get("choice", "")
    if not listing.find(name) and not choice:
        name, choice = split_choice(name)
    if known := listing.find(name):
        ours = catalogue().traits.find(name)
        if old and ours and ours.effects == known.effects and not {"marks", "answers"} & {*typed}:
            known = in_first_format(known)
        chosen = known.spell_choice(choice)
        return {**known.__dict__, **typed, "name": known.name, "choice": chosen}
    if "category" not in typed:
        raise Mistyped(
            f"{where}: {quoted(name)} is not in the catalogue."
            f"{did_you_mean(name, listing.names)}"
            " A trait of your own needs a category."
        )
    return typed


def complete_pack(data: Data) -> Data:
    """An entry named after one of ours replaces only the parts that it gives."""
    for field, holder in (("traits", "self"), ("item_traits", "body")):
        listing = catalogue().traits if holder == "self" else catalogue().item_traits
        entries = data.get(field, [])
        for index, typed in enumerate(entries):
            if known := listing.find(typed.get("name", "")):
                entries[index] = {**known.__dict__, **typed, "name": known.name}
            elif holder == "self":
                entries[index] = {"theme": HOMEBREW, **typed}
    return data
