"""A Tales & Tails hero from a post."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from tales_tui.core.importer import Claim, Importer, Names, Report, letters, values
from tales_tui.core.library import Library
from tales_tui.core.text import fold
from tales_tui.core.typed import quoted
from tales_tui.tails.cards import STATS, Armor, Calling, Card, Gear, Kind, Origin, Species, Weapon
from tales_tui.tails.catalogue import listing, own_cards
from tales_tui.tails.coins import COINS
from tales_tui.tails.conditions import EFFECTS, condition
from tales_tui.tails.model import Hero
from tales_tui.tails.narrator import narrator_of
from tales_tui.tails.numbers import bonus, defenses, max_hp
from tales_tui.tails.sheet import HOMEBREW

_N = r"([+-]?\d{1,3})"
_THING = re.compile(
    r"(?P<name>.+?) \((?P<kind>armor|weapon|"
    rf"gear)(?P<homebrew>, {HOMEBREW})?\)(?:: (?:x(?P<count>\d{{1,7}})|"
    r"Dodge (?P<dodge>[+-]?\d+), Mettle (?P<mettle>[+-]?\d+)|"
    r"attack (?P<attack>[+-]?\d+), damage (?P<damage>\d*d\d+(?:[+-]\d+)?) \+ "
    r"(?P<style>Might|Swift|Brave|Clever|Keen|Warm)))?"
)
_GAIN = re.compile(r"(?:(.+?) \(level (\d+)\)|Level (\d+))(?:: ((?:[\w ]+ [+-]\d+(?:, )?)+))?")


def _numbers(text: str, names: Sequence[str] = STATS) -> dict[str, int]:
    """From 'Brave +1, Keen -1' or '+1 Brave'."""
    either = "|".join(names)
    pairs = re.findall(rf"({either}):? ?{_N}|{_N} (?:to |natural )?({either})", fold(text))
    return {name or after: int(number or before) for name, number, before, after in pairs}


class TailsImporter(Importer[Hero]):
    stats = STATS
    facts = {
        "species": "species(?: card)?|animal|race|critter",
        "calling": "calling(?: card)?|class|role|job",
        "species_bonuses": "species bonus(?:es)?",
        "calling_bonuses": "calling bonus(?:es)?",
        "purse": "purse|coins|money|currency|wallet|coin purse",
        "conditions": "conditions?",
    }
    totals = {
        "natural_mettle": "natural mettle",
        "dodge": "dodge",
        "mettle": "mettle",
        "max_hp": "max(?:imum)? hp",
        "hp": "hp|hit points|health",
        "specks": "(?:shadow )?specks?",
        **{coin: f"{coin}?" for coin in COINS},
    }
    categories = {"gifts": "(?:calling )?gifts?", "trickles": "(?:species )?tric?k(?:le|el)s?"}
    item_kinds = {"armor": "armou?r", "weapon": "weapons?"}
    details = {
        "damage": (
            r"(?:(?:damage|dmg):? )?(\d{0,3}d\d{1,4}(?:[+-]\d{1,3}\b(?! ?(?:to hit|"
            r"att)))?)(?: ?(?:damage|dmg))?\+?"
        ),
        "attack": (
            rf"(?:attack(?: bonus)?|atk|to hit):? ?{_N}|{_N} (?:to hit|"
            r"(?:to )?attack(?: bonus)?|atk)"
        ),
        "dodge": rf"dodge:? ?{_N}|{_N} (?:to )?dodge",
        "mettle": rf"mettle:? ?{_N}|{_N} (?:to )?mettle",
        **{coin: rf"(\d{{1,7}}) {coin}?" for coin in COINS},
        "count": r"[x×] ?(\d{1,7})|(\d{1,7}) ?(?:[x×]|qty|quantity|count)",
        "kind": "^(?:armou?r|weapon|gear)$",
        "bonus": r"[+-]\d{1,2}",
        "style": rf"\+?({'|'.join(STATS)})",
    }
    printed_sections = {
        "Hero": "figures",
        **dict.fromkeys(("Conditions", "Gifts", "Trickles", "Levels", "Pack"), "entries"),
    }

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        kinds: tuple[Kind, ...] = ("species", "calling")
        cards = {
            kind: [c for c in listing(library, kind) if isinstance(c, Origin)] for kind in kinds
        }
        self.values = {kind: Names({c.name: c.name for c in cards[kind]}) for kind in kinds}
        self.owners = {
            a.name: card for kind in kinds for card in cards[kind] for a in card.abilities
        }
        self.traits = Names({name: name for name in self.owners})

    def printed(self, section: str, row: Claim) -> Claim | None:
        if row.kind != "entry":
            return None
        if section in ("Gifts", "Trickles"):
            return replace(row, kind="trait", tags=[section.lower()])
        name, _, effect = row.name.rpartition(": ")
        if section == "Conditions" and effect in EFFECTS.values():
            return replace(row, kind="condition", name=name, value=effect)
        if section == "Levels" and _GAIN.fullmatch(row.name):
            return replace(row, kind="gain")
        if section == "Pack" and (thing := _THING.fullmatch(row.name)):
            parts = [Claim(k, row.line, value=v) for k, v in thing.groupdict().items() if v]
            return replace(row, kind="item", name=thing["name"], tags=[thing["kind"]], parts=parts)
        return None

    def build(self, sheets: Sequence[Sequence[Claim]], report: Report, today: date) -> Hero:
        claims, said = sheets[0], values(sheets[0])
        hero = Hero(name=said["name"], gains=[_gain(c) for c in claims if c.kind == "gain"])
        for claim in claims:
            if claim.kind == "trait" and not self._ability_of(claim):
                gift = report.ask(f"{quoted(claim.name)} is a Gift, and not a Trickle?", claim.line)
                claim.tags.append("gifts" if gift else "trickles")
        for kind in (Species, Calling):
            hero = hero.but(**{kind.KIND: self._origin(kind, claims, report)})
        for claim in claims:
            if claim.kind == "item" and (thing := self._thing(claim, hero, report)):
                hero = hero.with_cards(thing.KIND, (*hero.cards(thing.KIND), thing))
        coins = values([*claims, *(part for claim in claims for part in claim.parts)])
        held = _coins(said.get("purse", "")) | {
            c: int(n[0]) for c in COINS if (n := re.search(r"-?\d{1,7}", coins.get(c, "")))
        }
        report.left_over += [c.line for c in claims if c.kind == "purse" and "(" in c.value]
        # A stated bonus includes what the cards and the levels add.
        own = {
            s: int(n) - bonus(hero, s).total
            for s, n in values(claims, "stat").items()
            if s in STATS
        }
        hero = hero.but(purse=held, stats=own, budget=narrator_of(self.library.campaign).budget)
        given = {
            "purse": held,
            **{
                k: getattr(hero, k)
                for k in ("species", "calling", "armor", "weapons", "gear", "gains")
            },
        }
        report.stated |= {k for k, there in given.items() if there or "section" in said}
        if not (hero.species and hero.calling) and (
            unread := [f for f in report.findings if f.kind == "unread"]
        ):
            report.ask("No species or no Calling is given?", unread[0].line)
        return _in_play(hero, claims, report)

    def _ability_of(self, claim: Claim) -> str:
        tagged = next((tag for tag in claim.tags if tag in self.categories), "")
        owner = self.owners.get(claim.name)
        return tagged or (f"{owner.ABILITY.lower()}s" if owner else "")

    def _origin(self, kind: type[Origin], claims: Sequence[Claim], report: Report) -> Origin | None:
        said, field = values(claims), f"{kind.ABILITY.lower()}s"
        written = said.get(kind.KIND, "").removeprefix("not chosen")
        exact = any(claim.exact for claim in claims if claim.kind == kind.KIND)
        name = written.removesuffix(f" ({HOMEBREW})")
        name, *about = [name] if exact else re.split(r" ?[(\[,:|]| [-–—] ", name, maxsplit=1)
        numbers = f"{about} {said.get(f'{kind.KIND}_bonuses', '')}"
        typed: dict[str, Any] = {
            "bonuses": _numbers(numbers),
            "homebrew": HOMEBREW in written[len(name) :],
        }
        mine = [c for c in claims if c.kind == "trait" and self._ability_of(c) == field]
        typed[field] = [{"name": c.name, "text": c.text or c.value} for c in mine]
        whole = {letters(c.name + c.text) for c in mine}  # such a line has nothing left over
        report.left_over[:] = [line for line in report.left_over if letters(line.text) not in whole]
        if kind is Species:
            typed["natural_mettle"] = _numbers(
                f"{about} mettle {said.get('natural_mettle', '').rpartition(' ')[2]}", ["mettle"]
            ).get("mettle", 0)
        if not (name or mine):
            return None
        report.left_over += [
            c.line for c in claims if c.kind == kind.KIND and about and not typed["bonuses"]
        ]
        card = kind.model_validate({"name": name or "Unknown", **typed})
        if exact or card.numbers():
            return card
        if packed := self._packed(kind.KIND, name, report):
            return kind.model_validate({**vars(packed), **({field: typed[field]} if mine else {})})
        report.assume(f"The post gives no bonuses for the {kind.NOUN} {card.name}, so took none.")
        return card

    def _packed(self, kind: Kind, name: str, report: Report) -> Card | None:
        card = next((c for c in own_cards(self.library, kind) if fold(c.name) == fold(name)), None)
        if card:
            report.assume(f"Took the numbers of {card.name} from your pack.")
        return card

    def _thing(self, claim: Claim, hero: Hero, report: Report) -> Card | None:
        said = values(claim.parts)
        common: dict[str, Any] = {
            "name": claim.name[:120],
            "notes": claim.text,
            "homebrew": "homebrew" in said,
        }
        if "damage" in said:
            attack = said.get("attack") or said.get("bonus")
            if not (attack and "style" in said):
                report.assume(
                    f"{claim.name} lacks a stat or an attack bonus. The usual are Might and 0."
                )
            return Weapon(damage=said["damage"], **common).but(
                stat=fold(said.get("style", "might")), attack_bonus=int(attack or 0)
            )
        headed = "armor" in (*claim.tags, said.get("kind")) and (claim.exact or not hero.armor)
        if headed or "dodge" in said or "mettle" in said:
            if hero.armor:
                report.unsure(f"A hero wears one armor, so {claim.name} is left out.", claim.line)
                return None
            packed = None if said else self._packed("armor", claim.name, report)
            return packed or Armor(
                dodge=int(said.get("dodge", 0)), mettle=int(said.get("mettle", 0)), **common
            )
        if "weapon" in claim.tags:
            if packed := self._packed("weapons", claim.name, report):
                return packed
            report.assume(f"The post gives no damage dice for {claim.name}, so it is under gear.")
        return Gear(count=int(said.get("count", 1)), **common) if claim.name else None


def _coins(text: str) -> dict[str, int]:
    held = re.sub(r"\(.*\)", "", fold(text)).replace(",", "")
    return {
        next(c for c in COINS if c[0] == coin[0]): int(n)
        for n, coin in re.findall(r"(-?\d{1,7}) ?(gem|shard|drop|[gsd]\b)", held)
    }


def _gain(claim: Claim) -> dict[str, Any]:
    name, level, bare, numbers = _GAIN.findall(claim.name)[0]
    hp = _numbers(numbers, ["max hp"]).get("max hp", 0)
    return {
        "level": int(level or bare),
        "name": name or None,
        "text": claim.text,
        "hp": hp,
        "bonuses": _numbers(numbers),
    }


def _in_play(hero: Hero, claims: Sequence[Claim], report: Report) -> Hero:
    said, most = values(claims), max_hp(hero).total
    numbers = {
        kind: [*map(int, re.findall(r"-?\d{1,7}", fold(value)))] for kind, value in said.items()
    }
    hp = numbers.get("hp") or [most]
    numbers.setdefault("max_hp", hp[1:2] or hp * (hp[0] > most))
    for name, found in defenses(hero).items():
        for stated in numbers.get(name.lower().replace(" ", "_"), [])[:1]:
            report.check(name, stated, found.total)
    effects = {words: effect for effect, words in EFFECTS.items()}
    conditions = [
        condition(c.name, effects[c.value], c.text) for c in claims if c.kind == "condition"
    ]
    conditions += [
        condition(name.strip()) for name in said.get("conditions", "").split(",") if name.strip()
    ]
    specks = (numbers.get("specks") or [said.get("specks", "").count("[x]")])[0]
    report.stated |= {"play"} if "hp" in said else set()
    return hero.but(
        play={
            "hp": hp[0] if 0 <= hp[0] < most else None,
            "specks": specks,
            "conditions": conditions,
        }
    )
