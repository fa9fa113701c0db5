"""Hits on an opponent, and its healing. At 0 HP it is out, and does not bounce back."""

from dataclasses import replace
from random import Random

from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.tails.edits.play import amount_of, past_mettle
from tales_tui.tails.opponents import Opponent


def out(opponent: Opponent) -> str:
    return "" if opponent.left else f"{opponent.name} is defeated already."


def lose(opponent: Opponent, points: int, label: str) -> Done[Opponent]:
    after = opponent.at(opponent.left - points)
    return Done(after, f"{label}. {f'{after.left} HP left.' if after.left else 'Defeated!'}")


@edit
def take_hit(opponent: Opponent, rng: Random, *, damage: str, typed: str = "") -> Outcome[Opponent]:
    hit = past_mettle(opponent.mettle, rng, damage, typed)
    if isinstance(hit, Refusal):
        return hit
    done = lose(opponent, hit.value, hit.label)
    return replace(done, preview=f"{hit.preview}, leaving {done.value.left}.", rolled=hit.rolled)


@edit
def heal(opponent: Opponent, rng: Random, *, amount: str, typed: str) -> Outcome[Opponent]:
    if opponent.left == opponent.hp:
        return Refusal(f"{opponent.name} has all its HP already.")
    healed, how = amount_of(amount, typed, rng) if amount.strip() else (opponent.hp, "in full")
    if healed < 1:
        return Refusal("Heal by 1 or more.")
    after = opponent.at(opponent.left + healed)
    return Done(after, f"Healed {how}. {after.left} HP left.")
