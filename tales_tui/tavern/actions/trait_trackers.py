"""Changing what a trait on the sheet keeps: trackers of one's own, and the catalogue's."""

from collections.abc import Mapping
from typing import Any

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.params import ref
from tales_tui.core.text import fold, listed
from tales_tui.core.tuples import without
from tales_tui.tavern.actions import trait_params as asked
from tales_tui.tavern.actions import when, wording
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.edits.rewriting import rewrite_trait
from tales_tui.tavern.effects import Defense, Effects, Tracked
from tales_tui.tavern.minions import as_heroes, put_back
from tales_tui.tavern.model import Hero
from tales_tui.tavern.offers import holder_at
from tales_tui.tavern.traits import Trait, definition
from tales_tui.tavern.updates import updates

_FIELDS = (
    wording.KEPT.main(),
    wording.KIND,
    wording.MOST,
    wording.START,
    wording.REFILLS,
    wording.BOLSTER,
    wording.NOTE,
)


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
        f"{asked.owned_at(hero, trait, item).name} also keeps", _FIELDS
    ),
)
def add(
    hero: Hero, context: Context, trait: int, item: int | None = None, **rule: Any
) -> Outcome[Hero]:
    new = wording.with_tracker(definition(asked.owned_at(hero, trait, item)), **rule)
    label = f"Added {new.effects.trackers[-1].name} to what {new.name} keeps"
    return _rewritten(hero, context, trait, item, new, label)


def _without_tracker(effects: Effects, index: int) -> Effects:
    """Those that needed it stand alone."""
    name = fold(effects.trackers[index].name)

    def freed(rule: Defense | Tracked | None) -> Defense | Tracked | None:
        return rule.but(needs="") if rule and fold(rule.needs) == name else rule

    kept = [*map(freed, without(effects.trackers, index))]
    return effects.but(
        trackers=kept, defense=freed(effects.defense), counter=freed(effects.counter)
    )


def _kept(hero: Hero, context: Context, args: Mapping[str, Any]) -> list[str]:
    if "trait" not in args:
        return []
    return [
        rule.name for rule in asked.owned_at(hero, args["trait"], args.get("item")).effects.trackers
    ]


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
    old = definition(asked.owned_at(hero, trait, item))
    new = old.but(effects=_without_tracker(old.effects, name))
    label = f"Removed {old.effects.trackers[name].name} from what {old.name} keeps"
    return _rewritten(hero, context, trait, item, new, label)


def _accepted(hero: Hero, context: Context) -> tuple[Hero, list[str], list[str]]:
    """With the traits that were updated, and why any other was not."""
    names, reasons = [], []
    for holder, index, trait in updates(hero, catalogue(context.library)):
        label = f"Accepted what {trait.name} keeps"
        done = rewrite_trait(hero, index, trait, holder, label=label, on=context.today)
        if isinstance(done, Refusal):
            reasons.append(f"{trait.name} stays as it is for now. {done.reason}")
        else:
            hero = done.value
            names.append(trait.name)
    for index in range(len(hero.minions)):
        minion, its_names, its_reasons = _accepted(as_heroes(hero)[index], context)
        hero, names, reasons = (
            put_back(hero, index, minion),
            names + its_names,
            reasons + its_reasons,
        )
    return hero, names, reasons


@action(
    "accept-trackers",
    "Accept the trackers and choices that your traits lack",
    "For traits copied before the builder kept these. Your words, marks and balances stay.",
    unless=when.lacking(lambda hero: [*hero.working(), *hero.minions], "traits"),
)
def accept(hero: Hero, context: Context) -> Outcome[Hero]:
    after, names, reasons = _accepted(hero, context)
    left = " ".join(reasons)
    if not names:
        return Refusal(left or "Every trait already keeps all that the catalogue's does.")
    return Done(after, f"Accepted the trackers and choices of {listed(dict.fromkeys(names))}", left)
