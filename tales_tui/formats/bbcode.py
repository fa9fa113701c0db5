"""A sheet as BBCode, with only the tags that every forum has: b, i, u, list and quote."""

from collections.abc import Iterator

from tales_tui.core.sheet import Row, Section, Sheet
from tales_tui.formats import escapes
from tales_tui.formats.text import BALLOT, caption, tags_and_value


def _line(row: Row, colon: bool = False) -> str:
    tags, value = tags_and_value(row, BALLOT)
    if not row.label:
        return value
    return f"[b]{row.label}[/b]{tags}" + (f": {value}".rstrip() if value or colon else "")


def _body(section: Section) -> Iterator[str]:
    rows = section.rows
    if section.layout == "figures" and not any(row.text for row in rows):
        yield " | ".join(_line(row, colon=True) for row in rows)
    elif section.layout == "figures":
        for row in rows:
            yield f"{_line(row, colon=True)} | [i]{caption(row)}[/i]"
    elif section.layout == "fields":
        yield from (_line(row, colon=True) for row in rows)
    elif section.layout == "entries":
        yield "[list]"
        for row in rows:
            yield f"[*]{_line(row)}"
            yield from (f"[i]{line}[/i]" for line in row.text.splitlines() if line.strip())
        yield "[/list]"
    elif section.layout == "sums":
        yield from (f"{row.value} {row.label}" for row in rows[:-1])
        yield f"[b]{rows[-1].value}[/b] {rows[-1].label}"
    else:
        yield from (f"[quote]{row.text}[/quote]" for row in rows)


def _lines(sheet: Sheet) -> Iterator[str]:
    yield f"[b][u]{sheet.title}[/u][/b]"
    yield from (_line(row, colon=True) for row in sheet.head())
    for section in sheet.shown():
        if section.title:
            yield from ("", f"[b][u]{section.heading}[/u][/b]")
        if section.rows:
            yield from _body(section)
    for minion in sheet.minions:
        yield from ("", *_lines(minion))


def render(sheet: Sheet) -> str:
    inert = sheet.reworded(escapes.bbcode)
    return "".join(f"{line}\n" for line in _lines(inert))
