"""A post as plain lines, each with its standing, and each label beside its value."""

import re
from dataclasses import dataclass, replace

from tales_tui.core.findings import Source
from tales_tui.core.importer import Report
from tales_tui.posts.markup import BIG, BOLD, BREAK, IN, OUT, STRUCK, UNBOLD, plain, rows_in
from tales_tui.posts.phrases import Phrases
from tales_tui.posts.tables import flattened
from tales_tui.posts.words import LONGEST, Labels, is_sentence

_BULLET = re.compile(
    r"(?:[-+–—o§]|\d{1,3}[.)]|[a-z]\)|\[\d\d?\](?= [A-Z]))\s+(?=\S)|[*•●○◦▪▫■‣·►▸➤→❖◆◇]+\s*|"
    r"-(?=[^\W\d])"
)
_HEADING = (
    r"#{1,6} ?\S|\+\++ |!+ |h\d\. |[IVX]+\. |([-=~*─━═])\1* ?\w.*\1$|\W*(?:\d+\. )?(?:What|"
    r"Which|How|Who).*\?\W*$"
)
_FRONT = rf"^(?:h\d\. |[IVX]+\. |\d+\. |[-+.](?!\d)|_|[^\w(\[\"'“+−{STRUCK}-])+"
_QUOTE = r"(?is)\[quote[= ].{0,20000}?\[/quote\]|(?:wrote|said):\s{1,9}(?:>[^\n]*\n?)+"
_LINK = r"<([^\s<>.]{1,99}\.[^\s<>]{1,500})>"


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
    lead: bool = False
    """It starts in bold."""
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
        big &= not (entry and entry.lead and self.rank == 1 and not self.gap)
        return (big or self.text.find(":") == len(self.text) - 1) and not (
            self.bullet or is_sentence(self.text)
        )


def lines_in(post: str, labels: Labels, read: Phrases, report: Report) -> list[Line]:
    def box(tag: re.Match[str]) -> str:  # its title is no author's name
        return f"[box={tag[1]}]" if read.game.traits.get(tag[1]) or labels.key(tag[1]) else tag[0]

    post = re.sub(r"(?i)\[quote=([^\[\]\n]{1,60})\]", box, post)
    for quote in re.findall(_QUOTE, post)[:3]:
        outside = " ".join(row for _, row in rows_in(post.replace(quote, "")))
        if read.stats(Source(), outside)[0]:  # so the quote is someone else's
            struck = re.sub(r"(?m)^.+$", rf"{STRUCK}\g<0>{STRUCK}", quote.replace("[", "("))
            post = post.replace(quote, struck)
    lines, level, gap, fresh = [Line()], 0, False, False
    for number, row in flattened([*rows_in(post)], labels, read):
        gap |= not plain(row)
        report.left_over += [Source(number, link) for link in re.findall(_LINK, row)]
        for part in re.sub(_LINK, "", row).split(BREAK):
            level, above = max(level + part.count(IN) - part.count(OUT), 0), lines[-1]
            alone = (above.gap or not lines[2:]) and not (above.bullet or ":" in above.text[:-1])
            if re.search(r"[^\W_]", part):
                line = replace(_line(number, part, level), gap=gap, fresh=fresh)
                if joint := _joint(above, line, labels, read):
                    line = replace(lines.pop(), text=above.text + joint + line.text, rank=0)
                lines.append(line)
                gap = fresh = False
            elif re.fullmatch(r"([-=~─═])\1{2,}", row) and alone and not (gap or fresh):
                lines[-1] = replace(above, rank=2)
            else:
                fresh |= len(plain(part)) > 2
    # After every stat, a dash parts it from its number. After only some, it is a minus.
    dash = re.compile(
        rf"(?i)\b((?:{'|'.join(s[:3] for s in read.game.stats)})[a-z]*) ?[-–] ?(?=[+−-]?\d)"
    )
    habit = sum(len(dash.findall(line.text)) for line in lines) >= len(read.game.stats)
    texts = (dash.sub(r"\1: " if habit else r"\1 -", line.text) for line in lines)
    return [replace(x, text=_tidy(t, labels, read)) for x, t in zip(lines, texts, strict=True) if t]


def _line(number: int, part: str, level: int) -> Line:
    part = re.sub(f"[{IN}{OUT}]", "", part)
    text, depth = part.strip(), 4 * level + len(part[: -len(part.lstrip())].expandtabs(4))
    big = BIG in text or re.match(_HEADING, text)
    if bullet := None if big else _BULLET.match(text):
        text, depth = text[bullet.end() :], depth + 2 * bullet[0].count("*", 1)
    bold = re.fullmatch(rf"\W*{BOLD}[^{UNBOLD}]+{UNBOLD}(?!{UNBOLD}$)\W*", text)
    lead = text.startswith(BOLD)
    # A bold start is a label or a name, with or without a colon.
    start = rf"^(\W*{BOLD}[^{UNBOLD}:]*[\w)]){UNBOLD}+ +(?!and |is |the )(?=[^\W\d])"
    text = re.sub(
        _FRONT, "", plain(re.sub(start, r"\1: ", text).replace(f"{UNBOLD} the ", ", the "))
    )
    end = re.search(rf"[^\w.:!?)\]\"'”’%{STRUCK},●○★☆☐☒]*$(?<!: \+)(?<!: \+\+)", text[-80:])
    text = text.removesuffix(end[0] if end else "")
    rank = 2 if big else int(bool(bold))
    return Line(number, text, depth, bool(bullet and not big), rank, lead=lead)


def _joint(above: Line, line: Line, labels: Labels, read: Phrases) -> str:
    """What joins a value to the label above it, or the parts of a sentence that was wrapped."""
    words = [*above.text[:200].split(), line.text]
    if not (above.text and line.text) or len(above.text) > LONGEST:
        return ""
    if all(read.stat(word) or re.fullmatch(r"\(?[+−-]?\d+\)?", word) for word in words):
        return " "
    end, joined = above.text[-40:], f"{above.text[-40:]} {line.text[:40]}"
    if not (line.gap or line.bullet or line.rank):
        cut = any(a < len(end) < b for _, a, b in read.game.traits.within(joined))
        cut |= bool(read.stat(end.split()[-1]) and re.match(r"[+−-]?\d[.,]", line.text))
        cut |= end.rfind("(") > end.rfind(")") or ("," in above.text and line.text[0] == "(")
        score = re.fullmatch(r"\D+ [+−-]?\d", joined) and read.stats(line.source, joined)[1]
        if cut or score:
            return " "
    if line.rank > 1 or labels.key(re.split("[:=]", line.text)[0]):
        return ""
    bare = not re.search(r"\d|:.", above.text + line.text.strip("0123456789/+- "))
    if bare and labels.key(above.text) in (
        read.game.totals if line.text.lstrip("+-")[:1].isdigit() else labels.facts
    ):
        return " " if above.text.endswith(":") else ": "
    goes_on = line.text[0].islower() or is_sentence(above.text.split(", ")[-1])
    wrapped = (
        len(re.findall(r"\b[a-z]+ ", above.text)) > 5 and above.text[-1] not in ".!?:)" and goes_on
    )
    listed = above.text.endswith(",") and not re.match(r"\w+ ?:", line.text) and len(words) > 4
    return " " * ((wrapped or listed) and not (line.gap or line.bullet or line.rank))


def _tidy(text: str, labels: Labels, read: Phrases) -> str:
    """A label in the middle of a line starts afresh, and a number stays with its label."""

    def labelled(match: re.Match[str]) -> str:
        label = (labels.key(match[2]) or read.stat(match[2])) and ":" in text[: match.start()]
        longer = match[1].isalpha() and labels.key(f"{match[1]} {match[2]}")
        return f"{match[1]} | " if label and not longer else match[0]

    def numbered(match: re.Match[str]) -> str:
        last = match[1].split()[-1]
        held = read.stat(last) or last.lower() in ("total", "cost", "attack", "damage", "value")
        total = any(labels.key(words) in read.game.totals for words in (match[1], last))
        counted = "," in match[0] and re.search(r"\d \w+$", text[: match.end(1)])  # "1 Gem, 2"
        return f"{match[1]} " if (held or total) and not counted else match[0]

    if len(text) > LONGEST:
        return text
    if (label := re.match(r"\w+(?= ?[:=])", text)) and not read.game.traits.get(label[0]):
        text = (
            re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=XP)(?=[A-Z])", " ", label[0]) + text[label.end() :]
        )
    text = re.sub(r"\b(\w+\)?) (?=(\w+):)", labelled, text)
    text = re.sub(r"(?<=\w[)\]]) (?=[A-Z][a-z']+ [a-z])", " - ", text)
    text = re.sub(r": \[(\w[^\[\]]+)\]$", r": \1", text)
    parting = r"\s*(?:[:=|,→]|\.\.+:?|[-–—] |  )[\s|]*(?=[+−-]? ?\d|[☐☒●○]|\[.\])"
    return re.sub(rf"\b([^\W\d][\w ]{{0,25}}?(?: ?\([^()]*\))?){parting}", numbered, text)
