"""Stage 1 of reading a post: plain text, Markdown or BBCode becomes lines with no markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt
from rich.cells import cell_len

from tales_tui.formats.bbcode import INERT_BRACKET
from tales_tui.formats.text import BALLOT, BRACKETS, WIDTH


@dataclass(frozen=True)
class PostLine:
    text: str
    depth: int = 0
    """Grows with indenting, lists and quoting."""
    bullet: str = ""
    """What marks it as an entry of a list."""
    rank: int = 0
    """Above 0 for a heading, and the higher the bigger."""
    cells: tuple[str, ...] = ()
    """For a row of a table."""
    struck: bool = False
    links: tuple[str, ...] = ()

    def as_written(self) -> str:
        text = f"~~{self.text}~~" if self.struck else self.text
        return " ".join((self.bullet + text, *self.links))


_OUR_TEXT = re.compile(r"^=+\nGame: ", re.MULTILINE)
_FENCE = re.compile(r" *(```\w*|\[/?code\]) *", re.IGNORECASE)
_BULLET = re.compile(r"(?:[-*+–—]|[0-9]{1,3}[.)]) +(?=\S)|[•●○◦▪▫■‣·►➤] *")
_UNDERLINE = re.compile(r"=+|-+|[-=*_~─━═ ]{3,}")
_TABLE_RULE = re.compile(r"(?=.*\|)[-:| ]*-[:| ]*")
_BANNER = re.compile(r"(?!\*\*|~~\w)[-=~*─━═]{2,} ?(\w.{0,80}?) ?[-=~*─━═]{2,}")

_STYLES = "b|i|u|s|size|color|colour|font|center|left|right|url|img|code|spoiler|indent|h[1-6]"
_ARGUMENT = r"(?:[= ][^\[\]\n]{0,200})?"
_TAG = re.compile(rf"\[/?(?:{_STYLES}|hr|table|tr|td|th|li|\*){_ARGUMENT}\]", re.IGNORECASE)
# The post has been through `printable`, so control characters are free to stand for structure.
_IN, _OUT, _ITEM, _CELL, _BRACKET = "\x01", "\x02", "\x03", "\x04", "\x05"
_STRUCTURE = {
    r"""\n?\[spoiler=["']?([^\[\]\n"]{1,200}?)["']?\]\n?""": f"\n[b]\\1[/b]\n{_IN}\n",
    rf"\n?\[(?:list|ul|ol|quote|spoiler){_ARGUMENT}\]\n?": f"\n{_IN}\n",
    r"\n?\[/(?:list|ul|ol|quote|spoiler)\]\n?": f"\n{_OUT}\n",
    r"\n? {0,8}\[(?:\*|li)\]": f"\n{_ITEM}",
    rf"\s{{0,20}}\[t[dh]{_ARGUMENT}\]": _CELL,
    r"\s{0,20}\[/tr\]\s{0,20}|\[br\]": "\n",
}
# The parser's own rule for links is slow on a line full of brackets.
_LINK = re.compile(r"(?<!\\)!?\[([^\[\]]{0,200})\]\((https?:[^()\s]{0,500})\)")
_INLINE = MarkdownIt("zero").enable(["emphasis", "escape", "entity", "backticks", "strikethrough"])
MOST_CELLS = 20
LONGEST = 3000
"""A longer line is prose, and no time is spent on it."""


def strip_markup(post: str) -> list[PostLine]:
    """A blank line stays, as a `PostLine` with no text."""
    rows = [row.rstrip() for row in post.split("\n") if not _FENCE.fullmatch(row)]
    post = "\n".join(rows)
    if _OUR_TEXT.search(post):
        lines = _unwrapped(rows)
    else:
        lines = list(_bbcode(post) if _TAG.search(post) else _markdown(rows))
    return _underlined(lines)


def _plain(row: str, depth: int = 0) -> PostLine:
    text = row.lstrip()
    depth += len(row[: len(row) - len(text)].expandtabs(4))
    if banner := _BANNER.fullmatch(text):
        return PostLine(banner[1], depth, rank=2)
    bullet = None if _UNDERLINE.fullmatch(text) else _BULLET.match(text)
    return PostLine(text[bullet.end() :], depth, bullet[0]) if bullet else PostLine(text, depth)


def _underlined(lines: list[PostLine]) -> list[PostLine]:
    """A rule makes a heading of the line above it, and is otherwise a blank."""
    kept: list[PostLine] = []
    for line in lines:
        if line.depth or not _UNDERLINE.fullmatch(line.text):
            kept.append(line)
        elif kept and kept[-1].text and not kept[-1].bullet:
            kept[-1] = replace(kept[-1], rank=8 if "=" in line.text else 7)
        else:
            kept.append(PostLine(""))
    return kept


def _unwrapped(rows: list[str]) -> list[PostLine]:
    """Our own text, in which a long line carries on, indented, on the next."""
    lines: list[PostLine] = []
    for above, row, below in zip(["", *rows], rows, [*rows[1:], ""], strict=False):
        text = row.lstrip()
        indent, last = len(row) - len(text), lines[-1] if lines else PostLine("")
        full = text and cell_len(f"{above} {text.split()[0]}") > WIDTH
        new_sum, in_sum = (re.match(r"[+-]?[0-9]+  ", each) for each in (text, last.text))
        hanging = in_sum or (indent == 2 and not last.depth)
        open_ended = last.text and (last.depth or not _UNDERLINE.fullmatch(last.text))
        if open_ended and text and not new_sum and (hanging or (indent == last.depth > 0 and full)):
            lines[-1] = replace(last, text=f"{last.text} {text}")
        elif row.startswith("- ") and not re.fullmatch("=+", below):
            lines.append(PostLine(row[2:], bullet="- "))
        else:
            lines.append(PostLine(text, indent))
    return lines


def _boxes(text: str) -> str:
    return text.replace(BALLOT[0], BRACKETS[0]).replace(BALLOT[1], BRACKETS[1]).strip()


def _bbcode(post: str) -> Iterator[PostLine]:
    post = post.replace(INERT_BRACKET, _BRACKET)
    for pattern, mark in _STRUCTURE.items():
        post = re.sub(pattern, mark, post, flags=re.IGNORECASE)
    level = 0
    for row in post.split("\n"):
        if row in (_IN, _OUT):
            level = level + 1 if row == _IN else max(level - 1, 0)
            continue
        text = _TAG.sub("", row).replace(_BRACKET, "[")
        if _CELL in text:
            cells = tuple(
                _boxes(cell.replace(_CELL, " ")) for cell in text.split(_CELL, MOST_CELLS)
            )
            line = PostLine(" | ".join(cells[1:]), 4 * level, cells=cells[1:])
        elif text.startswith(_ITEM):
            line = PostLine(_boxes(text[1:]), 4 * level, "- ")
        else:
            line = _plain(text, 4 * level + 2 * bool(level))
            line = replace(line, text=_boxes(line.text), rank=line.rank or _bbcode_rank(row))
        links = tuple(re.findall(r"(?i)\[url=([^\[\]]{1,200})\]", row))
        yield replace(line, struck="[s]" in row.lower(), links=links)


def _bbcode_rank(row: str) -> int:
    """A line that is styled from end to end is a heading: the more styles, the bigger."""
    words = [part for part in _TAG.split(row) if part.strip(": ")]
    if len(words) != 1 or not row.rstrip(": ").endswith("]") or not row.lstrip().startswith("["):
        return 0
    return len(re.findall(r"\[(?:b|u|size|h[1-6])\b", row, re.IGNORECASE))


def _inline(text: str) -> str:
    if len(text) > LONGEST:  # prose, which is kept as it is but for its escapes
        return re.sub(r"\\([^\w\s]|_)", r"\1", text)
    tokens = _INLINE.parseInline(_LINK.sub(r"\1", text))[0].children or []
    return _boxes("".join(token.content for token in tokens)).strip("\u200b")


def _markdown(rows: list[str]) -> Iterator[PostLine]:
    in_table = False
    for row, below in zip(rows, [*rows[1:], ""], strict=False):
        quotes = re.match(r"(?: {0,3}> ?)*", row)
        assert quotes
        line = _plain(
            re.sub(r"\|\|(\w[^|]*)\|\|", r"\1", row[quotes.end() :]), 4 * quotes[0].count(">")
        )
        text, links = line.text, tuple(link[2] for link in _LINK.finditer(line.text))
        line = replace(line, links=links, struck=bool(re.match(r"\**~~\S.*~~", text)))
        ruled = text.startswith("|") or _TABLE_RULE.fullmatch(below[:500])
        in_table = "|" in text and bool(in_table or ruled)
        if in_table or "\t" in text:
            if not _TABLE_RULE.fullmatch(text[:500]):
                inside = re.sub(r"^\||(?<!\\)\|$", "", text)
                cells = tuple(map(_inline, re.split(r"(?<!\\)\||\t+", inside, maxsplit=MOST_CELLS)))
                yield replace(line, text=" | ".join(cells), cells=cells)
        elif hashes := re.match(r"(#{1,6}) ?(?=[^#])", text):
            title = re.sub(r" #{1,6}$", "", text[hashes.end() :])
            yield replace(line, text=_inline(title), rank=9 - len(hashes[1]))
        elif not _UNDERLINE.fullmatch(text):
            bold = not line.bullet and re.fullmatch(r"[*_]{2,5}[^*_]+[*_]{2,5}:?", text)
            yield replace(line, text=_inline(text), rank=line.rank or bool(bold))
        else:
            yield line
