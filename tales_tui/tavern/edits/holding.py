"""What else changes on a sheet when its traits do."""

from tales_tui.core.text import fold
from tales_tui.core.tuples import at, replaced
from tales_tui.tavern.choices import asked_by
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.prices import free_body_traits
from tales_tui.tavern.trackers import with_marks_kept
from tales_tui.tavern.traits import OwnedTrait


def public_name(hero: Hero, holder: Holder, trait: OwnedTrait) -> str:
    """The ledger is printed, so it must not tell what an unidentified item does."""
    hidden = isinstance(holder, int) and not at(hero.items, holder).identified
    return "a hidden trait" if hidden else trait.title


def without_stray(hero: Hero) -> Hero:
    """Without the shared answers and marks that no trait asks for any more."""
    if not (hero.answers or hero.play.marks):
        return hero
    owned = [trait for holder in hero.holders() for trait in hero.traits_on(holder)]
    asked = {fold(q.name) for trait in owned for q in asked_by(trait) if q.shared}
    kept = {fold(t.name) for trait in owned for t in trait.effects.trackers if t.shared}
    marks = [mark for mark in hero.play.marks if fold(mark.name) in kept]
    if hero.kind == "minion" or any(minion.form for minion in hero.minions):
        marks = [*hero.play.marks]  # another shape may need them
    answers = [answer for answer in hero.answers if fold(answer.name) in asked]
    return hero.but(answers=answers, play=hero.play.but(marks=marks))


def with_traits(hero: Hero, holder: Holder, traits: tuple[OwnedTrait, ...]) -> Hero:
    after = without_stray(with_marks_kept(hero, hero.with_traits_on(holder, traits), holder))
    if isinstance(holder, int):
        # Plain clothes fill no slot, and clothes with a trait fill one unless the player says not.
        old, new = at(hero.items, holder), after.items[holder]
        if old.clothes and old.slots == bool(old.traits):
            new = new.but(slots=int(bool(new.traits)))
            after = after.but(items=replaced(after.items, holder, new))
    elif hero.phase == "play" and free_body_traits(after) and not free_body_traits(hero):
        after = after.but(body=tuple(trait.but(paid=True) for trait in after.body))
    return after
