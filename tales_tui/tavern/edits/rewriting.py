"""Replacing a trait's words, effects or choices, and keeping its marks."""

from collections.abc import Mapping
from datetime import date

from tales_tui.core.edits import Outcome, edit, unchanged
from tales_tui.core.text import fold
from tales_tui.core.tuples import at, replaced
from tales_tui.tavern.choices import answered
from tales_tui.tavern.edits.holding import public_name, with_traits
from tales_tui.tavern.edits.minions import as_forms
from tales_tui.tavern.edits.settling import settle
from tales_tui.tavern.marking import renamed_in_lists
from tales_tui.tavern.minions import granted
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.trackers import declared, mark_in
from tales_tui.tavern.traits import Mark, OwnedTrait, Trait, definition

UNNAMED = "unnamed"


def _with_box_listed(trait: OwnedTrait) -> OwnedTrait:
    """A marked box that has come to depend on a list keeps its mark, under a stand-in name."""
    defense = trait.effects.defense
    lists = {fold(rule.name): rule.name for rule in trait.effects.trackers if rule.kind == "list"}
    needed = defense and lists.get(fold(defense.needs))
    if not (defense and needed and trait.marked) or mark_in(trait.marks, needed):
        return trait
    names = Mark(name=needed, names=(UNNAMED,))
    box = Mark(name=f"{defense.name}: {UNNAMED}", count=trait.marked)
    return trait.but(marked=0, marks=sorted((*trait.marks, names, box), key=lambda m: m.name))


@edit
def rewrite_trait(
    hero: Hero,
    index: int,
    trait: Trait,
    holder: Holder = "self",
    *,
    choice: str | None = None,
    answers: Mapping[str, str] | None = None,
    label: str = "",
    on: date | None = None,
) -> Outcome[Hero]:
    """Replace a trait's text and effects, with the player's own or the catalogue's."""
    traits = hero.traits_on(holder)
    old = at(traits, index)
    chosen = trait.spell_choice(old.choice if choice is None else choice)
    lost = {rule.name for rule, _ in declared(old)} - {rule.name for rule, _ in declared(trait)}
    marks = [mark for mark in old.marks if mark.name not in lost]
    new = _with_box_listed(old.but(**definition(trait).__dict__, choice=chosen, marks=marks))
    after = answered(
        with_traits(hero, holder, replaced(traits, index, new)), holder, index, answers or {}
    )
    if after == hero:
        return unchanged(hero, f"{old.title} is unchanged")
    was, now = public_name(hero, holder, old), public_name(hero, holder, new)
    if answers and new == old:
        label = f"Chose for {now}: " + "; ".join(t or f"{q} left open" for q, t in answers.items())
    if not label or was != old.title:
        label = f"Rewrote {was}" + (f" as {now}" if now != was else "")
    minions = [
        minion.but(granted_by=new.name) if n in granted(hero, old) else minion
        for n, minion in enumerate(after.minions)
    ]
    after = renamed_in_lists(after.but(minions=minions), "traits", old.title, new.title)
    if holder == "self" and old.free and old.name != new.name:
        after = renamed_in_lists(after, "catalogue", old.name, new.name)
    if new.effects.form and not old.effects.form:
        after = as_forms(after, granted(after, new), on)
        return settle(hero, after, label, on, "note", insist=True)
    return settle(hero, after, label, on, "note")
