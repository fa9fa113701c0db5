"""A sheet as Discord messages: its own part of Markdown, which has no tables."""

from collections.abc import Iterator

from tales_tui.core.sheet import Row, Section, Sheet
from tales_tui.formats.escapes import GUARD, LONGEST_DISCORD_ADDRESS, discord_length
from tales_tui.formats.escapes import discord as escaped
from tales_tui.formats.messages import Break, Line, split
from tales_tui.formats.text import BALLOT, caption, tags_and_value


def _one_line(text: str) -> str:
    return escaped(" ".join(text.split()))


def _bold(text: str) -> str:
    """Bold can't run from one message to the next, so what might not fit in one stays plain."""
    words = _one_line(text)
    return f"**{words}**" if 0 < discord_length(words) <= LONGEST_DISCORD_ADDRESS else words


def _headline(row: Row, colon: bool = False) -> str:
    tags, value = tags_and_value(row, BALLOT)
    if not row.label:
        return _one_line(value)
    after = f": {_one_line(value)}".rstrip() if value or colon else ""
    return f"{_bold(row.label)} {_one_line(tags)}".strip() + after


def _quote(text: str) -> list[str]:
    # Discord shows the > of a quoted line that has nothing on it.
    return [f"> {escaped(line) or GUARD}" for line in text.splitlines()]


def _rows(section: Section) -> Iterator[list[str]]:
    """The lines of each row."""
    rows = section.rows
    if section.layout == "figures" and not any(row.text for row in rows):
        yield [" | ".join(_headline(row, colon=True) for row in rows)] if rows else []
        return
    for row in rows:
        if section.layout == "figures":
            yield [f"{_headline(row, colon=True)} | {_one_line(caption(row))}"]
        elif section.layout == "fields":
            yield [_headline(row, colon=True), *_quote(row.text)]
        elif section.layout == "entries":
            yield [f"- {_headline(row)}", *_quote(row.text)]
        elif section.layout == "sums":
            amount = row.value.replace("`", "'")[:100] or " "
            yield [f"`{amount}` {(_bold if row is rows[-1] else _one_line)(row.label)}"]
        else:
            yield _quote(row.text)


def _lines(sheet: Sheet) -> Iterator[Line]:
    yield Line(f"# {_one_line(sheet.title)}", Break.SHEET)
    yield from (Line(_headline(row, colon=True), Break.NEVER) for row in sheet.head())
    for section in sheet.shown():
        before = Break.ROW
        if section.title:
            yield Line(f"## {_one_line(section.heading)}", Break.SECTION)
            before = Break.NEVER
        for lines in _rows(section):
            under = Break.LINE if section.layout == "prose" else Break.NEVER
            for line in lines:
                yield Line(line, before)
                before, under = under, Break.LINE
            before = Break.ROW
    for minion in sheet.minions:
        yield from _lines(minion)


def messages(sheet: Sheet) -> list[str]:
    return [*split(_lines(sheet))]
