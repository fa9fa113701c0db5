"""Who is in a fight, and the order that they go in."""

from tales_tui.core.game_table import Scene, Turn
from tales_tui.tails.edits.attacks import Fighter
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import bonus
from tales_tui.tails.opponents import Opponent


def opponents_at(scene: Scene) -> list[Opponent]:
    return [foe for foe in scene.table.foes if isinstance(foe, Opponent)]


def fighters(scene: Scene) -> dict[str, Fighter]:
    """By key."""
    heroes = {seat: hero for seat in scene.present if isinstance(hero := scene.heroes[seat], Hero)}
    return {**heroes, **{opponent.key: opponent for opponent in opponents_at(scene)}}


def swift_of(fighter: Fighter) -> int:
    return fighter.swift if isinstance(fighter, Opponent) else bonus(fighter, "swift").total


def turns(scene: Scene) -> list[Turn]:
    """Highest first, and heroes first in a tie. Before any roll, the narrator starts the round."""
    table, present = scene.table, scene.present
    order = [
        Turn(s, skipped=s not in present) for s in dict.fromkeys((*table.order, *scene.heroes))
    ]
    # One that is defeated on its own turn keeps it until it is passed on.
    order += [
        Turn(foe.key, skipped=not foe.left and foe.key != table.player)
        for foe in opponents_at(scene)
    ]
    if not table.initiative:
        return [Turn("", gm=True, skipped=all(turn.skipped for turn in order)), *order]
    totals = {score.who: score.total for score in table.initiative}
    return sorted(order, key=lambda turn: (turn.key not in totals, -totals.get(turn.key, 0)))
