"""The tabs and gauges of a Tales & Tails sheet."""

from textual.content import Content

from tales_tui.tails.model import MOST_SPECKS, Hero
from tales_tui.tails.numbers import dodge, hp, max_hp, mettle, overwhelmed
from tales_tui.ui.ink import BAD, MUTED, STRONG, boxes, fitted, ink, lines
from tales_tui.ui.pane import Layout
from tales_tui.ui.sheet_pane import SheetPane
from tales_tui.ui.tails.cards import CardsPane, PackPane
from tales_tui.ui.tails.play import PlayPane
from tales_tui.ui.tails.purse import PursePane
from tales_tui.ui.tails.stats import StatsPane


def _gauges(hero: Hero, width: int) -> Content:
    """Each number, with its sum under it."""
    most, specks = max_hp(hero), hero.play.specks
    columns = [
        (ink("Dodge ", (str(dodge(hero).total), STRONG)), str(dodge(hero))),
        (ink("Mettle ", (str(mettle(hero).total), STRONG)), str(mettle(hero))),
        (ink("HP ", (str(hp(hero)), STRONG), (f" of {most.total}", MUTED)), str(most)),
        (ink("Specks ", boxes(specks, MOST_SPECKS, BAD)), ""),
    ]
    widths = [max(top.cell_length, len(under)) for top, under in columns]
    gap = Content(" " * min(max((width - sum(widths)) // 3, 1), 6))
    tops = (fitted(top, w) for (top, _), w in zip(columns, widths, strict=True))
    sums = (fitted(ink((under, MUTED)), w) for (_, under), w in zip(columns, widths, strict=True))
    return lines(fitted(gap.join(tops), width), fitted(gap.join(sums), width))


def _remark(hero: Hero) -> str:
    if not hp(hero):
        return "At 0 HP: bounce back on the Play tab."
    return "Overwhelmed, until a friend helps or you Hold Fast." * overwhelmed(hero)


LAYOUT = Layout[Hero](
    lambda hero: (StatsPane, CardsPane, PackPane, PursePane, PlayPane, SheetPane),
    _gauges,
    _remark,
    gauge_lines=2,
)
