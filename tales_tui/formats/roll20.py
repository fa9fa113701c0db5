"""The ChatSetAttr commands that fill Roll20's Tavern Tales sheet."""

import re
from collections import Counter
from collections.abc import Iterator

from tales_tui.core.text import counted, one_line, unturned
from tales_tui.tavern.bolsters import held
from tales_tui.tavern.choices import named_choices
from tales_tui.tavern.effect_words import standing
from tales_tui.tavern.model import STATS, Hero, Item
from tales_tui.tavern.prices import ladder, stat_price, tally
from tales_tui.tavern.secrets import public
from tales_tui.tavern.sheet import explained
from tales_tui.tavern.trackers import Tracker, trackers
from tales_tui.tavern.traits import OwnedTrait

# The script's two versions escape differently, and the chat acts on some of these before either.
_LOOK_ALIKES = str.maketrans("|#%{}\\<>`", "¦＃％｛｝＼‹›’")
_MOST_BOXES = 10


def _value(value: object) -> str:
    text = one_line(unturned(str(value))).translate(_LOOK_ALIKES)
    text = re.sub(r"\[\[+", lambda brackets: "［" * len(brackets[0]), text)
    text = re.sub("--+", lambda dashes: "–" * len(dashes[0]), text)
    if text[:1] in "\"'" or text[-1:] in "\"'":  # the script takes off outer quotes
        for straight, (opening, closing) in (('"', ("“", "”")), ("'", ("‘", "’"))):
            text = re.sub(rf"(?<![^\s(]){straight}", opening, text).replace(straight, closing)
    return text


def _command(prefix: str = "", /, **values: object) -> str:
    given = ((name, _value(value)) for name, value in values.items())
    return "!setattr --sel --silent " + " ".join(f"--{prefix}{k}|{v}" for k, v in given if v)


def _row(section: str, /, **values: object) -> str:
    return _command(f"repeating_{section}_-CREATE_", **values)


def _sentences(*parts: str) -> str:
    return " / ".join(filter(None, parts))


def _traits(hero: Hero, brief: bool) -> Iterator[str]:
    choices = named_choices(hero)
    for trait in hero.traits:
        said = [] if brief else [trait.summary, *(f"Upgrade: {e}" for e in trait.upgrades if e)]
        said += [f"{c.question.name}: {c.text}" for c in choices if c.trait is trait and c.text]
        kind = f"{trait.category.title()}Trait"
        fields = {f"{kind}Name": trait.title, f"{kind}Description": _sentences(*said)}
        yield _row(f"{kind}s", **fields)


def _tracker(tracker: Tracker) -> Iterator[str]:
    if tracker.kind == "defense":
        for box in range(tracker.most or 1):
            yield _row("defenses", defenseName=tracker.name + " (marked)" * (box < tracker.value))
        return
    state = _sentences(standing(tracker), "; ".join(tracker.names))
    boxes = min(tracker.most or 0, _MOST_BOXES)
    yield _row("resources", resourceName=f"{tracker.name} ({state})", resourceMaxCheckboxes=boxes)


def _boxes(hero: Hero) -> Iterator[str]:
    number, damage = hero.rules.challenge_number, hero.play.damage
    name = f"Challenge Number {number}" + (f" ({damage} marked)" if damage else "")
    yield _row("resources", resourceName=name, resourceMaxCheckboxes=min(number, _MOST_BOXES))
    for tracker in trackers(hero):
        yield from _tracker(tracker)
    if count := held(hero):
        name = _sentences(counted(count, "bolster"), "; ".join(hero.play.purposes))
        yield _row("resources", resourceName=name, resourceMaxCheckboxes=min(count, _MOST_BOXES))
    for condition in hero.play.conditions:
        yield _row("conditions", conditionName=condition)


def _item(name: str, traits: tuple[OwnedTrait, ...], notes: str, brief: bool) -> str:
    powers = () if brief else explained(traits)
    words = _sentences(", ".join(trait.title for trait in traits), notes, *powers)
    if any(trait.effects.attack for trait in traits):
        return _row("weapons", WeaponName=name, weaponKeywords=words)
    if any(trait.effects.armor for trait in traits):
        return _row("armor", ArmorName=name, armorKeywords=words)
    return _row("miscEquipment", EquipmentName=name, equipmentDescription=words)


def _facts(item: Item) -> str:
    """What that sheet has no field for."""
    magic = "unidentified magic" if not item.identified else "magic" * item.magic
    return ", ".join(filter(None, (magic, f"value {item.value}" * bool(item.value))))


def commands(hero: Hero, private: bool, brief: bool) -> Iterator[str]:
    """One line each. All but the first add a row."""
    hero, sums = hero if private else public(hero), tally(hero)
    story = (hero.concept, hero.background, hero.notes, hero.private_notes if private else "")
    yield _command(
        CharacterName=hero.name,
        version="1.0",
        **{stat: hero.stats[stat] for stat in STATS},
        XPEarned=sums.xp_earned,
        TreasureEarned=sums.treasure_earned,
        TreasureSpent=sums.treasure_spent,
        lowerLimit=hero.rules.good_tale,
        upperLimit=hero.rules.bad_tale,
        CharacterBackground=_sentences(*story),
    )
    yield from _traits(hero, brief)
    yield from _boxes(hero)
    for item in hero.items:
        yield _item(item.name, item.traits, _sentences(_facts(item), item.notes), brief)
    if hero.body:
        yield _item("Body", hero.body, "", brief)
    for minion in hero.minions:
        stats = ", ".join(f"{stat.title()} {minion.stats[stat]}" for stat in STATS)
        owned = (", ".join(t.title for t in minion.traits), ", ".join(i.name for i in minion.items))
        said = _sentences(minion.contract, stats, *owned)
        yield _row("contacts", contactName=minion.name, contactDescription=said)


def difference(hero: Hero) -> str:
    """What to say if that sheet, which counts rows, will not agree on the XP."""
    rows = Counter(trait.category for trait in hero.traits)
    theirs = sum(map(ladder, rows.values())) + sum(stat_price(hero.stats[s]) for s in STATS)
    if hero.kind == "monster" or theirs == (ours := tally(hero).xp_spent):
        return ""
    return (
        f"Roll20 will show {theirs} XP spent for {hero.name}, not {ours}. It counts rows, and "
        "knows no free traits, upgrades or ledger."
    )
