"""Changing what a trait on the sheet keeps: trackers of one's own, and the catalogue's."""

from collections.abc import Mapping
from typing import Any

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.params import ref
from tales_tui.core.text import listed
from tales_tui.core.tuples import without
from tales_tui.tavern.actions import trait_params as asked
from tales_tui.tavern.actions import when, wording
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.edits.traits import rewrite_trait
from tales_tui.tavern.minions import as_heroes, put_back
from tales_tui.tavern.model import Hero
from tales_tui.tavern.offers import holder_at
from tales_tui.tavern.traits import OwnedTrait, Trait, definition
from tales_tui.tavern.updates import all_updates, updates

_FIELDS = (
    wording.KEPT.main(),
    wording.KIND,
    wording.MOST,
    wording.START,
    wording.REFILLS,
    wording.BOLSTER,
    wording.NOTE,
)


def _owned(hero: Hero, trait: int, item: int | None) -> OwnedTrait:
    return hero.traits_on(holder_at(hero, item))[trait]


def _rewritten(
    hero: Hero, context: Context, trait: int, item: int | None, new: Trait, label: str
) -> Outcome[Hero]:
    return rewrite_trait(hero, trait, new, holder_at(hero, item), label=label, on=context.today)


@action(
    "add-trait-tracker",
    "Give a trait something to keep",
    "Boxes, a counter, a switch, a list of names or a defense. A trait can have several.",
    *(asked.ON_ITEM, asked.OWNED, *_FIELDS),
    unless=when.lacking(lambda hero: [*hero.working()], "traits"),
    form=lambda hero, _, trait, item=None: Form(
        f"{_owned(hero, trait, item).name} also keeps", _FIELDS
    ),
)
def add(
    hero: Hero, context: Context, trait: int, item: int | None = None, **rule: Any
) -> Outcome[Hero]:
    new = wording.with_tracker(definition(_owned(hero, trait, item)), **rule)
    label = f"Added {new.effects.trackers[-1].name} to what {new.name} keeps"
    return _rewritten(hero, context, trait, item, new, label)


def _kept(hero: Hero, context: Context, args: Mapping[str, Any]) -> list[str]:
    if "trait" not in args:
        return []
    return [rule.name for rule in _owned(hero, args["trait"], args.get("item")).effects.trackers]


@action(
    "remove-trait-tracker",
    "Stop a trait keeping something",
    "Its marks go with it.",
    *(asked.ON_ITEM, asked.OWNED, ref("name", "Tracker", _kept, "Which.")),
    unless=when.lacking(
        lambda hero: any(trait.effects.trackers for *_, trait in hero.working()),
        "trait with a tracker to remove",
    ),
)
def remove(
    hero: Hero, context: Context, trait: int, name: int, item: int | None = None
) -> Outcome[Hero]:
    old = definition(_owned(hero, trait, item))
    new = old.but(effects=old.effects.but(trackers=without(old.effects.trackers, name)))
    label = f"Removed {old.effects.trackers[name].name} from what {old.name} keeps"
    return _rewritten(hero, context, trait, item, new, label)


def _accepted(hero: Hero, context: Context) -> Outcome[Hero]:
    done: Outcome[Hero] = Done(hero, "")
    for holder, index, trait in updates(hero, catalogue(context.library)):
        if isinstance(done, Done):
            label = f"Accepted what {trait.name} keeps"
            done = rewrite_trait(done.value, index, trait, holder, label=label, on=context.today)
    for index in range(len(hero.minions)):
        if isinstance(done, Done):
            own = _accepted(as_heroes(done.value)[index], context)
            done = (
                Done(put_back(done.value, index, own.value), "") if isinstance(own, Done) else own
            )
    return done


@action(
    "accept-trackers",
    "Accept the trackers and choices that your traits lack",
    "For traits copied before the builder kept these. Your words, marks and balances stay.",
    unless=when.lacking(lambda hero: [*hero.working(), *hero.minions], "traits"),
)
def accept(hero: Hero, context: Context) -> Outcome[Hero]:
    if not (names := all_updates(hero, catalogue(context.library))):
        return Refusal("Every trait already keeps all that the catalogue's does.")
    if isinstance(done := _accepted(hero, context), Refusal):
        return done
    return Done(done.value, f"Accepted the trackers and choices of {listed(names)}")
