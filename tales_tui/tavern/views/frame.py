"""Which tabs a sheet has, and the gauges above them."""

from tales_tui.core.cells import Cell, Marked, Meter, Span, muted, strong
from tales_tui.core.views import Gauge, Tab
from tales_tui.tavern.model import Hero
from tales_tui.tavern.monsters import for_traits, left_for_traits
from tales_tui.tavern.prices import tally
from tales_tui.tavern.trackers import boxes_left

_HERE = "tales_tui.tavern.views"
_TABS = (
    Tab("stats", "Stats", "list", f"{_HERE}.stats:view"),
    Tab("traits", "Traits", "catalogue", f"{_HERE}.traits:view"),
    Tab("items", "Items", "catalogue", f"{_HERE}.items:view"),
    Tab("ledger", "XP & Treasure", "ledger", f"{_HERE}.ledger:view"),
    Tab("play", "Play", "play", f"{_HERE}.play:view"),
    Tab("sheet", "Sheet", "sheet", f"{_HERE}.sheet:view"),
    Tab("minions", "Minions", "list", f"{_HERE}.minions:view"),
    Tab("plans", "Plans", "list", f"{_HERE}.plans:view"),
)
_ONLY = {
    "monster": ("traits", "play", "sheet"),
    "minion": ("stats", "traits", "items", "ledger", "play"),
}


def tabs(hero: Hero) -> list[Tab]:
    return [tab for tab in _TABS if hero.kind == "hero" or tab.id in _ONLY[hero.kind]]


def _balance(name: str, left: int, earned: int, size: int) -> Gauge:
    amount = strong(f"{left} left") if left >= 0 else Span(f"{-left} over", "alarm")
    return Gauge(name, [amount, muted(f" of {earned}")], Meter(earned - left, earned, size))


def _total(monster: Hero) -> list[Gauge]:
    if monster.xp_total is None:
        return []
    half, left = for_traits(monster), left_for_traits(monster)
    amount = strong(f"{left} left") if left >= 0 else Span(f"{-left} over", "caution")
    said: Cell = [strong(str(monster.xp_total)), "  Traits ", amount, muted(f" of {half}")]
    return [Gauge("XP", said)]


def gauges(hero: Hero) -> list[Gauge]:
    if hero.kind == "monster":
        number, left = hero.rules.challenge_number, boxes_left(hero)
        boxes = Marked(number - left, number)
        return [Gauge("Challenge Number", [boxes, f" {left} left of {number}"]), *_total(hero)]
    sums = tally(hero)
    used, capacity = sums.slots_used, sums.slots_capacity
    free = capacity - used
    slots = strong(f"{free} left") if free >= 0 else Span(f"{-free} over", "alarm")
    return [
        _balance("XP", sums.xp_left, sums.xp_earned, 10),
        _balance("Treasure", sums.treasure_left, sums.treasure_earned, 5),
        Gauge("Slots", slots, Marked(used, capacity)),
    ]
