"""Hits, healing and Shadow Specks."""

from dataclasses import replace
from random import Random
from typing import Any

from tales_tui.core.dice import Dice, plus
from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.text import counted
from tales_tui.core.typed import Mistyped, whole_number
from tales_tui.tails.conditions import swayed
from tales_tui.tails.d20 import D20, PLAIN, Edges
from tales_tui.tails.model import MOST_SPECKS, Hero
from tales_tui.tails.numbers import bonus, dodge, hp, max_hp, mettle, overwhelmed

OVERWHELMED = "Overwhelmed: you can move and speak, but take no Actions."
UNFINISHED = "You are at 0 HP. Bounce back first: roll 1d6 for your HP, then Hold Fast."
STILL_UP = "This is for when your HP reaches 0."
NOT_OVERWHELMED = "A friend's help is for when you are Overwhelmed, at three Shadow Specks."


def _at(hero: Hero, points: int | None = None, specks: int | None = None) -> Hero:
    play = hero.play
    if points is not None:
        play = play.but(hp=None if points >= max_hp(hero).total else points)
    return hero.but(play=play if specks is None else play.but(specks=max(specks, 0)))


def _warning(hero: Hero) -> str:
    return OVERWHELMED if overwhelmed(hero) else ""


def _is_dice(written: str) -> bool:
    return "d" in written.lower()


def amount_of(written: str, typed: str, rng: Random) -> tuple[int, str]:
    """A plain number, or dice like 1d6+2 with the faces typed or rolled; and how it came about."""
    if not _is_dice(written):
        if typed.strip():
            raise Mistyped("A plain number needs no dice. Leave the dice empty.")
        return (amount := whole_number(written)), str(amount)
    dice = Dice.parse(written)
    faces = dice.faces(typed, rng)
    total = sum(faces) + dice.bonus
    return total, f"{total} ({dice} rolled {' '.join(map(str, faces))})"


@edit
def lands(
    hero: Hero, rng: Random, *, attack_bonus: int = 0, edges: Edges = PLAIN, typed: str = ""
) -> Outcome[bool]:
    """Step 1 of an attack on the hero: the attacker's roll against Dodge."""
    if not hp(hero):
        return Refusal(UNFINISHED)
    roll = D20.roll(attack_bonus, edges, typed, rng)
    target = dodge(hero).total
    verdict = "It lands!" if roll.total >= target else "It misses!"
    attack = f"{edges.after('The attack')}: {roll} against Dodge {target}."
    preview = f"{attack} It will {'land' if roll.total >= target else 'miss'}."
    return Done(
        roll.total >= target,
        f"{attack} {verdict}",
        preview=preview,
        rolled=f"their attack {roll.total}",
    )


@edit
def take_hit(hero: Hero, rng: Random, *, damage: str, typed: str = "") -> Outcome[Hero]:
    """Step 2: the damage, less Mettle, and at least 1."""
    if not hp(hero):
        return Refusal(UNFINISHED)
    hit = past_mettle(mettle(hero).total, rng, damage, typed)
    if isinstance(hit, Refusal):
        return hit
    done = _lose(hero, hit.value, hit.label)
    return replace(done, preview=f"{hit.preview}, leaving {hp(done.value)}.", rolled=hit.rolled)


def past_mettle(shrugged: int, rng: Random, damage: str, typed: str) -> Done[int] | Refusal[Any]:
    """The HP that a hit takes. Raises `Mistyped`."""
    if not damage.strip():
        return Refusal("Give the damage: a number like 5, or dice and a stat like 1d6+2.")
    dealt, how = amount_of(damage, typed, rng)
    if dealt < 0 and not _is_dice(damage):
        return Refusal("Damage is 0 or more. To get HP back, heal.")
    sting = " (a hit always takes 1)" if dealt - shrugged < 1 else ""
    lost = max(dealt - shrugged, 1)
    hit = f"Damage {how} less Mettle {shrugged}"
    return Done(
        lost,
        f"{hit} takes {lost} HP{sting}",
        preview=f"{hit} will take {lost} HP{sting}",
        rolled=f"damage {dealt}" * _is_dice(damage),
    )


def _lose(hero: Hero, lost: int, label: str) -> Done[Hero]:
    if (left := hp(hero) - lost) > 0:
        return Done(_at(hero, left), f"{label}. {left} of {max_hp(hero).total} left.")
    gained = "Three Shadow Specks is the most" if overwhelmed(hero) else "A Shadow Speck settles"
    specks = hero.play.specks + (not overwhelmed(hero))
    return Done(_at(hero, 0, specks), f"{label}. Down to 0! {gained}.")


@edit
def lose_hp(hero: Hero) -> Outcome[Hero]:
    """One point, past Mettle, for when the narrator says so."""
    return _lose(hero, 1, "Lost 1 HP") if hp(hero) else Refusal(UNFINISHED)


@edit
def bounce_back(
    hero: Hero, rng: Random, *, dc: int | None, edges: Edges = PLAIN, d6: str = "", d20: str = ""
) -> Outcome[Hero]:
    """At 0 HP: HP resets to 1d6, and a successful Hold Fast sheds the new Speck."""
    if hp(hero):
        return Refusal(STILL_UP)
    if dc is None:
        return Refusal("Ask your narrator for the DC of the Hold Fast.")
    (points,) = Dice(1, 6).faces(d6, rng)
    edges = swayed(edges, hero.play.conditions)
    roll = D20.roll(bonus(hero, "warm").total, edges, d20, rng)
    after = _at(hero, points, hero.play.specks - (roll.total >= dc))
    fate = "You shake off the Speck!" if roll.total >= dc else "The Speck stays."
    up = f"up with {hp(after)} HP. {edges.after('Hold Fast')}: {roll} against DC {dc}."
    return Done(
        after,
        f"Back {up} {fate}",
        _warning(after),
        f"You will be back {up}",
        rolled=f"Hold Fast {roll.total}",
    )


@edit
def heal(hero: Hero, rng: Random, *, amount: str = "", typed: str = "") -> Outcome[Hero]:
    """By a number, by dice or, given neither, in full."""
    now, most = hp(hero), max_hp(hero).total
    if not now:
        return Refusal(UNFINISHED)
    if now == most:
        return Refusal(f"You have all {most} of your HP already.")
    healed, how = amount_of(amount, typed, rng) if amount.strip() else (most - now, "in full")
    if healed < 1 and not _is_dice(amount):
        return Refusal("Heal by 1 or more.")
    after = _at(hero, now + max(healed, 0))
    return Done(
        after,
        f"Healed {how}: {plus(now, hp(after) - now)} HP of {most}.",
        rolled=f"healing {healed}" * _is_dice(amount),
    )


@edit
def step_specks(hero: Hero, step: int) -> Outcome[Hero]:
    if step > 0 and overwhelmed(hero):
        return Refusal("Three Shadow Specks is the most.")
    if step < 0 and not hero.play.specks:
        return Refusal("You have no Shadow Specks.")
    after = _at(hero, specks=hero.play.specks + step)
    specks = counted(after.play.specks, "Shadow Speck")
    return Done(after, f"{specks} now", _warning(after), f"You will have {specks}")


def freed(hero: Hero) -> Hero:
    """No longer Overwhelmed: one Speck is shed."""
    return _at(hero, specks=MOST_SPECKS - 1)


@edit
def friend_helps(hero: Hero) -> Outcome[Hero]:
    if not overwhelmed(hero):
        return Refusal(NOT_OVERWHELMED)
    label = "A friend helps! You shed a Speck, and can act again."
    return Done(freed(hero), label, preview="You will shed a Speck, and can then act again.")
