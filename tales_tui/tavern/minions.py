"""A minion seen as a hero of its own, so that the same prices, edits and panes serve it."""

from tales_tui.core.model import MAX_AMOUNT
from tales_tui.core.text import fold
from tales_tui.core.tuples import at, memo, replaced
from tales_tui.tavern.model import Build, Hero, Minion
from tales_tui.tavern.prices import tally
from tales_tui.tavern.traits import OwnedTrait


def budget(owner: Hero, minion: Minion) -> int:
    if isinstance(minion.budget, int):
        return minion.budget
    earned = min(max(tally(owner).xp_earned, 0), MAX_AMOUNT)
    return earned // 2 if minion.budget == "half" else earned


def budget_reason(share: str | int) -> str:
    reasons = {"half": "half the owner's XP", "same": "the same XP as the owner"}
    return reasons.get(str(share), f"a fixed {share} XP")


def unclaimed(hero: Hero) -> list[OwnedTrait]:
    """The traits that grant a minion which has not been built."""
    claimed = {fold(minion.granted_by) for minion in hero.minions}
    return [t for t in hero.traits if t.effects.minion and fold(t.name) not in claimed]


def _build(source: Build) -> dict[str, object]:
    return {name: getattr(source, name) for name in Build.model_fields}


@memo
def as_heroes(owner: Hero) -> tuple[Hero, ...]:
    return tuple(
        Hero(name=minion.name, kind="minion").but(
            rules=owner.rules.but(
                starting_xp=budget(owner, minion),
                starting_treasure=0,
                challenge_number=minion.challenge_number or owner.rules.challenge_number,
            ),
            **_build(minion),
        )
        for minion in owner.minions
    )


def put_back(owner: Hero, index: int, edited: Hero) -> Hero:
    minion = at(owner.minions, index).but(**_build(edited))
    return owner.but(minions=replaced(owner.minions, index, minion))
