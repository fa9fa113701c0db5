"""A Tales & Tails sheet, laid out for a child to play on: few words, and no sums unless asked."""

from collections.abc import Iterator
from dataclasses import replace

from tales_tui.core.dice import Dice
from tales_tui.core.page import Line, Page, Part, Pips
from tales_tui.core.sheet import Sheet
from tales_tui.core.text import signed
from tales_tui.tails import pips
from tales_tui.tails.cards import STATS, Gear, Origin, Stat, Thing, Weapon
from tales_tui.tails.conditions import EFFECTS
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import Sum, bonus, defenses, max_hp
from tales_tui.tails.rolls import ACTION_VERBS, DEFENSIVE_VERBS
from tales_tui.tails.sheet import HOMEBREW, titled

_STEPS = (
    "Say what your hero does. The narrator names a number.",
    "Roll the 20-sided die, and add the number beside your verb.",
    "Did you get the narrator's number, or more? Then you did it!",
)
_HOW_TO_ROLL = Part("How to roll", "steps", tuple(Line("", text=step) for step in _STEPS))
_HEARTS = "colour a heart for each you lose"
_COINS = "colour the ones you have"
_CHANGE = Line("", text="10 Drops make a Shard. 10 Shards make a Gem.")
_DEFENSES = {"Dodge": "is what they need to hit you", "Mettle": "comes off each hit"}


def page(sheet: Sheet, hero: Hero, brief: bool) -> Page:
    found = defenses(hero)
    shields = (Line(f"{name} {found[name].total}", does) for name, does in _DEFENSES.items())
    conditions = "; ".join(_condition(hero))
    health = (pips.hearts(hero), pips.specks(hero), Line("Conditions", conditions, write=True))
    spare = 1 if conditions else 0  # what is printed can fill their line
    fighting = (*(_attack(hero, weapon) for weapon in hero.weapons), *shields)
    things = (
        _thing(thing) for thing, _ in hero.things() if thing.notes or not isinstance(thing, Weapon)
    )
    parts = (
        Part("", "figures", tuple(_stat(s, signed(bonus(hero, s).total)) for s in STATS)),
        _HOW_TO_ROLL,
        Part(f"HP {max_hp(hero).total}", "fields", health, _HEARTS, spare=spare, half=True),
        Part("In a fight", "fields", fighting, half=True),
        Part("Coins", "fields", (*pips.coins(hero), _CHANGE), _COINS, half=True),
        Part("Pack", "entries", tuple(things), spare=1, half=True),
        _abilities("Gifts", hero.calling, brief),
        _abilities("Trickles", hero.species, brief),
        *(Part.of(section) for section in sheet.sections if section.title == "Levels"),
        _sums(hero),
        *(Part.of(section) for section in sheet.sections if section.layout == "prose"),
    )
    origins = (card for card in (hero.species, hero.calling) if card)
    level = [Line("Level", str(hero.level))] if hero.gains else []
    head = (*(Line(c.KIND.title(), c.name) for c in origins), *level, *map(Line.of, sheet.details))
    return Page(sheet.name, sheet.game, head, parts, cards=tuple(_cards(hero)), young=True)


def _stat(stat: Stat, value: str = "") -> Line:
    verbs = dict.fromkeys((*ACTION_VERBS[stat], DEFENSIVE_VERBS[stat]))
    return Line(stat.title(), value, text=", ".join(v.replace(" ", "\xa0") for v in verbs))


def _condition(hero: Hero) -> Iterator[str]:
    for each in hero.play.conditions:
        about = ". ".join(filter(None, (EFFECTS[each.does] * (each.does != "none"), each.notes)))
        yield f"{each.name} ({about})" if about else each.name


def _spaced(dice: Dice) -> str:
    return str(dice).replace("+", "\xa0+\xa0").replace("-", "\xa0−\xa0")


def _attack(hero: Hero, weapon: Weapon) -> Line:
    dice = Dice.parse(weapon.damage)
    damage = Dice(dice.count, dice.sides, dice.bonus + bonus(hero, weapon.stat).total)
    hit = _spaced(Dice(1, 20, weapon.attack_bonus))
    said = f"Roll {hit} to hit, then {_spaced(damage)} for damage."
    return Line(weapon.name, tags=(weapon.stat.title(),), text=said)


def _thing(thing: Thing) -> Line:
    count = f" ×{thing.count}" if isinstance(thing, Gear) and thing.count != 1 else ""
    return Line(thing.name + count, text=thing.notes)


def _abilities(title: str, card: Origin | None, brief: bool) -> Part:
    if card is None:
        return Part(title, "entries", spare=3, half=True)
    lines = tuple(Line(each.name, text="" if brief else each.text) for each in card.abilities)
    return Part(title, "entries", lines, titled(card), half=True)


def _sum(title: str, sum: Sum) -> Line:
    names = {"": "to start", "own": "chosen"}
    parts = (f"{n} {names.get(name, f'from {name}')}" for name, n in sum.parts.items() if n)
    return Line(f"{title} {sum.total}:", ", ".join(parts) or "nothing added")


def _sums(hero: Hero) -> Part:
    found = {stat.title(): bonus(hero, stat) for stat in STATS} | defenses(hero)
    lines = tuple(_sum(title, sum) for title, sum in found.items())
    return Part("How it adds up", "fields", lines, working=True)


def _cards(hero: Hero) -> Iterator[Line]:
    for card in (hero.calling, hero.species):
        for each in card.abilities if card else ():
            assert card
            yield Line(each.name, tags=(card.ABILITY, titled(card)), text=each.text)
    for gain in hero.gains:
        if gain.name:
            yield Line(gain.name, gain.numbers(), (f"Level {gain.level}",), gain.text)
    for thing, _ in hero.things():
        tags = (thing.NOUN.title(), *[HOMEBREW] * thing.homebrew)
        if isinstance(thing, Weapon):
            attack = _attack(hero, thing)
            text = f"{attack.text}\n{thing.notes}".strip()
            yield replace(attack, tags=(*tags, *attack.tags), text=text)
        else:
            yield Line(thing.name, thing.numbers(), tags, thing.notes)


def blank_page(sheet: Sheet) -> Page:
    hearts = Line("", pips=(Pips(20, shape="heart"),), text="Keep 10 + Brave. Cross out the rest.")
    health = (hearts, pips.specks(None), Line("Conditions", write=True))
    fighting = (
        Line("Weapon", write=True),
        Line("Dodge", "10 + Swift + armor =", write=True),
        Line("Mettle", "Brave + armor + natural =", write=True),
    )
    parts = (
        Part("", "figures", tuple(map(_stat, STATS))),
        _HOW_TO_ROLL,
        Part("HP", "fields", health, _HEARTS, half=True),
        Part("In a fight", "fields", fighting, half=True),
        Part("Coins", "fields", (*pips.coins(None), _CHANGE), _COINS, half=True),
        Part("Pack", "entries", spare=4, half=True),
        Part("Gifts", "entries", spare=4, half=True),
        Part("Trickles", "entries", spare=3, half=True),
    )
    head = tuple(Line(label, write=True) for label in ("Species", "Calling", "Player"))
    return Page("", sheet.game, head, parts, cards=(Line(""),) * 9, young=True)
