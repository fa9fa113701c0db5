"""A minion seen as a hero of its own, so that the same prices, edits and panes serve it."""

from tales_tui.core.model import MAX_AMOUNT
from tales_tui.core.text import fold
from tales_tui.core.tuples import at, memo, replaced
from tales_tui.tavern.model import Build, Hero, Minion, OtherShape
from tales_tui.tavern.prices import item_price, tally
from tales_tui.tavern.trackers import listed_by, trackers
from tales_tui.tavern.traits import OwnedTrait


def budget(owner: Hero, minion: Minion) -> int:
    if isinstance(minion.budget, int):
        return minion.budget
    earned = min(max(tally(owner).xp_earned, 0), MAX_AMOUNT)
    return earned // 2 if minion.budget == "half" else earned


def budget_reason(share: str | int) -> str:
    reasons = {"half": "half the owner's XP", "same": "the same XP as the owner"}
    return reasons.get(str(share), f"a fixed {share} XP")


def granted(hero: Hero, trait: OwnedTrait) -> list[int]:
    """The positions of the minions that came with a trait."""
    return [n for n, each in enumerate(hero.minions) if fold(each.granted_by) == fold(trait.name)]


def unclaimed(hero: Hero) -> list[OwnedTrait]:
    """The traits that grant a minion which has not been built."""
    return [t for t in hero.in_effect() if t.effects.minion and not granted(hero, t)]


def recruiting(hero: Hero) -> list[OwnedTrait]:
    """Those, and then the traits that could bring one more."""
    waiting = unclaimed(hero)
    room = [t for t in hero.in_effect() if len(granted(hero, t)) < (t.effects.most_minions or 0)]
    return waiting + [trait for trait in room if trait not in waiting]


def clauses(owner: Hero, minion: Minion) -> list[str]:
    """What the owner's traits add to a minion's contract."""
    found = []
    for trait in () if minion.form else owner.in_effect():
        if trait.effects.clause:
            names = listed_by(owner, trait, "minions")
            if names is None or minion.name in names:
                found.append(f"{trait.effects.clause} ({trait.name})")
    return found


def shifted_into(hero: Hero) -> int | None:
    """The minion whose stats and traits the hero is using."""
    shapes = (tracker.shape for tracker in (trackers(hero) if hero.minions else ()))
    return next((shape for shape in shapes if shape is not None), None)


def acting(hero: Hero) -> Hero:
    """The sheet whose stats are rolled."""
    index = shifted_into(hero)
    return hero if index is None else as_heroes(hero)[index]


def _build(source: Build) -> dict[str, object]:
    return {name: getattr(source, name) for name in Build.model_fields}


def on_its_own(owner: Hero, minion: Minion) -> Hero:
    """As a hero, without any gear that it shares."""
    number = minion.challenge_number or owner.rules.challenge_number
    rules = owner.rules.but(
        starting_xp=budget(owner, minion),
        starting_treasure=0,
        challenge_number=owner.rules.challenge_number if minion.form else number,
    )
    if minion.form:
        shape = OtherShape(name=minion.name, kind="minion")
        return shape.but(rules=rules, **_build(minion) | {"play": owner.play})
    return Hero(name=minion.name, kind="minion").but(rules=rules, **_build(minion))


def _with_shared_gear(owner: Hero, shape: Hero) -> Hero:
    """The owner has paid for it, and made room for it."""
    sums, paid = tally(owner), sum(map(item_price, owner.items))
    room = max(sums.slots_used, owner.rules.slots)
    rules = shape.rules.model_copy(update={"starting_treasure": paid, "slots": room})
    return shape.model_copy(update={"items": owner.items, "rules": rules})


@memo
def as_heroes(owner: Hero) -> tuple[Hero, ...]:
    heroes = (on_its_own(owner, minion) for minion in owner.minions)
    return tuple(_with_shared_gear(owner, h) if isinstance(h, OtherShape) else h for h in heroes)


def put_back(owner: Hero, index: int, edited: Hero) -> Hero:
    minion, own = at(owner.minions, index), _build(edited)
    shared = {name: own.pop(name) for name in ("items", "play") if minion.form}
    return owner.but(minions=replaced(owner.minions, index, minion.but(**own)), **shared)
