"""A sheet drawn for the screen, with pips, boxes and colour."""

import re
from collections.abc import Iterator

from rich.cells import cell_len

from tales_tui.core.sheet import Boxes, Row, Section, Sheet
from tales_tui.formats.text import wrap
from tales_tui.tui.widgets.pages import Look, Runs

_MOST_BOXES = 15


def sheet_lines(sheet: Sheet, width: int, sums: bool = True) -> Iterator[Runs]:
    yield from _wrapped(sheet.name, "title", width)
    for row in sheet.details:
        yield from _labelled(row.label, [(row.value, "plain")], 10, width)
    for section in sheet.shown():
        if section.layout != "sums" or sums:
            yield from _section(section, width)
    for minion in sheet.minions:
        yield ()
        yield from sheet_lines(minion, width, sums)


def _wrapped(text: str, look: Look, width: int, indent: str = "") -> Iterator[Runs]:
    for paragraph in text.split("\n"):
        yield from (((line, look),) for line in wrap(paragraph, width, indent, indent) or [""])


def _labelled(label: str, value: list[tuple[str, Look]], column: int, width: int) -> Iterator[Runs]:
    label += " " * max(column - cell_len(label), 1)
    if cell_len(label) + sum(cell_len(text) for text, _ in value) <= width:
        yield ((label, "text"), *value)
        return
    if len(value) == 1 and cell_len(label) <= width // 3:
        first, *rest = wrap(value[0][0], width - cell_len(label), "", "")
        yield ((label, "text"), (first, "plain"))
        yield from (((" " * cell_len(label) + line, "plain"),) for line in rest)
        return
    yield from _wrapped(label, "text", width)
    for text, look in value:
        yield from _wrapped(text.strip(), look, width, "  ") if text.strip() else ()


def _section(section: Section, width: int) -> Iterator[Runs]:
    if section.title:
        aside = f" {section.aside}" if section.aside else ""
        rule = "─" * (width - cell_len(section.title) - cell_len(aside) - 1)
        yield from ((), ((f"{section.title} ", "heading"), (rule, "rule"), (aside, "text")))
    if section.layout == "figures":
        yield from _figures(section.rows, width)
        return
    column = min(max((cell_len(row.label) for row in section.rows), default=0) + 2, width * 3 // 5)
    for row in section.rows:
        if section.layout == "fields":
            yield from _labelled(
                row.label, [*_boxes(row.boxes), (row.value, "plain")], column, width
            )
        elif section.layout == "sums":
            yield from _sum(row, width, last=row is section.rows[-1])
        elif section.layout == "entries":
            yield from _entry(row, width)
        if row.text:
            prose = section.layout == "prose"
            yield from _wrapped(
                row.text, "plain" if prose else "text", width, "" if prose else "  "
            )


def _figures(rows: tuple[Row, ...], width: int) -> Iterator[Runs]:
    bonuses = all(re.fullmatch(r"[-+]\d+|0", row.value) for row in rows)
    column = max(cell_len(row.label) for row in rows) + 1
    across = max(min(width // (column + 12), 3 if len(rows) % 3 == 0 else 2), 1)
    for start in range(0, len(rows), across):
        line: list[tuple[str, Look]] = []
        for row in rows[start : start + across]:
            value = int(row.value) if bonuses else 0
            lit = min(abs(value), 4)
            unlit = "○" * (3 - lit) if bonuses else ""
            line += [(row.label.ljust(column), "plain"), (f"{row.value:>3} ", "title")]
            line += [
                ("▼" * lit, "bad") if value < 0 else ("●" * lit, "heading"),
                (unlit.ljust(8 - lit), "text"),
            ]
        yield tuple(line)


def _boxes(boxes: Boxes | None) -> list[tuple[str, Look]]:
    if boxes is None:
        return []
    if boxes.total > _MOST_BOXES:
        return [(f"{boxes.marked} of {boxes.total} marked ", "plain")]
    return [
        ("■" * boxes.marked, "bad"),
        ("□" * (boxes.total - boxes.marked) + " ", "plain"),
        (f"{boxes.marked} marked " if boxes.marked else "", "text"),
    ]


def _entry(row: Row, width: int) -> Iterator[Runs]:
    tags = ", ".join(row.tags)
    if (gap := width - cell_len(row.label) - cell_len(tags)) > 0:
        yield ((row.label, "label"), (" " * gap + tags, "text"))
    else:
        yield from _wrapped(row.label, "label", width)
        yield from _wrapped(tags, "text", width, "  ") if tags else ()
    if row.value:
        yield from _wrapped(row.value, "plain", width, "  ")


def _sum(row: Row, width: int, last: bool) -> Iterator[Runs]:
    *above, label = wrap(row.label, width - 9, "", "  ") or [""]
    yield from (((line, "plain"),) for line in above)
    gap = " " * (width - cell_len(label) - len(row.value))
    yield ((label + gap, "label" if last else "plain"), (row.value, "title" if last else "plain"))
