"""What a printed page says, as plain text: the preview of a PDF or an HTML page."""

from collections.abc import Sequence

from tales_tui.core.page import Line, Page, Part, Pips
from tales_tui.core.sheet import Layout, Row, Section, Sheet
from tales_tui.formats import layout, text
from tales_tui.formats.options import ExportOptions

_ROOM = "____"


def _drawn(pips: Pips) -> str:
    marked, empty = text.BRACKETS if pips.shape == "box" else ("(*)", "(_)")
    return " ".join([marked] * pips.marked + [empty] * (pips.total - pips.marked))


def _row(line: Line) -> Row:
    marks = (f"{_drawn(pips)} {pips.label}".strip() for pips in line.pips)
    value = " ".join(filter(None, (*marks, line.value, _ROOM * line.write)))
    return Row(line.label, value, line.tags, line.text)


def _section(part: Part) -> Section:
    kind: Layout = "fields"
    if part.layout in ("figures", "entries", "sums", "prose"):
        kind = part.layout
    elif part.layout == "steps":
        kind = "prose"
    return Section(part.title, kind, tuple(map(_row, part.lines)), part.aside)


def _sheet(page: Page) -> Sheet:
    details = [*map(_row, page.details), *[Row("Portrait", "yes")] * bool(page.portrait)]
    cards = Section("Cards to cut out", "entries", tuple(map(_row, page.cards)))
    sections = (*map(_section, page.parts), *[cards] * bool(page.cards))
    return Sheet(
        page.name, page.game, tuple(details), sections, (), tuple(map(_sheet, page.minions))
    )


def render(sheets: Sequence[Sheet], options: ExportOptions) -> tuple[bytes, tuple[str, ...]]:
    """The words, and a warning of each portrait that is left out."""
    pages = layout.pages(sheets, options)
    words = "\n".join(text.render(_sheet(page), text.UNWRAPPED) for page in pages)
    return words.encode(), layout.warnings(pages)
