"""What is still to do before a hero is ready to play."""

from tales_tui.core.guidance import ToDo, concept_line
from tales_tui.core.offers import Link
from tales_tui.tails.cards import STATS, Kind
from tales_tui.tails.model import Hero


def _choosing(tab: str, kind: Kind) -> Link:
    # The row that adds a card of that kind, as the tab's view knows it.
    return Link("tab", tab, then=[Link("row", (kind, None, None)), Link("list", 1)])


def to_do(hero: Hero) -> list[ToDo]:
    """Nothing once the hero has both cards and anything else, since this game has no phases."""
    if hero.species and hero.calling and (hero.weapons or hero.armor or hero.gear or hero.ledger):
        return []
    lines = [concept_line(hero)]
    if not hero.species:
        why = "The kind of animal that you are. It gives bonuses and Trickles."
        lines.append(ToDo("Your species", _choosing("cards", "species"), why))
    if not hero.calling:
        why = "What you do. It gives bonuses and Gifts."
        lines.append(ToDo("Your Calling", _choosing("cards", "calling"), why))
    if not any(hero.stats[stat] for stat in STATS):
        why = "Agree them with your narrator. Most bonuses end up from -1 to +3."
        why = f"Your narrator's budget is {hero.budget.in_words()}." if hero.budget else why
        lines.append(ToDo("Your own bonuses", Link("list", 0), why, needed=False))
    if not (hero.weapons or hero.armor or hero.gear):
        why = "A weapon, armor or something useful. Your narrator says what you may start with."
        lines.append(ToDo("Something to carry", _choosing("pack", "weapons"), why))
    return lines
