"""A post as plain lines, each with its standing, and each label beside its value."""

import re
from dataclasses import dataclass, replace

from tales_tui.core.findings import Source
from tales_tui.core.importer import Report
from tales_tui.posts.markup import BIG, BOLD, BREAK, IN, OUT, STRUCK, UNBOLD, plain, rows_in
from tales_tui.posts.phrases import Phrases
from tales_tui.posts.tables import flattened
from tales_tui.posts.words import LONGEST, Labels, is_sentence

_BULLET = re.compile(r"(?:[-+–—]|[0-9]{1,3}[.)]|[a-z]\)) +(?=\S)|[*•●○◦▪▫■‣·►▸➤→]+ *|-(?=[^\W\d])")


@dataclass(frozen=True, eq=False)
class Line:
    number: int = 0
    text: str = ""
    depth: int = 0
    """Grows with indenting and lists."""
    bullet: bool = False
    rank: int = 0
    """1 for a line in bold, and 2 for a heading."""
    gap: bool = False
    """A blank line comes before it."""
    fresh: bool = False
    """A rule, or the end of a box, comes before it."""

    @property
    def source(self) -> Source:
        return Source(self.number, self.text)

    def is_under(self, other: "Line") -> bool:
        return (self.depth, self.bullet, other.rank) > (other.depth, other.bullet, self.rank)

    def outranks(self, opener: "Line", entry: "Line | None") -> bool:
        """Whether it looks like the next heading, more than like an entry under the last."""
        big = self.rank >= max(opener.rank, 1) and not (entry and entry.rank >= self.rank)
        return (big or self.text.find(":") == len(self.text) - 1) and not (
            self.bullet or is_sentence(self.text)
        )


def lines_in(post: str, labels: Labels, read: Phrases, report: Report) -> list[Line]:
    for quote in re.findall(r"(?is)\[quote[= ].{0,20000}?\[/quote\]", post)[:5]:
        if read.stats(Source(), " ".join(row for _, row in rows_in(post.replace(quote, ""))))[0]:
            post = post.replace(
                quote, re.sub(r"(?m)^.+$", rf"{STRUCK}\g<0>{STRUCK}", quote.replace("[", "("))
            )
    lines: list[Line] = []
    level, gap, fresh = 0, False, False
    for number, row in flattened([*rows_in(post)], labels, read.stat):
        gap |= not plain(row).strip("> ")
        report.left_over += [Source(number, link) for link in re.findall(r"<(\S+\.\S+)>", row)]
        for part in re.sub(r"<\S+\.\S+>", "", row).split(BREAK):
            level = max(level + part.count(IN) - part.count(OUT), 0)
            if re.search(r"[^\W_]", part):
                line = replace(_line(number, part, level), gap=gap, fresh=fresh)
                if lines and (joint := _joint(lines[-1], line, labels, read)):
                    line = replace(
                        above := lines.pop(), text=above.text + joint + line.text, rank=0
                    )
                lines.append(line)
                gap = fresh = False
            elif (
                re.fullmatch(r"([-=~─═])\1{2,}", row)
                and lines
                and not (gap or fresh or lines[-1].bullet or ":" in lines[-1].text[:-1])
                and (lines[-1].gap or not lines[1:])
            ):
                lines[-1] = replace(lines[-1], rank=2)
            else:
                fresh |= len(plain(part)) > 2
    return [replace(line, text=_tidy(line.text, labels, read)) for line in lines]


def _line(number: int, part: str, level: int) -> Line:
    part = re.sub(f"[{IN}{OUT}]|^(?: ?>)+ ?", "", part)
    text, depth = part.strip(), 4 * level + len(part[: -len(part.lstrip())].expandtabs(4))
    big = BIG in text or re.match(r"#{1,6} ?\S|h\d\. |([-=~*─━═])\1* ?\w.*\1$", text)
    if bullet := None if big else _BULLET.match(text):
        text, depth = text[bullet.end() :], depth + 2 * bullet[0].count("*", 1)
    bold = re.fullmatch(rf"\W*{BOLD}[^{UNBOLD}]+{UNBOLD}(?!{UNBOLD}$)\W*", text)
    # A bold start is a label or a name, with or without a colon.
    text = re.sub(
        rf"^(\W*{BOLD}[^{UNBOLD}:]*[\w)]){UNBOLD}+ +(?!and |is )(?=[^\W\d])", r"\1: ", text
    )
    text = re.sub(rf"^(?:h\d\. |[-+.](?!\d)|_|[^\w(\[\"'“+−{STRUCK}-])+", "", plain(text))
    text = (
        text[: -len(end[0])]
        if (end := re.search(rf"[^\w.:!?)\]\"'”’%{STRUCK},●○★☆☐☒]+$", text[-80:]))
        else text
    )
    return Line(number, text, depth, bool(bullet), 2 if big else int(bool(bold)))


def _joint(above: Line, line: Line, labels: Labels, read: Phrases) -> str:
    """What joins a value to the label above it, or the parts of a sentence that was wrapped."""
    words = [*above.text[:200].split(), line.text]
    if all(read.stat(word) or re.fullmatch(r"\(?[+−-]?\d+\)?", word) for word in words):
        return " "
    if line.rank > 1 or labels.key(re.split("[:=]", line.text)[0]) or len(above.text) > LONGEST:
        return ""
    if labels.key(above.text) in (*labels.facts, *read.game.totals) and not re.search(
        r"\d|:.", above.text + line.text.strip("0123456789/+- ")
    ):
        return " " if above.text.endswith(":") else ": "
    open_ended = above.text[-1:] not in ".!?:)" and (
        line.text[0].islower() or is_sentence(above.text.split(", ")[-1])
    )
    wrapped = len(above.text) > 55 and (open_ended or above.text.endswith(","))
    return " " * (wrapped and not (line.gap or line.bullet or line.rank))


def _tidy(text: str, labels: Labels, read: Phrases) -> str:
    """A number stays with its label, and a label in the middle of a line starts afresh."""

    def numbered(match: re.Match[str]) -> str:
        last = match[1].split()[-1]
        if "," in match[0] and text[: match.start()].rstrip()[-1:].isdigit():
            return match[0]
        held = (
            read.stat(last)
            or labels.key(match[1]) in read.game.totals
            or last.lower() in ("total", "cost", "attack", "damage", "value")
        )
        return f"{match[1]} " if held or labels.key(last) in read.game.totals else match[0]

    def labelled(match: re.Match[str]) -> str:
        return (
            f"{match[1]} | "
            if labels.key(match[2]) and not labels.key(f"{match[1].split()[-1]} {match[2]}")
            else match[0]
        )

    if len(text) > LONGEST:
        return text
    text = re.sub(
        r"([^\W\d][\w ]{0,25}?(?: ?\([^()]*\))?)\s*(?:[:=|,]|\.\.+|[-–—] |  )[\s|"
        r"]*(?=[+−-]? ?\d|[☐☒●○]|\[.\])",
        numbered,
        text,
    )
    return re.sub(r"((?<=: )[^:|,;]*?\w|\d) (?=(\w+):)", labelled, text)
