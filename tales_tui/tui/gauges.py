"""The numbers that stay in view above the tabs, fitted to the width."""

from collections.abc import Sequence

from textual.content import Content

from tales_tui.core.cells import Marked, Meter
from tales_tui.core.views import Gauge
from tales_tui.tui.styles import FAINT, MUTED, bar, boxes, fitted, lines, styled


def height(gauges: Sequence[Gauge]) -> int:
    return 2 if any(gauge.working for gauge in gauges) else 1


def draw(gauges: Sequence[Gauge], width: int) -> Content:
    return _in_columns(gauges, width) if height(gauges) > 1 else _in_a_line(gauges, width)


def _gauge(gauge: Gauge, longest: int = 10) -> Content:
    meter = styled()
    match gauge.meter:
        case Meter(part, whole, size):
            meter = bar(part, whole, min(whole, longest * size // 10))
        case Marked(marked, total) if max(marked, total) <= longest:
            meter = boxes(marked, total, most=longest)
    return styled(f"{gauge.name} ", meter, " " if meter else "", gauge.value)


def _in_a_line(gauges: Sequence[Gauge], width: int) -> Content:
    for longest in (10, 5, 0):
        parts = [_gauge(gauge, longest) for gauge in gauges]
        spare = width - sum(part.cell_length for part in parts)
        if spare >= 4:
            break
    return Content(" " * min(max(spare // 2, 2), 6)).join(parts)


def _in_columns(gauges: Sequence[Gauge], width: int) -> Content:
    """Each number, with its sum under it."""
    tops, sums = [*map(_gauge, gauges)], [gauge.working for gauge in gauges]
    if width < 100:
        sums = [each.replace("+ ", "+").replace("- ", "-") for each in sums]
    widths = [max(top.cell_length, len(under), 20) for top, under in zip(tops, sums, strict=True)]
    rows = tops, [styled((under, MUTED)) for under in sums]
    rule = styled((" │ ", FAINT))
    return lines(*(fitted(rule.join(map(fitted, row, widths)), width) for row in rows))
