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
from tales_tui.posts.words import PROSE, Labels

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
    labels, section, heading = Labels(game), "", sheet[0]
    written = dict(unread)
    for row in sheet:
        text = (
            row.text.replace(BALLOT[0], BRACKETS[0]).replace(BALLOT[1], BRACKETS[1])
            if row.role == "field"
            else row.text
        )
        if row.role == "entry" and game.printed_sections.get(section) == "fields":
            row.role, text = "field", f"- {text}"
        line = Source(row.numbers[0], text)
        claim = Claim(row.role, line, text, text="\n".join(row.under).strip(), exact=True)
        label, _, value = text.partition(":")
        key, figures = labels.key(label), _FIGURE.findall(text)
        found: list[Claim | None] = []
        if row is sheet[0]:
            found = [] if text == "Name:" else [Claim("name", line, value=text, exact=True)]
        elif row.role in ("heading", "title"):
            section, heading = text.partition(" (")[0], row
            known = (
                section in game.printed_sections
                or labels.key(section) in PROSE
                or section == "Problems"
            )
            found = [Claim("section", line, section) if known else None]
        elif row.role == "prose" and (labels.key(section) in PROSE or section == "Problems"):
            found = [Claim(labels.key(section) or "problems", line, value=claim.text, exact=True)]
        elif (
            row.role == "field"
            and game.printed_sections.get(section) == "figures"
            and _FIGURE.match(text)
        ):
            found = [
                Claim("stat", line, name.lower(), n)
                if name.lower() in game.stats
                else Claim(labels.key(name), line, name, n)
                for name, n in figures
            ]
        elif (
            row.role == "field"
            and key in (*labels.facts, *game.totals)
            and game.printed_sections.get(section) != "fields"
            and (not section or key not in ("name", "player", "concept"))
        ):
            found = [Claim(key, line, label, value.strip(), exact=True)] if value else []
        else:
            found = [game.printed(section, claim)]
        if None not in found:
            yield from filter(None, found)
            unread |= dict.fromkeys(row.numbers, "---")
        elif game.printed_sections.get(section) == "entries":
            unread |= {
                heading.numbers[0]: written[heading.numbers[0]],
                **dict.fromkeys(range(heading.numbers[0] + 1, line.number), ""),
                **{
                    n: unread[n]
                    for n in range(heading.numbers[0] + 1, line.number)
                    if unread[n] != "---"
                },
            }
