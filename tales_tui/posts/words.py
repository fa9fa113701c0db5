"""The labels and turns of phrase of a post, whatever its game, and taking a line apart."""

import re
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
_WHOSE = "my|his|her|their|starting|other|current|chosen|known|magic|special|custom|extra"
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
WISHED = re.compile(
    r"(?i)\b(?:later|planned|plan(?:s|ning)? (?:to|on)|wish\w*|some ?day|one day|eventually|future|"
    r"next(?! to| attack| roll| turn)|saving|save up|(?:when|once|if) (?:i|we|s?he|they) (?:get|"
    r"have|earn|level)\w*|not (?:yet|taken|bought)|dropp(?:ed|ing)|removed|(?<!please )consider\w*|"
    r"long[ -]term|aiming|level up|took out|torn|(?<=['’])d love|"
    r"almost|thought (?:about|of)|was (?:going|gonna|thinking)|wanted|would(?: have|['’]ve| love)|"
    r"hop(?:e|es|ing) to|tempt\w+|turned (?:\w+ ){0,3}down|passed on|skip\w*|against|afford|"
    r"originally|used to|down the (?:line|road)|rejected|banned|ruled out|said no|vetoed|nearly)\b"
)
PAGE = (
    r"(?i:\b(?:posts?|posted|joined|re|wrote|today|member|reply|ago|edit(?:ed)?|sent|category)\b|"
    r"\d:\d\d|page \d|^(?:retrieved|thanks?|cheers)\b|"
    r"^home •|^comments\b|^(?:copyright )?20\d\d\b)"
)
"""A forum's own words, around a post."""
LONGEST = 3000
"""A longer line is prose, and is not taken apart."""
ASKED = r"(?i)(?:what|which|who)\b.*\?"
"""A question of a form, which is a heading however long it is."""
NOTHING = re.compile(
    r"(?i)\W*(?:none(?: yet)?|n/?a|nothing(?: yet)?|no traits?|empty|nil|tb[ad]|)\W*"
)


class Labels:
    def __init__(self, game: Importer[Any]) -> None:
        self.facts, self.things = {**_WHO, **game.facts}, {"items", *game.item_kinds}
        self.lists = {"traits", *game.categories, *self.things}
        lists = {**game.categories, **game.item_kinds, "traits": _TRAITS, "items": _ITEMS}
        lists["stats"] = "stats?|statistics|attributes?|(?:ability )?scores"
        own = f"(?:(?:{_WHOSE}) )?"
        whole = {key: f"{own}(?:{words})(?: (?:{_TRAITS}|name))*" for key, words in lists.items()}
        whole = {**self.facts, **game.totals, **PROSE, **whole, "story": _STORY}
        self._whole = re.compile("|".join(f"(?P<{key}>{words})" for key, words in whole.items()))
        self._inside = {"wish": _WISH, "story": _STORY, "items": _ITEMS, **lists, **PROSE}

    def key(self, text: str, loosely: bool = False) -> str:
        """`loosely`, one word of a short heading is enough."""
        words = " ".join(re.findall(r"[^\W\d_]+", fold(unbracketed(text[:90])[0])))
        if match := self._whole.fullmatch(words):
            return match.lastgroup or ""
        if (asked := re.match(ASKED, text)) and re.search("name|called", words):
            return "name"
        inside = self._inside.items() if asked or (loosely and len(words.split()) <= 6) else ()
        return next((key for key, each in inside if re.search(rf"\b(?:{each})\b", words)), "")


def is_sentence(text: str) -> bool:
    head = re.split(r":| [-–—|•] |[(\[,;]", text[:300])[0]
    small = sum(word.islower() for word in head.split())
    speaks = re.search(r"(?i)\b(?:i|s?he|they|is|are|was|has|me|you|would|if|but|just)\b", head)
    if re.match(ASKED, text):
        return False
    return small > 5 or (small > 1 and bool(speaks or head[-1] in ".!?"))


def masked(text: str, names: Names | None = None) -> str:
    """With underscores for what is in brackets or in a known name, where nothing parts."""
    for _, start, end in names.within(text) if names else ():
        text = text[:start] + "_" * (end - start) + text[end:]
    for _ in range(3):
        text = re.sub(r"[(\[][^()\[\]]*[)\]]", lambda group: "_" * len(group[0]), text)
    return text


def parts(text: str, between: str, names: Names | None = None) -> list[tuple[str, str]]:
    """Each part of the text, after what parts it from the one before."""
    cuts = [*re.finditer(between, masked(text, names))]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), None]
    found = zip(["", *(cut[0] for cut in cuts)], starts, ends, strict=True)
    return [(joint, text[a:b].strip()) for joint, a, b in found if text[a:b].strip()]


def unbracketed(text: str) -> tuple[str, list[str]]:
    """The text without its brackets, and what was in each."""
    group = r"[(\[]((?:[^()\[\]]|[(\[][^()\[\]]*[)\]])*)[)\]]"
    return " ".join(re.sub(group, " ", text).split()), re.findall(group, text)
