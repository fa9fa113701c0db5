"""A pack's traits and item traits, as one list to pick from and change."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tales_tui.core.actions import Context
from tales_tui.core.edits import Done, unchanged
from tales_tui.core.params import Param, ref
from tales_tui.core.tuples import replaced, without
from tales_tui.tavern.catalogue import TraitPack
from tales_tui.tavern.model import Holder
from tales_tui.tavern.traits import Trait


def all_in(pack: TraitPack) -> tuple[Trait, ...]:
    return pack.traits + pack.item_traits


def holder_of(pack: TraitPack, trait: int) -> Holder:
    return "self" if trait < len(pack.traits) else "body"


def field_for(holder: Holder) -> str:
    return "traits" if holder == "self" else "item_traits"


def with_entry(pack: TraitPack, trait: int, new: Trait | None) -> TraitPack:
    """None takes it out."""
    field = field_for(holder_of(pack, trait))
    listed, index = getattr(pack, field), trait - (0 if field == "traits" else len(pack.traits))
    return pack.but(**{field: replaced(listed, index, new) if new else without(listed, index)})


def changed(pack: TraitPack, trait: int, new: Trait, label: str) -> Done[TraitPack]:
    if new == all_in(pack)[trait]:
        return unchanged(pack)
    return Done(with_entry(pack, trait, new), label)


TRAIT = ref("trait", "Trait", lambda pack, *_: [t.name for t in all_in(pack)], "One in the pack.")


def part_ref(name: str, label: str, names: Callable[[Trait], Sequence[str]]) -> Param:
    """For one of the trackers, choices or effects of the trait that was named before it."""

    def among(pack: TraitPack, context: Context, args: Mapping[str, Any]) -> Sequence[str]:
        return names(all_in(pack)[args["trait"]]) if "trait" in args else ()

    return ref(name, label, among, "One of the trait's.")


def lacking(parts: Callable[[Trait], object], what: str) -> Callable[[TraitPack], str]:
    return lambda pack: "" if any(map(parts, all_in(pack))) else f"This pack has no {what}."


NO_TRAITS = lacking(lambda trait: True, "traits")
