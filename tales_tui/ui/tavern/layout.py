"""The tabs and gauges of a Tavern Tales sheet."""

from collections.abc import Sequence

from textual.content import Content

from tales_tui.tavern.model import Hero
from tales_tui.tavern.prices import tally
from tales_tui.tavern.trackers import boxes_left
from tales_tui.ui.ink import BAD, MUTED, STRONG, bar, boxes, ink
from tales_tui.ui.pane import Layout, Pane
from tales_tui.ui.tavern.items import ItemsPane
from tales_tui.ui.tavern.minions import MinionsPane
from tales_tui.ui.tavern.play import PlayPane
from tales_tui.ui.tavern.sheet import HeroSheetPane
from tales_tui.ui.tavern.stats import StatsPane
from tales_tui.ui.tavern.traits import TraitsPane
from tales_tui.ui.tavern.treasure import TreasurePane


def _panes(hero: Hero) -> Sequence[type[Pane[Hero]]]:
    if hero.kind == "monster":
        return TraitsPane, PlayPane, HeroSheetPane
    shared = StatsPane, TraitsPane, ItemsPane, TreasurePane, PlayPane
    return shared if hero.kind == "minion" else (*shared, HeroSheetPane, MinionsPane)


def _balance(name: str, left: int, earned: int, width: int) -> Content:
    amount = (f"{left} left", STRONG) if left >= 0 else (f"{-left} over", f"bold {BAD}")
    drawn = bar(earned - left, earned, min(earned, width))
    return ink(f"{name} ", drawn, " " * bool(drawn), amount, (f" of {earned}", MUTED))


def _gauges(hero: Hero, width: int) -> Content:
    if hero.kind == "monster":
        number = hero.rules.challenge_number
        left = boxes_left(hero)
        return ink("Challenge Number ", boxes(number - left, number), f" {left} left of {number}")
    sums = tally(hero)
    used, capacity = sums.slots_used, sums.slots_capacity
    for longest in (10, 5, 0):
        drawn = boxes(used, capacity, most=10) if max(used, capacity) <= longest else ink()
        slots = (str(used), STRONG if used <= capacity else f"bold {BAD}")
        parts = [
            _balance("XP", sums.xp_left, sums.xp_earned, longest),
            _balance("Treasure", sums.treasure_left, sums.treasure_earned, longest // 2),
            ink("Slots ", drawn, " " * bool(drawn), slots, (f" of {capacity}", MUTED)),
        ]
        spare = width - sum(part.cell_length for part in parts)
        if spare >= 4:
            break
    return Content(" " * min(max(spare // 2, 2), 6)).join(parts)


def _remark(hero: Hero) -> str:
    left = tally(hero).xp_left
    return f"{left} XP unspent." if left else ""


LAYOUT = Layout(_panes, _gauges, _remark)
