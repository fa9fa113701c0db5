"""Stage 3 for Tales & Tails: fields become a hero."""

import re
from datetime import date
from typing import Any

from tales_tui.core.library import Library
from tales_tui.core.text import fold
from tales_tui.core.typed import Mistyped, whole_number
from tales_tui.posts.fields import Field, Vocabulary
from tales_tui.posts.phrases import NOTHING, head_and_tail, listed_parts, peel_tags
from tales_tui.posts.reader import STATS_SECTION, WHO, Reader
from tales_tui.posts.tails_levels import condition_in, gain_in
from tales_tui.tails.cards import (
    STATS,
    Ability,
    Armor,
    Bonuses,
    Calling,
    Card,
    Gear,
    Origin,
    Species,
    Weapon,
)
from tales_tui.tails.catalogue import own_cards
from tales_tui.tails.coins import COINS, Purse
from tales_tui.tails.levels import Gain
from tales_tui.tails.model import Hero, Play, Stats
from tales_tui.tails.numbers import bonus, defenses, max_hp
from tales_tui.tails.sheet import HOMEBREW

_AS_WE_PRINT = re.compile(rf"(.+?) \((armor|weapon|gear)(, {HOMEBREW})?\)(?:: (.*))?")
_DICE = re.compile(r"\b\d{0,3}d\d{1,4}(?:[+-]\d{1,3})?\b")
_COIN = re.compile(r"(-?\d{1,7}) ?(gem|shard|drop)s?")
_NUMBERS = re.compile("|".join((_DICE.pattern, *STATS, "dodge|mettle|attack|to hit")))
_THINGS = ("pack", "armor", "weapon")


def _number_by(word: str, text: str) -> int | None:
    """'Dodge -2' or '-2 Dodge'."""
    number = r"(?<![\w+-])([+-]?\d{1,3})\b"
    matches = (
        re.search(rf"{number} {word}|{word}:? ?{number}", part)
        for part in re.split("[,;/]", fold(text))
    )
    return next((int(match[1] or match[2]) for match in matches if match), None)


class TailsReader(Reader[Hero]):
    STATS = STATS
    VOCABULARY = Vocabulary(
        labels={
            **WHO,
            "species": "species(?: card)?",
            "calling": "calling(?: card)?",
            "species_bonuses": "species bonus(?:es)?",
            "calling_bonuses": "calling bonus(?:es)?",
            "natural_mettle": "natural mettle",
            "Dodge": "dodge",
            "Mettle": "mettle",
            "Max HP": "max(?:imum)? hp",
            "hp": "hp|hit points",
            "specks": "(?:shadow )?specks",
            "purse": "purse|coins|money|currency",
            **{coin: coin for coin in COINS},
        },
        sections={
            "stats": f"hero|{STATS_SECTION}",
            "gifts": "gifts?",
            "trickles": "trickles?",
            "pack": "pack|gear|items?|inventory|equipment",
            "armor": "armou?r",
            "weapon": "weapons?",
            "conditions": "conditions?",
            "levels": "levels",
        },
        across=frozenset((*STATS, *COINS, "dodge", "mettle", "hp", "max hp")),
    )

    def __init__(self, library: Library, today: date, exact: bool) -> None:
        super().__init__(library, today, exact)
        self.origins: dict[str, dict[str, Any]] = {"species": {}, "calling": {}}
        self.things: list[Card] = []
        self.gains: list[Gain] = []
        self.stated: dict[str, int] = {}
        self.purse, self.play = Purse(), Play()

    def take(self, field: Field) -> bool:
        if field.key in self.VOCABULARY.labels:
            return not field.value or self._take_labelled(field)
        if field.section not in ("gifts", "trickles", "conditions", "levels", *_THINGS):
            return False
        inline = field.key in ("pack", "gifts", "trickles", "conditions")
        inline = inline and not head_and_tail(field.value)[1]
        under = "\n".join(line.text for line in field.under)
        for text in filter(None, listed_parts(field.value) if inline else [field.value]):
            if NOTHING.fullmatch(fold(text)) and not self.exact:
                continue
            if field.section in _THINGS:
                self.things.append(self._thing(text, field.section, under))
            elif field.section == "conditions":
                held = (*self.play.conditions, condition_in(text, under))
                self.play = self.play.but(conditions=held)
            elif field.section == "levels":
                if not (gain := gain_in(text, under)):
                    return False
                self.gains.append(gain)
            else:
                name, said = (text, "") if self.exact else head_and_tail(text)
                card = self.origins["calling" if field.section == "gifts" else "species"]
                ability = Ability(name=name, text=f"{said}\n{under}")
                card[field.section] = (*card.get(field.section, ()), ability)
        return True

    def _take_labelled(self, field: Field) -> bool:
        key, value = field.key, field.value
        numbers = [int(number) for number in re.findall(r"-?\d{1,7}", fold(value))]
        if key in self.origins:
            self._take_origin(self.origins[key], value)
        elif key.endswith("_bonuses"):
            if (bonuses := self.finder.alone(value)) is None:
                return False
            self.origins[key.removesuffix("_bonuses")]["bonuses"] = Bonuses(**bonuses)
        elif key == "natural_mettle":
            self.origins["species"][key] = whole_number(value)
        elif key == "specks":
            self.play = self.play.but(specks=numbers[0] if numbers else value.count("[x]"))
        elif key == "purse":
            held = re.sub(r"\(.*\)", "", fold(value))
            coins = _COIN.findall(held)
            self.purse = self.purse.but(**{f"{coin}s": int(amount) for amount, coin in coins})
            remark = re.search(r"\w", _COIN.sub("", fold(value)).replace("and", ""))
            return not remark or held in ("no coins", "empty", "0")
        elif key in COINS:
            self.purse = self.purse.but(**{key: whole_number(value)})
        elif not numbers:
            return False
        elif key == "hp":
            self.play = self.play.but(hp=numbers[0])
            if most := re.search(r"\d ?(?:/|(?:left )?of) ?(\d{1,7})", fold(value)):
                self.stated["Max HP"] = int(most[1])
        else:
            self.stated[key] = numbers[0]
        if (key == "hp" or key in self.stated) and not self.exact and re.search("[a-z]{3}", value):
            self.keep(field.line.text)
        return True

    def _take_origin(self, card: dict[str, Any], value: str) -> None:
        """'Turtle (homebrew)' or 'Turtle (Brave +1)'."""
        name, tags = peel_tags(value, lambda tag: tag == HOMEBREW, bool)
        if not self.exact and (group := re.fullmatch(r"(.+?) ?\((.+)\)", name)):
            parts = listed_parts(group[2])
            mettle = _number_by("(?:natural )?mettle", group[2])
            bonuses = self.finder.alone(", ".join(p for p in parts if "mettle" not in fold(p)))
            if bonuses or mettle:
                name, card["bonuses"] = group[1], Bonuses(**bonuses or {})
                card.update(
                    {"natural_mettle": mettle} if card is self.origins["species"] and mettle else {}
                )
        if name != "not chosen":
            card.update(name=Card(name=name).name, homebrew=bool(tags))

    def _thing(self, text: str, kind: str, notes: str) -> Card:
        if ours := _AS_WE_PRINT.fullmatch(text):
            name, kind, about = ours[1], ours[2], ours[4] or ""
        else:
            name, about = head_and_tail(text)
            if kind != "pack" and not about and "(" not in name:
                name, _, about = (part.strip() for part in name.partition(","))
            if group := re.fullmatch(r"(.+?) ?(?:\((.*\d.*)\)|(x ?\d+))", name):
                name, about = group[1], f"{group[2] or group[3]}, {about}".strip(", ")
        common: dict[str, Any] = {"name": name, "homebrew": bool(ours and ours[3]), "notes": notes}
        dodge, mettle = _number_by("dodge", about), _number_by("mettle", about)
        if not ours and (dodge is not None or mettle is not None or _DICE.search(fold(about))):
            remarks = [part for part in listed_parts(about) if not _NUMBERS.search(fold(part))]
            common["notes"] = "\n".join((*remarks, notes))
        if dice := _DICE.search(fold(about)):
            stat = next((stat for stat in STATS if stat in fold(about)), None)
            attack = _number_by("(?:attack(?: bonus)?|to hit)", about)
            if stat is None:
                self.report.append(f"The post gives no stat for {name}, so took Might.")
            if attack is None:
                self.report.append(f"The post gives no attack bonus for {name}, so took 0.")
            return Weapon(stat=stat or "might", attack_bonus=attack or 0, damage=dice[0], **common)
        if kind == "armor" or (dodge, mettle) != (None, None):
            if any(isinstance(thing, Armor) for thing in self.things):
                raise Mistyped("A hero wears one armor.")
            if (dodge, mettle) == (None, None):
                self.report.append(f"The post gives no Dodge or Mettle for {name}, so took 0.")
                common["notes"] = f"{about}\n{notes}"
            return Armor(dodge=dodge or 0, mettle=mettle or 0, **common)
        if kind == "weapon":
            self.report.append(f"The post gives no damage dice for {name}, so it is under gear.")
        if count := re.fullmatch(r"x? ?(\d{1,7})", about):
            return Gear(count=int(count[1]), **common)
        return Gear(**common).but(notes=f"{about}\n{notes}")

    def _origin(self, kind: type[Origin]) -> Origin | None:
        typed = self.origins[kind.KIND]
        if not typed:
            return None
        if "name" not in typed:
            self.report.append(f"The post names no {kind.NOUN}, so took “Unknown”.")
        card = kind.model_validate({"name": "Unknown", **typed})
        if self.exact or card.numbers():
            return card
        for packed in own_cards(self.library, kind.KIND):
            if fold(packed.name) == fold(card.name):
                self.report.append(f"Took the numbers of {packed.name} from your pack.")
                return kind.model_validate({**vars(packed), **typed, "name": packed.name})
        self.report.append(f"The post gives no bonuses for {card.name}, so took none.")
        return card

    def build(self) -> Hero | None:
        if not (self.stats or any(self.origins.values())):
            return None
        hero = Hero.model_validate(self.who).but(
            species=self._origin(Species), calling=self._origin(Calling), purse=self.purse
        )
        hero = hero.but(gains=self.gains)
        for thing in self.things:
            hero = hero.with_cards(thing.KIND, (*hero.cards(thing.KIND), thing))
        self.stats_or_zero()
        given = {stat: bonus(hero, stat).total for stat in STATS if stat in self.stats}
        if any(given.values()) and not self.exact:
            self.report.append("Took each stat to include what the species and the Calling add.")
        hero = hero.but(stats=Stats(**{stat: self.stats[stat] - n for stat, n in given.items()}))
        for name, found in defenses(hero).items():
            if name in self.stated:
                self.agrees(name, self.stated[name], found.total)
        hurt = self.play.hp is not None and self.play.hp < max_hp(hero).total
        if not (hurt or self.play.hp is None or "Max HP" in self.stated):
            self.agrees("HP", self.play.hp or 0, max_hp(hero).total)
        return hero.but(play=self.play if hurt else self.play.but(hp=None))
