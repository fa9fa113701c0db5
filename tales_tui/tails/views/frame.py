"""Which tabs a sheet has, and the gauges above them."""

from tales_tui.core.cells import Cell, Marked, strong
from tales_tui.core.views import Gauge, Tab
from tales_tui.tails.model import MOST_SPECKS, Hero
from tales_tui.tails.numbers import dodge, hp, max_hp, mettle

_HERE = "tales_tui.tails.views"
TABS = (
    Tab("stats", "Stats", "list", f"{_HERE}.stats:view"),
    Tab("cards", "Species & Calling", "catalogue", f"{_HERE}.cards:cards_view"),
    Tab("pack", "Gear", "catalogue", f"{_HERE}.cards:pack_view"),
    Tab("purse", "Purse", "ledger", f"{_HERE}.purse:view"),
    Tab("play", "Play", "play", f"{_HERE}.play:view"),
    Tab("sheet", "Sheet", "sheet", f"{_HERE}.sheet:view"),
)


def gauges(hero: Hero) -> list[Gauge]:
    most, specks = max_hp(hero), Marked(hero.play.specks, MOST_SPECKS, "bad")
    health: Cell = [strong(f"{hp(hero)} left"), "  Specks ", specks]
    return [
        Gauge("Dodge", strong(str(dodge(hero).total)), working=str(dodge(hero))),
        Gauge("Mettle", strong(str(mettle(hero).total)), working=str(mettle(hero))),
        Gauge("HP", health, working=str(most)),
    ]
