"""A blank application: the words by which the post reader knows the parts that are not answers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tales_tui.core.page import Page, Part
from tales_tui.core.sheet import Row, Section, Sheet

TITLE = "Application"
GUIDE = "How to apply"
FORM = "Your character"
STORY = "About them"
EXAMPLE = "Example"
_SPARE_LINES = 8
_FILLING_IN = Row(
    "Filling it in",
    text="Answer after each colon, and add a line under a heading for each thing that you take. "
    f"A line marked {EXAMPLE} never counts, so you can leave it in.",
)


def blanks(*labels: str) -> tuple[Row, ...]:
    return tuple(map(Row, labels))


def example(line: str) -> Row:
    return Row(EXAMPLE, line)


def application(campaign: str, game: str, guide: Sequence[Row], form: Sequence[Section]) -> Sheet:
    sections = (
        Section(GUIDE, "entries", (_FILLING_IN, *guide)),
        Section(FORM, "fields", blanks("Name", "Player", "Concept")),
        *form,
        Section(STORY, "fields", blanks("Background", "Notes")),
    )
    sheet = Sheet(f"{TITLE}: {campaign}" if campaign else TITLE, game, (), sections, ())
    return replace(sheet, page=partial(_page, sheet))


def _page(sheet: Sheet) -> Page:
    """With room to answer in pencil."""
    guide, *form = sheet.sections
    lists = sum(section.layout == "entries" for section in form)
    parts = [Part.of(guide)]
    for section in form:
        part = Part.of(section, spare=_SPARE_LINES // lists if section.layout == "entries" else 0)
        lines = tuple(replace(line, write=not line.value) for line in part.lines)
        parts.append(replace(part, lines=lines))
    return Page(sheet.name, sheet.game, (), tuple(parts))
