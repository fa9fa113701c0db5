"""Each phrase of a post goes to the first of these that takes it.

They start from what is known. A heading only says what the lines under it are likely to be.
"""

import re
from dataclasses import replace

from tales_tui.core.importer import Claim, letters
from tales_tui.core.text import fold
from tales_tui.posts.phrases import only_mentioned
from tales_tui.posts.place import Place
from tales_tui.posts.words import (
    NOTHING,
    PAGE,
    PROSE,
    TOLD,
    WISHED,
    is_sentence,
    masked,
    unbracketed,
)

_OBJECTS = (
    r"(?i)potion|hook|banner|trophy|perfume|acid|gem|arrow|stone|gold|flashbang|seed|light|mount|"
    "drug|thermite|prosthesis|plating|oil|smokescreen|cohol|adamanthesive|panacea|mutagen|roots"
)
"""The traits' names that are also things to carry."""
_SPEAKER = r"(?i)(?:i|s?he|they)\b"
_OF_A_LIST = ("slots", "price", "kind")
"""The details that a heading may have too."""


def stats(p: Place, text: str) -> bool:
    bare, remarks = unbracketed(text)
    if p.at.key == "stats" and re.fullmatch(r"(?:[+−-]?\d[ /,|]+){4,}", text + " "):
        p.report.ask(f"These are {', '.join(p.game.stats).title()}, in that order?", p.source)
        text = f"{' '.join(p.game.stats)} {text}"
    tries = (p.read.stats(p.source, words) for words in (text, bare))
    found = next((found for found, alone in tries if alone), [])
    if not found or p.at.key in ("wish", "another") or (p.in_entry and not found[2:]):
        return False
    if any(int(p.given.get(stat.name, stat).value) != int(stat.value) for stat in found):
        p.open("another")
        p.report.unsure("A second set of stats starts here. It is not priced.", p.source)
        return True
    p.open("stats")
    p.words += " ".join(remark for remark in remarks if re.search("[a-z]{3} [a-z]", remark))
    return all(map(p.add, found))


def total(p: Place, text: str) -> bool:
    """'XP: 7/10', or '3 Treasure left'. Beside a trait or an item, such a number is its price."""
    details, words = p.read.details(p.source, text)
    if (
        details
        and all(d.kind in p.game.money for d in details)
        and (not words or p.labels.key(words))
    ):
        return all(map(p.add, details))
    label = re.match(r"([^\d(]+(?:\(\D*\))?) ?[(\[]?[+−-]?[\d☐☒]", text)
    unit = re.match(r"(?i)(?:total )?\(?[\d,]+(?: ?(?:/|of) ?\d+)? ?([a-z ]+)", text)
    key = p.labels.key(label[1]) if label else ""
    key = key or (p.labels.key(unit[1]) if unit else "")
    beside = p.in_entry or (p.at.key == "stats" and p.at.opener is p.line and not label)
    beside |= (
        p.at.last.kind == "item"
        and p.line.depth > p.at.opener.depth
        and not p.line.bullet
        and p.at.entry is p.at.opener
    )
    price = beside and not re.search("(?i)left|spent|remain|total", text)
    price |= (bool(unit and p.next) and p.is_trait(p.next)) or bool(re.match(r"\(.*\) \w", text))
    if key not in p.game.totals or p.at.key == "another" or (price and key not in p.game.money):
        return False
    more = r"(?i)[\d\s/()+]+(?:xp )?[a-z]*|(?:(?:un)?spent|left|total|earned|remaining)(?: \d+)?"
    while re.fullmatch(more, p.next) and not p.labels.key(p.next):
        text += "".join(p.phrases.pop(0))
    if not (p.line.bullet or p.in_entry or key in p.game.money) and p.at.entry:
        p.open()
    return p.add(Claim(key, p.source, value=text))


def fact(p: Place, text: str) -> bool:
    key, value = "" if p.at.key in TOLD and p.at.opener is p.line else p.labels.key(text), ""
    if key not in p.labels.facts or p.at.key == "another" or (p.joint and not p.value_next):
        return key in p.game.totals and not (p.joint or p.phrases)
    if key == "name" and p.at.key in p.labels.lists and key in p.given:
        p.at.entry, p.at.last, p.under = None, Claim("", p.source), False
        return p.give_way()  # an entry's name, as a program lists them
    while p.phrases:
        joint, label = p.phrases[0][0], p.labels.key(p.next)
        another = label and (p.phrases[1:] or re.search(r"\d", p.next)) and key not in p.game.values
        ended = another or p.read.stats(p.source, p.next)[0]
        apart = ended or not re.fullmatch(r", ?| ?[-–—] ?|\. | and ", joint)
        if value and apart and label not in p.game.money:
            break
        value += (joint if value else "") + p.phrases.pop(0)[1]
    if key in p.given or len(value) > (120 if key == "name" else 500):
        p.words += f"{text}: {value}"
    elif not NOTHING.fullmatch(value):
        if key == "name" and (aside := re.search(r"(?<=\w) \(.*\)$", value)):
            value, p.kept = value[: aside.start()], True
        p.add(Claim(key, p.source, value=re.sub(r'^"([^"]+)"$', r"\1", value)))
    p.open()
    return True


def stat_block_label(p: Place, text: str) -> bool:
    """'Gear Halberd (Melee)' has no colon."""
    plain = not (p.joint or p.line.bullet or p.line.rank or p.colon_next or text.isupper())
    listing = p.at.key in (*TOLD, *p.labels.things) and p.at.entry is not p.at.opener
    if not plain or listing or p.labels.key(text) or p.is_trait(text):
        return False
    words, thing = text.split(), p.read.item(p.source, text).parts
    for size in (2, 1):
        label, rest = " ".join(words[:size]), " ".join(words[size:])
        key = p.labels.key(label)
        shown = label.istitle() and (rest[:1].isupper() or thing)
        # Where nothing has a capital, only the plainest labels count.
        shown = shown or (p.line.text.islower() and label in ("name", "traits", "items", "gear"))
        if key and shown and rest[:1].isalpha() and not (label.islower() and is_sentence(text)):
            p.phrases[:0] = [("", label), (": ", rest)]
            return True
    return False


def heading(p: Place, text: str) -> bool:
    colon = p.colon_next or (p.line.text.endswith(":") and not p.phrases)
    titled = p.line.gap and p.below.is_under(p.line) and text.count(" ") < 3 and not p.line.bullet
    big = not p.phrases and bool(p.line.rank or text.isupper() or titled)
    exact, about = p.labels.key(text), p.colon_next and p.at.last.kind and not p.line.gap
    field = re.search("(?i)keywords|propert|tags|special$|effect|description$|flavou?r", text)
    if about and p.at.last.kind == "trait" and exact in TOLD and p.read.tags(p.next):
        return False  # "Theme: Psionics"
    if about and (field or re.fullmatch(r"(?i)item ?\d* traits?", text)):
        p.under = True  # more about the last entry
        return p.give_way()
    key = p.labels.key(text, loosely=colon or (big and (bool(p.claims) or p.line.number > 2)))
    if key in TOLD and letters(text) in p.game.themes:
        key = "traits"  # Bardic Lore is no backstory
    elif fold(text) == "other" and p.below.bullet and p.claims and p.claims[-1].kind == "item":
        key = "items"
    if key not in (*p.labels.lists, *TOLD, "stats") or p.game.traits.get(unbracketed(text)[0]):
        return False
    if (p.joint and not colon) or (p.told and not exact) or _is_an_item(p, key, text, colon or big):
        return False
    if p.at.last.kind == "item" and key not in p.labels.things and _details_next(p):
        return True  # "Traits: Melee"
    if p.in_entry and key not in p.labels.things and (p.under or (key in TOLD and p.listed)):
        return p.at.last.kind == "item" and key in p.labels.lists
    entry = p.line.bullet or (p.value_next and p.at.entry is not p.at.opener and not p.line.gap)
    if (p.at.key in p.labels.lists and entry and not exact and key != "wish") or _aside(p, key):
        return False
    p.open(key)
    p.at.entry, p.ahead.tags = p.line if p.value_next else None, []
    if key in p.labels.lists:
        p.report.stated.add("items" if p.among_items else "traits")
    p.kept |= any(p.game.traits.within(text))  # a form's hint
    p.words += "…" * (key in ("story", "wish"))
    return p.give_way()


def _details_next(p: Place) -> bool:
    details, words = p.read.details(p.source, p.next)
    return any(part.kind not in _OF_A_LIST for part in details) and not words


def _is_an_item(p: Place, key: str, text: str, marked: bool) -> bool:
    """'Armor (Defensive)' is no heading, and nor is 'Backpack' in the middle of a list."""
    own = any(part.kind not in _OF_A_LIST for part in p.read.details(p.source, text)[0])
    plain = not (marked or p.value_next or text.endswith("s") or p.below.is_under(p.line))
    return key in p.labels.things - {"body"} and (
        own or _details_next(p) or (p.among_items and plain)
    )


def _aside(p: Place, key: str) -> bool:
    """Whether a list's heading is only part of a wish list, or of a pet's sheet."""
    if p.at.key not in ("wish", "another") or key not in p.labels.lists:
        return False
    had = ("item" if key in p.labels.things else "trait") in p.given
    if p.at.key == "another":
        return had or not (p.line.gap or p.line.rank)
    return p.line.is_under(p.at.opener) and (had or p.line.depth > p.at.opener.depth)


def story(p: Place, text: str) -> bool:
    at, line = p.at, p.line
    if at.key in TOLD and at.opener is not line and line.outranks(at.opener, None):
        p.at = at if at.key == "wish" and p.is_trait(text) else type(at)()
    if p.at.key not in (*TOLD, "another"):
        return False
    # A list of traits may have no heading of its own, and follow a story.
    if at.opener is not line and at.key not in ("wish", "another") and not is_sentence(line.text):
        named = [p.read.trait(p.source, each) for _, each in [("", text), *p.phrases]]
        named = [claim for claim in named if "unknown" not in claim.tags]
        if named and (named[1:] or p.has_category(named[0]) or (line.gap and not line.bullet)):
            p.claims += map(only_mentioned, named)
    p.words += p.joint + text
    more = at.opener is line and (at.key != "wish" or line.text.count(":") > 1)
    while p.phrases and not (more and re.search(r"[|•·]|  ", p.phrases[0][0])):
        p.words += "".join(p.phrases.pop(0))
    if at.key in PROSE:
        words = p.words if at.opener is line else "- " * line.bullet + line.text
        p.add(Claim(at.key, p.source, value="\n" * line.gap + words))
    if p.phrases:  # another label follows on the same line
        p.at, p.words = type(at)(), "…"
        p.give_way()
    return True


def details_elsewhere(p: Place, text: str) -> bool:
    """'Ranged on the crossbow', of an item that has been listed."""
    if not (
        said := re.fullmatch(r"(.+?) (?:on|for|to) (?:(?:the|my|her|his|their) )?(.+?)\.?", text)
    ):
        return False
    details, words = p.read.details(p.source, said[1])
    things = (c for c in p.claims if c.kind == "item" and fold(said[2]) in fold(c.name))
    if words or not details or not (thing := next(things, None)):
        return False
    thing.parts += details
    return True


def item_details(p: Place, text: str) -> bool:
    details, words = p.read.details(p.source, text)
    if details and p.at.key == "body" and not p.at.last.kind and text.startswith(details[0].name):
        p.add_entry(Claim("item", p.source, "Body"))
    elif not details or words or (p.among_traits and p.is_trait(text)):
        return False
    elif not (p.joint or p.under) and p.colon_next and p.read.details(p.source, p.next)[1]:
        p.ahead.parts, p.at.last = details, Claim("", p.source)  # "Melee: Cutlass"
        return p.give_way()
    p.at.last.parts += details if p.at.last.kind == "item" else ()
    return p.at.last.kind == "item"


def known_trait(p: Place, text: str) -> bool:
    claim, last = p.read.trait(p.source, text), p.at.last
    name, start, end = next(p.game.traits.within(text), ("", 1, 0))
    entry = p.among_traits and not (p.under or p.told) and (p.line.bullet or p.at.opener is p.line)
    if (
        "unknown" in claim.tags
        and entry
        and not start
        and re.match(r"[A-Z] [a-z]+ \w", text[0] + text[end:])
    ):
        claim = Claim("trait", p.source, name, text=text[end + 1 :])  # "Tumble for dodging"
    described = p.told and last.kind
    if claim.text and any(p.game.item_traits.within(text)) and not p.among_traits:
        return False  # "Sword (Melee, Light)"
    if "unknown" in claim.tags or (described and (text.islower() or ":" in p.joint)):
        return False
    several = any(p.is_trait(phrase) for _, phrase in p.phrases[:3])
    # A grappling hook in a list of items is one, and a name at the very top is the hero's.
    item = p.among_items and (p.at.opener.text or p.in_entry)
    thing = re.search(_OBJECTS, text) or _details_next(p) or p.read.item(p.source, text).parts
    if item and not (thing or p.has_category(claim) or p.told or p.under):
        claim.doubt = f"{claim.name} is the trait, and no item?"
        return p.add(replace(claim, otherwise=Claim("item", p.source, text)))
    stray = p.at.key not in p.labels.lists and (p.joint or not (p.claims or p.line.bullet))
    stray = stray and not (p.at.key == "stats" and p.joint.isspace())  # the next column
    if not p.has_category(claim) and (item or (stray and not several)):
        return False
    if "unknown" in last.tags and p.joint and not p.listed:
        p.words, last.kind = last.name, "mention"  # the player's own name for it
    p.words += claim.text
    return p.add_entry(
        only_mentioned(claim) if described and "," in p.joint and not p.phrases else claim
    )


def tags(p: Place, text: str) -> bool:
    """A category, a theme or a price, before its trait or after it."""
    found, last = p.read.tags(text), p.at.last
    own_line = p.read.tags(p.next) and not p.phrases[1:]  # "Type: Combat"
    if (
        last.kind == "trait"
        and (p.joint or p.under or own_line)
        and not (p.listed and p.colon_next)
    ):
        last.tags[:0] = found
    elif found and not p.in_entry and (p.among_traits or p.phrases):
        p.ahead.tags += found
        p.give_way()
    elif not p.in_entry:
        return False
    return bool(found)


def item(p: Place, text: str) -> bool:
    at, line, claim = p.at, p.line, p.read.item(p.source, text)
    after, words = p.read.details(p.source, p.next)
    details = [*claim.parts, *p.ahead.parts, *([] if words else after)]
    marked = any(d.kind in ("trait", "damage", "slots", "dodge") and not d.doubt for d in details)
    spoken = is_sentence(claim.name if p.among_items else text) or re.match(_SPEAKER, text)
    if NOTHING.fullmatch(text) or (
        spoken and not (line.bullet and p.among_items and text[:2] != "I ")
    ):
        return bool(NOTHING.fullmatch(text))
    if re.match(r"(?:Melee|Ranged) \w.* [+−-]\d", text) and not line.bullet:
        return False  # a stat block's attack, with a weapon from its list
    if p.in_entry:
        one_line = at.entry is at.opener or not at.opener.text or line.text.count(",") > 1
        across = not line.bullet and text[0].isupper() == line.text[0].isupper()
        across &= bool(p.joint and re.search(r"\) ?[|•·,●○★☆]", line.text))
        barred = p.joint.strip() in "|•·,●○★☆" and (at.entry is at.opener or across)
        barred |= p.joint == ". " and at.entry is at.opener and text.count(" ") < 3
        parted = (p.listed or p.joint.isspace() or barred) and at.last.kind == "item"
        one_line |= barred
        gloss = text[0].islower() and p.joint.strip() in ("-", "–", "—")
        gloss &= at.last.kind == "item" and not at.last.parts
        new = ("(" in text and marked and not gloss) or (
            parted and (";" in p.joint or (one_line and not p.told))
        )
        own = not p.joint and "(" in text and marked and text[0].isupper() and not p.colon_next
        return new and (own or not (p.under and at.last.kind == "item")) and p.add_entry(claim)
    if (
        p.among_traits
        and at.opener.text
        and (at.opener is line or line.bullet)
        and all(d.kind != "trait" for d in details)
    ):
        return False
    if not p.among_items:
        return marked and p.add_entry(claim)
    chatter = not line.bullet and re.search(rf"{PAGE}|[!?]$|^\w+: \d+$|\[ \]$", line.text)
    if p.labels.key(text) in p.game.totals and not marked:
        return False
    other = p.told or chatter or p.unlike_entries or (p.new_heading and not p.below.is_under(line))
    return (marked or not other) and p.add_entry(claim)


def other_trait(p: Place, text: str) -> bool:
    claim = p.read.trait(p.source, text)
    tagged = p.has_category(claim)
    if is_sentence(text) or (p.joint.strip() and not p.listed) or (p.told and not tagged):
        return False
    claim = p.read.guessed(replace(claim, tags=[*claim.tags, p.at.key]))
    if p.colon_next and re.fullmatch(r"\d+ ?/ ?\d+", p.next):
        return False  # "Health: 3/3"
    if p.line.bullet and p.in_entry and text[0].islower() and not claim.doubt:
        return False
    in_a_run = p.at.entry and text.istitle() and not (p.line.gap or p.phrases or p.below.bullet)
    unheaded = not (p.at.opener.text or p.line.bullet or p.joint or in_a_run)
    other = p.under or p.new_heading or p.unlike_entries or unheaded or re.match(PAGE, text)
    return bool(tagged or (p.among_traits and (claim.doubt or not other))) and p.add_entry(claim)


def description(p: Place, text: str) -> bool:
    last, p.told = p.at.last, True
    titled = p.unlike_entries and p.below.bullet and text.istitle() and not p.phrases
    footer = not (p.under or p.line.bullet) and re.search(PAGE, text) and not is_sentence(text)
    if not p.joint and (p.new_heading or titled or footer) and p.at.key != "another":
        p.open()
        p.told = True
    elif last.kind == "item" and p.in_entry:
        if trait := p.game.traits.get(text):
            p.add(only_mentioned(Claim("trait", p.source, trait)))
        p.told = p.read.describe(last, text, p.listed and not last.text)
        return True
    elif last.kind == "trait" and (p.in_entry or not p.line.gap):
        if last.name in p.game.with_choice and p.joint and not last.value and text.count(" ") < 4:
            last.value, p.told = unbracketed(text)[0], False
            return True
        p.under, last.text = True, f"{last.text}{p.joint or ' '}{text}".strip(" :|-–—")
        last.tags += ["upgraded"] * text.lower().startswith("upgrade")
        if p.joint and WISHED.search(" ".join(text.split()[:3])) and not p.words:
            vars(last).update(vars(only_mentioned(replace(last))))
    p.words += (p.joint or ". " * bool(p.words)) + text
    p.chatter = bool(masked(p.words).count(" ") > 3 or re.match(_SPEAKER, text)) and not p.in_entry
    return True


IN_ORDER = (
    *(stats, total, fact, stat_block_label, heading, story),
    *(details_elsewhere, item_details, known_trait, tags, item, other_trait, description),
)
