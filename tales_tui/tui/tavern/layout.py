"""The tabs and gauges of a Tavern Tales sheet."""

from collections.abc import Sequence

from textual.content import Content

from tales_tui.tavern.model import Hero
from tales_tui.tavern.prices import tally
from tales_tui.tavern.trackers import boxes_left
from tales_tui.tui.pane import Layout, Tab
from tales_tui.tui.styles import BAD, MUTED, STRONG, bar, boxes, styled

_STATS, _TRAITS, _ITEMS, _TREASURE, _PLAY, _SHEET, _MINIONS = _ALL = (
    Tab("Stats", "tavern.stats:StatsPane"),
    Tab("Traits", "tavern.traits:TraitsPane"),
    Tab("Items", "tavern.items:ItemsPane"),
    Tab("Treasure", "tavern.treasure:TreasurePane"),
    Tab("Play", "tavern.play:PlayPane"),
    Tab("Sheet", "tavern.sheet:HeroSheetPane"),
    Tab("Minions", "tavern.minions:MinionsPane"),
)


def _tabs(hero: Hero) -> Sequence[Tab]:
    if hero.kind == "monster":
        return _TRAITS, _PLAY, _SHEET
    return (_STATS, _TRAITS, _ITEMS, _TREASURE, _PLAY) if hero.kind == "minion" else _ALL


def _balance(name: str, left: int, earned: int, width: int) -> Content:
    amount = (f"{left} left", STRONG) if left >= 0 else (f"{-left} over", f"bold {BAD}")
    drawn = bar(earned - left, earned, min(earned, width))
    return styled(f"{name} ", drawn, " " * bool(drawn), amount, (f" of {earned}", MUTED))


def _gauges(hero: Hero, width: int) -> Content:
    if hero.kind == "monster":
        number = hero.rules.challenge_number
        left = boxes_left(hero)
        return styled(
            "Challenge Number ", boxes(number - left, number), f" {left} left of {number}"
        )
    sums = tally(hero)
    used, capacity = sums.slots_used, sums.slots_capacity
    for longest in (10, 5, 0):
        drawn = boxes(used, capacity, most=10) if max(used, capacity) <= longest else styled()
        slots = (str(used), STRONG if used <= capacity else f"bold {BAD}")
        parts = [
            _balance("XP", sums.xp_left, sums.xp_earned, longest),
            _balance("Treasure", sums.treasure_left, sums.treasure_earned, longest // 2),
            styled("Slots ", drawn, " " * bool(drawn), slots, (f" of {capacity}", MUTED)),
        ]
        spare = width - sum(part.cell_length for part in parts)
        if spare >= 4:
            break
    return Content(" " * min(max(spare // 2, 2), 6)).join(parts)


def _remark(hero: Hero) -> str:
    left = tally(hero).xp_left
    return f"{left} XP unspent." if left else ""


LAYOUT = Layout(_tabs, _gauges, _remark)
