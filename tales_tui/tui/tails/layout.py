"""The tabs and gauges of a Tales & Tails sheet."""

from textual.content import Content

from tales_tui.tails.model import MOST_SPECKS, Hero
from tales_tui.tails.numbers import dodge, hp, max_hp, mettle, overwhelmed
from tales_tui.tui.pane import Layout, Tab
from tales_tui.tui.styles import BAD, MUTED, STRONG, boxes, fitted, lines, styled

_TABS = (
    Tab("Stats", "tails.stats:StatsPane"),
    Tab("Cards", "tails.cards:CardsPane"),
    Tab("Pack", "tails.cards:PackPane"),
    Tab("Purse", "tails.purse:PursePane"),
    Tab("Play", "tails.play:PlayPane"),
    Tab("Sheet", "sheet_pane:SheetPane"),
)


def _gauges(hero: Hero, width: int) -> Content:
    """Each number, with its sum under it."""
    most, specks = max_hp(hero), boxes(hero.play.specks, MOST_SPECKS, BAD)
    tops = [
        styled("Dodge ", (str(dodge(hero).total), STRONG)),
        styled("Mettle ", (str(mettle(hero).total), STRONG)),
        styled("HP ", (str(hp(hero)), STRONG), (f" of {most.total}", MUTED), "  Specks ", specks),
    ]
    sums = [str(each) for each in (dodge(hero), mettle(hero), most)]
    if width < 100:
        sums = [each.replace("+ ", "+").replace("- ", "-") for each in sums]
    widths = [max(top.cell_length, len(under), 20) for top, under in zip(tops, sums, strict=True)]
    rows = tops, [styled((under, MUTED)) for under in sums]
    rule = styled((" │ ", "$border-blurred"))
    return lines(*(fitted(rule.join(map(fitted, row, widths)), width) for row in rows))


def _remark(hero: Hero) -> str:
    if not hp(hero):
        return "At 0 HP: bounce back on the Play tab."
    return "Overwhelmed, until a friend helps or you Hold Fast." * overwhelmed(hero)


LAYOUT = Layout(lambda hero: _TABS, _gauges, _remark, gauge_lines=2)
