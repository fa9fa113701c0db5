"""Checks by stat or verb, attacks and initiative, and their exact chances."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from tales_tui.core.dice import Dice, face_words, percent, plus
from tales_tui.core.edits import Done, Outcome, edit
from tales_tui.core.game import Odds
from tales_tui.core.names import candidates, matching
from tales_tui.core.params import number
from tales_tui.core.refs import refs
from tales_tui.core.text import did_you_mean, listed, signed
from tales_tui.core.typed import Mistyped, quoted, spelled_as
from tales_tui.tails.cards import STATS, Stat, Weapon
from tales_tui.tails.conditions import swayed
from tales_tui.tails.d20 import D20, EDGES, Edges, chance, dice_for
from tales_tui.tails.edits.play import OVERWHELMED, freed
from tales_tui.tails.model import Hero
from tales_tui.tails.narrator import narrator_of
from tales_tui.tails.numbers import bonus, hp, overwhelmed

ACTION_VERBS: dict[Stat, tuple[str, ...]] = {
    "might": ("Lift", "Smash", "Shove"),
    "swift": ("Sprint", "Leap", "Sneak"),
    "brave": ("Endure", "Stand Firm", "Rally"),
    "clever": ("Craft", "Solve", "Recall"),
    "keen": ("Perceive", "Sense", "Navigate"),
    "warm": ("Charm", "Inspire", "Calm"),
}
DEFENSIVE_VERBS: dict[Stat, str] = {
    "might": "Brace",
    "swift": "Dodge",
    "brave": "Endure",
    "clever": "See Through",
    "keen": "Sense",
    "warm": "Hold Fast",
}
HOLD_FAST = DEFENSIVE_VERBS["warm"]
EXAMPLE_DC = 10
"""Shown until the narrator names one. We do not have the game's table of DCs."""
DC = number(
    "dc",
    "DC",
    "The number to meet or beat, or the narrator's name for it.",
    blank=None,
    named=lambda library: narrator_of(library.campaign).named(),
)


@dataclass(frozen=True)
class Check:
    """Something that a hero can roll."""

    name: str
    kind: Literal["stat", "action", "defense", "attack", "initiative"]
    stat: Stat
    bonus: int
    weapon: Weapon | None = None


def checks(hero: Hero) -> list[Check]:
    total = {stat: bonus(hero, stat).total for stat in STATS}
    found = [Check(w.name, "attack", w.stat, w.attack_bonus, w) for w in hero.weapons]
    found.append(Check("Initiative", "initiative", "swift", total["swift"]))
    for stat in STATS:
        defense = DEFENSIVE_VERBS[stat]
        found.append(Check(stat.title(), "stat", stat, total[stat]))
        found += [Check(v, "action", stat, total[stat]) for v in ACTION_VERBS[stat] if v != defense]
        found.append(Check(defense, "defense", stat, total[stat]))
    return found


def named_checks(hero: Hero) -> dict[str, Check]:
    """Each check under a name that is its alone. A weapon's is "attack NAME"."""
    known = checks(hero)
    weapons = refs(weapon.name for weapon in hero.weapons)
    named = {f"attack {ref}": check for ref, check in zip(weapons, known, strict=False)}
    return named | {check.name: check for check in known if not check.weapon}


def check_named(hero: Hero, typed: str) -> Check:
    """Raises `Mistyped`."""
    named = named_checks(hero)
    for name, check in list(named.items()):
        if check.weapon:  # a weapon named like a verb is still reached as "attack NAME"
            named.setdefault(name.removeprefix("attack "), check)
            named.setdefault("attack", check)
    if exact := typed if typed in named else spelled_as(typed, named):
        return named[exact]
    found = {named[name]: name for name in matching(typed, named, lambda name: [name])}
    if len(found) > 1:
        raise Mistyped(f"{quoted(typed)} could be {candidates(found.values())}. Say which.")
    if not found:
        raise Mistyped(
            f"{quoted(typed)} is not a stat, a verb or a weapon of {hero.name}'s."
            f"{did_you_mean(typed, named)} The stats are {listed(map(str.title, STATS))}."
        )
    return next(iter(found))


def with_stat(hero: Hero, check: Check, stat: Stat | None) -> Check:
    """The player picks the stat for a defensive roll. Raises `Mistyped`."""
    if stat is None or (stat == check.stat and not check.weapon):
        return check
    if check.kind != "defense":
        verbs = listed(DEFENSIVE_VERBS.values(), "or")
        raise Mistyped(f"You choose the stat only for a defensive roll: {verbs}.")
    return replace(check, stat=stat, bonus=bonus(hero, stat).total)


def edges_for(hero: Hero, check: Check, asked: Edges) -> Edges:
    return swayed(asked, hero.play.conditions, attack=check.weapon is not None)


@edit
def roll_check(
    hero: Hero, check: Check, rng: Random, *, edges: Edges, dc: int | None, typed: str = ""
) -> Outcome[Hero]:
    """For an attack, `dc` is the target's Dodge, and damage dice may be typed after the d20."""
    edges = edges_for(hero, check, edges)
    faces, count = face_words(typed), dice_for(edges.edge).count
    d20 = D20.roll(check.bonus, edges, " ".join(faces[:count]) if check.weapon else typed, rng)
    title = {"stat": check.name, "attack": f"an attack with {check.name}"}.get(
        check.kind, f"{check.name} ({check.stat.title()})"
    )
    said = f"{edges.after(title)}: {d20}"
    brief = f"{check.name} {d20.total}"
    success = dc is not None and d20.total >= dc
    if dc is None or check.kind == "initiative":
        said += "."
    else:
        target = "Dodge" if check.weapon else "DC"
        yes, no = ("A hit!", "A miss.") if check.weapon else ("Success!", "Not this time.")
        odds = percent(chance(check.bonus, dc, edges.edge))
        said += f" against {target} {dc} ({odds} chance). {yes if success else no}"
    if check.weapon and (success or dc is None):
        words, dealt = _damage(hero, check.weapon, " ".join(faces[count:]), rng, bool(faces))
        said += words
        brief += "" if dealt is None else f" for {dealt} damage"
    if overwhelmed(hero) and hp(hero) and check.name == HOLD_FAST and not check.weapon and success:
        hero, said = freed(hero), f"{said} You shed a Speck, and can act again."
    hindered = check.kind in ("action", "attack") and overwhelmed(hero)
    return Done(hero, said, OVERWHELMED if hindered else "", f"Will roll {said}", rolled=brief)


def _damage(
    hero: Hero, weapon: Weapon, typed: str, rng: Random, own_dice: bool
) -> tuple[str, int | None]:
    """Someone who typed the d20 is rolling their own dice, so nothing is rolled for them."""
    dice, stat = Dice.parse(weapon.damage), bonus(hero, weapon.stat).total
    if own_dice and not typed:
        return f" Damage: roll {Dice(dice.count, dice.sides, dice.bonus + stat)}.", None
    rolled = sum(dice.faces(typed, rng)) + dice.bonus
    words = f" Damage ({dice} + {weapon.stat.title()}): {plus(rolled, stat)}, less their Mettle."
    return words, rolled + stat


def odds(hero: Hero, dc: int | None) -> Outcome[Odds]:
    target = EXAMPLE_DC if dc is None else dc
    known = checks(hero)
    stats = [check for check in known if check.kind == "stat"]
    attacks = [check for check in known if check.weapon]
    rows = [
        (f"{c.name} {signed(c.bonus)}", *(percent(chance(c.bonus, target, e)) for e in EDGES))
        for c in stats + attacks
    ]
    caption = f"The chance to meet or beat {target}."
    if dc is None:
        caption += " That DC is only an example: give your narrator's."
    table = Odds(
        table=((f"DC {target}", *(edge.title() for edge in EDGES)), *rows),
        caption=caption,
        json={
            c.stat: {e: {"dc": target, "success": float(chance(c.bonus, target, e))} for e in EDGES}
            for c in stats
        },
    )
    return Done(table, f"The odds for {hero.name}")
