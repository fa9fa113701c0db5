"""The inverse of our text, Markdown, Discord and BBCode. A row that is not ours is left alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from rich.cells import cell_len

from tales_tui.core.findings import Source
from tales_tui.core.importer import Claim, Importer
from tales_tui.formats.escapes import GUARD
from tales_tui.formats.text import BALLOT, BRACKETS, WIDTH
from tales_tui.posts import discord
from tales_tui.posts.labels import PROSE, Labels

_STORIES = (*PROSE, "problems")
_FIGURE = re.compile(r"([A-Z][\w ]*): ([+-]?\d{1,3})(?:  +| \| |$)")


@dataclass
class Row:
    role: Literal["title", "heading", "field", "entry", "sum", "prose", "other"]
    text: str
    numbers: list[int]
    """Its lines of the post."""
    under: list[str] = field(default_factory=list)


def sheets_in(post: str) -> list[list[Row]]:
    """Each of our sheets, from its title on."""
    lines = [line.rstrip() for line in post.split("\n")]
    for reader in (_text, _markdown, _bbcode):
        rows, sheets = [row for row in reader(lines) if row.text or row.under], list[list[Row]]()
        for row, below in zip(rows, [*rows[1:], Row("other", "", [])], strict=False):
            if (
                row.role in ("title", "heading")
                and below.role == "field"
                and below.text.startswith("Game: ")
            ):
                sheets.append([])
            for sheet in sheets[-1:]:
                sheet.append(row)
        if sheets:
            return sheets
    return []


def _text(lines: list[str]) -> list[Row]:
    rows, heading = [Row("other", "", [])], ""
    for number, (above, line) in enumerate(zip(["", *lines], lines, strict=False), 1):
        text, last = line.lstrip(), rows[-1]
        indent, word = len(line) - len(text), text.partition(" ")[0]
        chopped = cell_len(above.split()[-1] if above else "") >= WIDTH - max(indent, 2) - 1
        chopped = chopped and cell_len(above) <= WIDTH  # only a whole address overruns
        wrapped = text and cell_len(f"{above} {word}") > WIDTH
        amount = heading.startswith("How the") and re.match(r"([+-]?\d+)  (.*)", text)
        if not text:
            last.under += [""] * bool(last.under)
            continue
        if above and re.fullmatch("===+|---+", line):
            last.text = f"- {last.text}" if last.role == "entry" else last.text
            last.role, heading = "title" if "=" in line else "heading", last.text
        elif amount and indent:
            rows.append(Row("sum", f"{amount[1]} {amount[2]}", []))
        elif not indent or (
            last.role == "heading" and heading.lower().replace(" ", "_") not in (*PROSE, "problems")
        ):
            entry = text.startswith("- ")
            rows.append(Row("entry" if entry else "field", text[2 * entry :], []))
        elif last.role == "heading":
            rows.append(Row("prose", "", [], [text]))
        elif last.under and wrapped:
            last.under[-1] += text if chopped else f" {text}"
        elif last.role == "prose" or (last.role == "entry" and indent == 4):
            last.under.append(text)
        elif wrapped:
            last.text += text if chopped else f" {text}"
        else:
            rows.append(Row("other", text, []))
        rows[-1].numbers.append(number)
    return rows


def _plain(text: str) -> str:
    """Without Markdown's escapes, its bold, and the brackets round a link."""

    def bare(match: re.Match[str]) -> str:
        address = match["address"] or match["www"] or ""
        return match["escaped"] or address.replace("@%65v", "@ev").replace("@%68e", "@he")

    www = r"\[www\.[^\s<]{1,3000}\]\(<http://(?P<www>[^\s<>]+)>\)"
    return re.sub(rf"(?i)\\(?P<escaped>.)|\*\*|<(?P<address>https?://[^\s<>]+)>|{www}", bare, text)


def _markdown(lines: list[str]) -> list[Row]:
    rows, labels = [Row("other", "", [])], list[str]()

    in_discord = discord.is_ours("\n".join(lines))

    for number, line in enumerate(lines, 1):
        if in_discord and not line:  # where two messages meet, even inside a row
            continue
        cells = [_plain(cell.strip()) for cell in re.findall(r"\|((?:\\.|[^|\\])+)", line)]
        if line.startswith("|"):
            if not labels or re.fullmatch("[-:|]+", line):
                labels = labels or cells
                rows.append(Row("field", "", []) if labels is cells else rows.pop())
            elif labels == ["Amount", "For"]:
                rows.append(
                    Row("sum", " ".join(cells), [] if rows[-1].text else rows.pop().numbers)
                )
            elif not rows[-1].text:  # the rows under the figures are their captions
                rows[-1].text = " | ".join(map(": ".join, zip(labels, cells, strict=False)))
        elif line.startswith(">"):
            under = rows[-1].role == "prose" or (in_discord and rows[-1].role == "entry")
            rows += [] if under else [Row("prose", "", [])]
            rows[-1].under.append(_plain(line[2:]) if line[2:] != GUARD else "")
        elif in_discord and (amount := re.match(r"`([+-]?\d+)` (.*)", line)):
            rows.append(Row("sum", f"{amount[1]} {_plain(amount[2])}", []))
        elif line.startswith("  ") and rows[-1].role == "entry" and not re.match(r" *[-*+] ", line):
            rows[-1].under.append(_plain(line[2:]))
        elif start := re.match(r"# |## |- (?=\*\*)|(?=\*\*)", line):
            roles: dict[str, Any] = {"# ": "title", "## ": "heading", "- ": "entry", "": "field"}
            rows.append(Row(roles[start[0]], _plain(line[start.end() :]), []))
        else:
            rows.append(Row("other", line, []))
        labels = labels if line.startswith("|") else []
        rows[-1].numbers.append(number)
    return rows


def _bbcode(lines: list[str]) -> list[Row]:
    rows, quoting = [Row("other", "", [])], False
    roles: dict[str, Any] = {
        r"\[b\]\[u\].*\[/u\]\[/b\]": "heading",
        r"\[\*\]\[b\].*": "entry",
        r"(\[b\])?[+-]?\d+(\[/b\])? (?(1)Left|.+)": "sum",
        r"\[b\].*": "field",
    }
    for number, line in enumerate(lines, 1):
        # Some forums turn the invisible space, which keeps a user's bracket inert, into U+FFFD.
        text = re.sub(r"\[/?(?:[biu*]|list|quote)\]|(?<=\[)[\u200b\ufffd]", "", line)
        if quoting or line.startswith("[quote]"):
            rows += [] if quoting else [Row("prose", "", [])]
            rows[-1].under.append(text)
            quoting = "[/quote]" not in line
        elif line.startswith("[i]") and rows[-1].role == "entry":
            rows[-1].under.append(text)
        else:
            role: Any = next(
                (role for form, role in roles.items() if re.fullmatch(form, line)), "other"
            )
            rows.append(Row(role, text, []))
        rows[-1].numbers.append(number)
    return rows


def claims_in(sheet: list[Row], game: Importer[Any], unread: dict[int, str]) -> Iterator[Claim]:
    """Takes what it reads out of `unread`, which has the post's lines by their numbers."""
    labels, section = Labels(game), ""
    for row in sheet:
        if row.role in ("heading", "title") and row is not sheet[0]:
            section = row.text.partition(" (")[0]
        line = Source(row.numbers[0], row.text)
        name = [] if row.text == "Name:" else [Claim("name", line, value=row.text, exact=True)]
        if (found := name if row is sheet[0] else _claims(row, section, game, labels)) is not None:
            yield from found
            unread |= dict.fromkeys(row.numbers, "---")
        elif game.printed_sections.get(section) == "entries":
            above = row.numbers[0] - 1
            unread[above] = f"{section}:" if unread[above] == "---" else unread[above]


def _claims(row: Row, section: str, game: Importer[Any], labels: Labels) -> list[Claim] | None:
    layout, role, text = game.printed_sections.get(section), row.role, row.text
    story = "problems" if section == "Problems" else labels.key(section)
    if role == "entry" and layout == "fields":
        role, text = "field", f"- {text}"
    if role == "field":
        text = text.replace(BALLOT[0], BRACKETS[0]).replace(BALLOT[1], BRACKETS[1])
    line, under = Source(row.numbers[0], text), "\n".join(row.under).strip()
    label, _, value = text.partition(":")
    key = labels.key(label)
    if role in ("heading", "title"):
        return [Claim("section", line, section)] if layout or story in _STORIES else None
    if role == "prose" and story in _STORIES:
        return [Claim(story, line, value=under, exact=True)]
    if role == "field" and layout == "figures" and _FIGURE.match(text):
        if re.search(r":|[a-z] [+-]?\d", _FIGURE.sub("", text).partition(", at least")[0]):
            return None  # more than figures and their captions
        named = [(name.lower(), number) for name, number in _FIGURE.findall(text)]
        return [Claim("stat" if n in game.stats else labels.key(n), line, n, v) for n, v in named]
    who = section and key in ("name", "player", "concept")
    if role == "field" and key in (*labels.facts, *game.totals) and layout != "fields" and not who:
        return [Claim(key, line, label, value.strip(), exact=True)] if value else []
    claim = game.printed(section, Claim(role, line, text, text=under, exact=True))
    return [claim] if claim else None
