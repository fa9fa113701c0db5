"""A sheet as Markdown, in the part of it that Reddit and GitHub share."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from tales_tui.core.sheet import Row, Section, Sheet
from tales_tui.formats.escapes import markdown as escaped
from tales_tui.formats.text import BALLOT, tags_and_value

_BREAK = "  \n"


def _bold(text: str) -> str:
    return f"**{escaped(text)}**"


def _line(row: Row, colon: bool = False) -> str:
    tags, value = tags_and_value(row, BALLOT)
    if not row.label:
        return escaped(value)
    named = f"{_bold(row.label)} {escaped(tags)}".strip()
    return named + (f": {escaped(value)}".rstrip() if value or colon else "")


def _table(rows: Iterable[Iterable[str]], alignment: Iterable[str]) -> str:
    head, *body = ("| " + " | ".join(row) + " |" for row in rows)
    return "\n".join((head, "|" + "|".join(alignment) + "|", *body))


def _figures(rows: tuple[Row, ...]) -> str:
    table = [[escaped(row.label) for row in rows], [escaped(row.value) for row in rows]]
    for under in zip_longest(*(row.text.splitlines() for row in rows), fillvalue=""):
        table.append([escaped(cell) for cell in under])
    return _table(table, [":-:"] * len(rows))


def _entry(row: Row) -> str:
    under = (f"  {escaped(line)}" for line in row.text.splitlines() if line.strip())
    return _BREAK.join((f"- {_line(row)}", *under))


def _quote(text: str) -> str:
    paragraphs = re.split(r"\n\s*\n", text)
    return "\n>\n".join(
        _BREAK.join(f"> {escaped(line)}" for line in paragraph.split("\n"))
        for paragraph in paragraphs
    )


def _body(section: Section) -> str:
    rows = section.rows
    if section.layout == "figures":
        return _figures(rows)
    if section.layout == "fields":
        return _BREAK.join(_line(row, colon=True) for row in rows)
    if section.layout == "entries":
        return "\n".join(map(_entry, rows))
    if section.layout == "sums":
        *parts, left = rows
        table = [(escaped(row.value), escaped(row.label)) for row in parts]
        return _table(
            [("Amount", "For"), *table, (_bold(left.value), _bold(left.label))], ["--:", "---"]
        )
    return "\n>\n".join(_quote(row.text) for row in rows)


def _blocks(sheet: Sheet) -> Iterator[str]:
    yield f"# {escaped(sheet.title)}"
    yield _BREAK.join(_line(row, colon=True) for row in sheet.head())
    for section in sheet.shown():
        if section.title:
            yield f"## {escaped(section.heading)}"
        if section.rows:
            yield _body(section)
    for minion in sheet.minions:
        yield from _blocks(minion)


def render(sheet: Sheet) -> str:
    return "\n\n".join(_blocks(sheet)) + "\n"
