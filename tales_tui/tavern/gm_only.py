"""What only the GM may change on a sheet, whichever way the change is made."""

from collections import Counter

from tales_tui.tavern.model import Entry, Hero
from tales_tui.tavern.secrets import touched


def _awards(hero: Hero) -> Counter[Entry]:
    """Spending is the player's own."""
    return Counter(e for e in hero.ledger if e.kind == "award" and (e.xp or e.treasure > 0))


def gm_only(before: Hero, after: Hero) -> str:
    if before.rules != after.rules:
        return "Only the GM changes house rules."
    if before.ledger is not after.ledger and _awards(before) != _awards(after):
        return "Only the GM gives awards, or takes them back."
    return "Only the GM changes an unidentified item." if touched(before, after) else ""
