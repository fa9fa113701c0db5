"""The words that people use as labels, whatever the game."""

import re
from functools import cache
from typing import Any

from tales_tui.core.importer import Importer, Names
from tales_tui.core.text import fold

PROSE = {
    "background": (
        "(?:character |short )?(?:background|fluff|lore|back ?story|history|bio(?:graphy)?|story)"
    ),
    "notes": "(?:other )?notes?",
    "private_notes": "private notes?",
}
TOLD = (*PROSE, "story", "wish")
"""The sections in which a trait is only mentioned."""
_WHO = {
    "name": (
        "(?:(?:char|character|hero|pc|full)(?: s)? ?)?name(?: alias| (?:and )?title)?|"
        "character|char|pc|(?:my )?(?:character|hero) is (?:called|named)"
    ),
    "player": "(?:player|user|forum|discord)(?: s)? ?(?:name)?|played by",
    "concept": "(?:character |high )?concept",
    "game": "game|system",
}
_WISH = (
    r"wish\w*|wants?|wanted|future|planned|plans?|later|next|someday|eventually|saving|maybe|"
    r"to (?:buy|get|take)|consider\w*|rejected|dropped|removed|turned down|not (?:tak\w+|b\w+)|"
    r"advancement|level(?:l?ing)? ?ups?|old (?:traits|build|sheet)|previous|passed on|"
    r"shopping|banned|example|characters|signature$|questions"
)
_STORY = (
    "appearance|description|personality|physical|flaws?|goals?|quirks?|bonds?|relationships?|age|"
    "gender|sex|pronouns|race|species|class|height|weight|languages?|ideals?|alignment|likes|"
    "dislikes|fears?|motivations?|occupation|looks|contacts?|allies|alias|nickname|title|trivia|"
    "quote|origin|hometown|profession|weakness(?:es)?|strengths|themes?|summary|about|sample|"
    "see also|references|enemies|navigation|gallery|tags"
)
_WHOSE = "my|his|her|their|starting|signature|other|current|chosen|known|magic|special|custom|extra"
_TRAITS = (
    "traits?|abilit(?:y|ies)|powers?|talents?|feats?|skills?|perks?|features|moves|spells|"
    "techniques?|stunts?|homebrew"
)
_ITEMS = (
    "items?|inv(?:entory)?|gear|equip(?:ment|ped)?|possessions|weapons?|armou?r|attacks?|loot|"
    "belongings|extras|stuff|(?:back)?pack|bag|kit|loadout|carr(?:y|ies|ying|ied)|worn|wearing|"
    "wields|pockets|slot|(?:main|off|left|right) ?hand|misc(?:ellaneous)?|accessories|consumables|"
    "tools|supplies"
)
COLUMN = re.compile(
    r"(?:trait|item|weapon|gift|trickle|stat|attribute|ability|field)(?: name)?|total|final|value|"
    r"score|mod(?:ifier)?|bonus|rating|rank|(?:xp |treasure )?(?:slots?|cost|price|size|qty|"
    r"quantity|count)|attack|description|effects?|notes?|category|type|theme|special|purchase|"
    r"kind|qualities|rarity|weight|flavou?r|properties|keywords|tags|source|damage|details?|base|"
    r"own|choice|what it does|item traits?|#|no"
)
NOTHING = re.compile(
    r"(?i)\W*(?:none(?: yet)?|n/?a|nothing(?: yet)?|no traits?|empty|nil|tb[ad]|)\W*"
)


class Labels:
    def __init__(self, game: Importer[Any]) -> None:
        self.game, self.facts = game, {**_WHO, **game.facts}
        self.things = {"items", *game.item_kinds}
        self.lists = {"traits", *game.categories, *self.things}
        lists = {**game.categories, **game.item_kinds, "traits": _TRAITS, "items": _ITEMS}
        lists["stats"] = "stats?|statistics|attributes?|(?:ability )?scores"
        own = f"(?:(?:{_WHOSE}) )?"
        whole = {key: f"{own}(?:{words})(?: (?:{_TRAITS}|name))*" for key, words in lists.items()}
        whole = {**self.facts, **game.totals, **PROSE, **whole, "story": _STORY}
        self._whole = re.compile("|".join(f"(?P<{key}>{words})" for key, words in whole.items()))
        self._inside = {"wish": _WISH, "story": _STORY, "items": _ITEMS, **lists, **PROSE}
        details = "|".join(f"(?P<{kind}>{words})" for kind, words in game.details.items())
        self.details = re.compile(rf"(?i)(?<![\w+-])(?:{details})(?!\w)")
        self.stats = Names({stat: stat for stat in game.stats})
        self.key, self.stat, self.tag = cache(self._key), cache(self._stat), cache(self._tag)

    def _key(self, text: str, loosely: bool = False) -> str:
        """`loosely`, one word of a short heading is enough."""
        words = " ".join(re.findall(r"[^\W\d_]+", fold(re.sub(r"[(\[].*", "", text[:90]))))
        if match := self._whole.fullmatch(words):
            return match.lastgroup or ""
        inside = self._inside.items() if loosely and len(words.split()) <= 9 else ()
        return next((key for key, each in inside if re.search(rf"\b(?:{each})\b", words)), "")

    def _stat(self, word: str, initials: bool = False) -> str:
        """By its name, its start, or some of its letters in order."""
        word = re.sub(r"\W+$|\(.*\)", "", fold(word[:40]))
        if not word.isalpha() or not (1 if initials else 3) <= len(word) <= 8:
            return ""
        spread = len(word) < 4 or not re.search("[aeiou]", word)
        near = [stat for stat in self.game.stats if stat[0] == word[0] and {*word} <= {*stat}]
        found = [stat for stat in near if re.match(".*".join(word) if spread else word, stat)]
        return found[0] if len(found) == 1 else ""

    def _tag(self, word: str) -> str:
        """A trait's category, by its name or its start."""
        kinds = self.game.categories.items()
        return next((k for k, rx in kinds if re.fullmatch(f"{rx}|{k[0]}|{k[:3]}", fold(word))), "")
