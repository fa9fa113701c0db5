"""The inverse of `tavern/sheet.py`: the claim that each of its rows makes."""

import re
from dataclasses import replace

from tales_tui.core.importer import Claim
from tales_tui.core.sheet import Layout
from tales_tui.core.text import split_choice
from tales_tui.core.typed import calendar_day
from tales_tui.tavern.catalogue import Catalogue, Listing
from tales_tui.tavern.rules import RULE_NAMES
from tales_tui.tavern.sheet import UNDATED

SECTIONS: dict[str, Layout] = {
    "Stats": "figures",
    "Challenge": "fields",
    "Traits": "entries",
    "Choices": "fields",
    "Items": "entries",
    "How the XP adds up": "sums",
    "How the Treasure adds up": "sums",
    "House rules": "fields",
}
_CATEGORY = "(?:Combat|Exploration|Interaction|General)"
_TAG = rf"(?:{_CATEGORY}|free|power|paid|\d\d? upgrades?)"
_TRAIT = re.compile(rf"(.+?)(?: \(({_TAG}(?:, {_TAG})*)\))?")
_ITEM = re.compile(
    r"(?P<name>.+?) \((?P<slots>\d{1,3}) slots?(?:, value (?P<value>\d{1,7}))?"
    r"(?:, (?P<price>\d{1,7}) Treasure)?(?:, (?P<magic>(?:unidentified )?magic))?\)"
    r"(?:: (?P<has>.+))?"
)
_BODY = re.compile(r"(?P<name>Body) \(\d+ Treasure\): (?P<has>.+)")
_ENTRY = re.compile(rf"([+-]\d{{1,7}}) ((?:(\d{{4}}-\d\d-\d\d)|{UNDATED}) (.+))")
_KINDS = {
    "found": r": (?:at no cost|offsets its price)$|, worth \d+ Treasure$",
    "lost": ": its price stays spent$",
    "sold": r": the sale less its price$|^(?=Sold .* for \d+ Treasure$)",
    "retrained": ": what was not refunded stays spent$",
    "bought": ": the discount$",
    "note": ": offsets prices$|(?<= earlier entries)$",
}
"""What a sum adds to the reason of each kind of entry, or did in the first release."""
_CHARGE = re.compile(rf"-?\d+ Left|[+-]\d+ (?:.+\)|[A-Z][a-z]+ [+-]1|1 {_CATEGORY} trait.*)")


def claim_of(section: str, row: Claim, listed: Catalogue) -> Claim | None:
    if (section, row.kind) == ("Traits", "entry"):
        trait = _trait(row, row.name, listed.traits)
        return replace(trait, text=row.text) if trait else None
    if (section, row.kind) == ("Items", "entry"):
        return _item(row, listed)
    if SECTIONS.get(section) == "sums" and row.kind == "sum":
        return _sum(row, "xp" if "XP" in section else "treasure")
    label, colon, value = (part.strip() for part in row.name.partition(":"))
    if row.kind != "field" or not colon:
        return None
    if (section, label) == ("Challenge", "Challenge Number") and "[" in value:
        return replace(row, kind="boxes", value=value)
    if section == "Challenge" and label in ("Conditions", "Bolsters"):
        return replace(row, kind=label.lower(), value=value)
    if section in ("Challenge", "Choices"):
        return replace(row, kind="tracker" if section == "Challenge" else "choice")
    rule = next((rule for rule, name in RULE_NAMES.items() if name == label), "")
    return replace(row, kind=rule, value=value) if rule and section == "House rules" else None


def _trait(row: Claim, text: str, listing: Listing) -> Claim | None:
    if not (match := _TRAIT.fullmatch(text)):
        return None
    title, tags = match[1], match[2].lower().split(", ") if match[2] else []
    name, choice = (title, "") if listing.find(title) else split_choice(title)
    if not listing.find(name) or re.search(r"\), [A-Z].* \(", choice):
        name, choice = title, ""
        several = "," in title and any(
            listing.find(split_choice(part)[0]) for part in title.split(",")
        )
        if several or not re.match(_CATEGORY, match[2] or ""):
            return None
    return Claim("trait", row.line, name, choice, tags, exact=True)


def _item(row: Claim, listed: Catalogue) -> Claim | None:
    if not (match := _ITEM.fullmatch(row.name) or _BODY.fullmatch(row.name)):
        return None
    said = {key: value for key, value in match.groupdict().items() if value}
    name, text, traits = said.pop("name"), "", []
    for part in said.pop("has").split(", ") if "has" in said else ():
        # A name or a choice may have a comma in it.
        text = f"{text}, {part}" if text else part
        power = re.search(r"\bpower[^(]*\)$", text)
        if trait := _trait(row, text, listed.traits if power else listed.item_traits):
            traits.append(trait)
            text = ""
    for trait in reversed(traits):  # their summaries follow the notes, wrapped or not
        notes, found, about = row.text.rpartition(f"{trait.name}: ")
        if found and any(t == "power" or re.match(_CATEGORY, t.title()) for t in trait.tags):
            trait.text, row = about, replace(row, text=notes.rstrip())
    parts = [*traits, *(Claim(key, row.line, value=value) for key, value in said.items())]
    return (
        None
        if text
        else replace(row, kind="item", name=name, parts=parts, tags=["body"] * (not said))
    )


def _sum(row: Claim, unit: str) -> Claim | None:
    if start := re.fullmatch(r"(\d{1,7}) (?:Starting amount|Budget)", row.name):
        return replace(row, kind="start", name=unit, value=start[1])
    if not (entry := _ENTRY.fullmatch(row.name)):
        return replace(row, kind="charge") if _CHARGE.fullmatch(row.name) else None
    kind = next((kind for kind, words in _KINDS.items() if re.search(words, entry[4])), "award")
    reason = re.sub(_KINDS.get(kind, "^"), "", entry[4])
    day = str(calendar_day(entry[3])) if entry[3] else ""
    reason = "" if reason == "No reason given" else reason
    return Claim("ledger", row.line, entry[2], entry[1], [unit, kind, day], reason)
