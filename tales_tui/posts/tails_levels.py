"""The entries under Conditions and Levels, in a Tales & Tails post."""

import re

from tales_tui.core.text import fold
from tales_tui.posts.phrases import head_and_tail
from tales_tui.tails.cards import STATS, Bonuses
from tales_tui.tails.conditions import EFFECTS, Condition, condition
from tales_tui.tails.levels import Gain

_PART = rf"({'|'.join(STATS)}|max hp) ([+-]\d{{1,3}})"
_GAIN = re.compile(
    rf"(?:(?P<name>.+) \(level (?P<of>\d{{1,3}})\)|level (?P<level>\d{{1,3}}))"
    rf"(?:: (?P<numbers>(?:{_PART}(?:, )?)+))?",
    re.IGNORECASE,
)


def condition_in(text: str, under: str) -> Condition:
    name, _, said = text.rpartition(": ")
    for effect, words in EFFECTS.items():
        if name and fold(said) == words:
            return condition(name, effect, under)
    name, said = head_and_tail(text)
    return condition(name, None, f"{said}\n{under}")


def gain_in(text: str, under: str) -> Gain | None:
    """'Tough Hide (level 2): Brave +1, Max HP +2' or 'Level 3: Keen +1'."""
    if not (found := _GAIN.fullmatch(text)):
        return None
    numbers = {
        part: int(amount) for part, amount in re.findall(_PART, fold(found["numbers"] or ""))
    }
    level, hp = int(found["of"] or found["level"]), numbers.pop("max hp", 0)
    return Gain(level=level, name=found["name"], text=under, hp=hp, bonuses=Bonuses(**numbers))
