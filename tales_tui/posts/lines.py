"""A post as plain lines, each with how it was set out."""

import re
from dataclasses import dataclass, replace

from tales_tui.core.findings import Source
from tales_tui.posts.labels import Labels
from tales_tui.posts.markup import BIG, BOLD, BREAK, IN, OUT, STRUCK, UNBOLD, plain, rows_in
from tales_tui.posts.tables import labelled

_FRONT = r"(?:h\d\. |[IVX]+\. |\d{1,3}[.)] |[a-z]\) |o\s|[-+−](?!\d)|_|\[\d*\] |[^\w(\[\"'“+−-])*"
_HEADING = rf"#{{1,6}} ?\S|\+\++ |!+ |h\d\. |([-=~*─━═])\1* ?\w.*\1$|.*{BIG}"
_CROSSED_OUT = rf"{STRUCK}[^{STRUCK}]*{STRUCK}? *(?:,|→|\(.*\)$)?"
_LINK = r"<([^\s<>.]{1,99}\.[^\s<>]{1,500})>"


@dataclass(frozen=True, eq=False)
class Line:
    number: int = 0
    text: str = ""
    depth: int = 0
    """Grows with indenting and lists."""
    bullet: str = ""
    style: str = ""
    """"heading", "bold", or "lead" if it only starts in bold."""
    after: str = ""
    """"blank" or "rule", if one comes before it."""

    @property
    def source(self) -> Source:
        return Source(self.number, self.text)

    @property
    def look(self) -> tuple[int, str, str]:
        return self.depth, self.bullet, self.style

    def is_under(self, other: "Line") -> bool:
        mine = self.depth, bool(self.bullet), not self.style
        return mine > (other.depth, bool(other.bullet), not other.style)


def lines_in(post: str, labels: Labels, aside: list[Source]) -> list[Line]:
    """Links, and lines with something crossed out, go `aside`."""
    lines, level, after = [Line()], 0, ""
    for number, row in labelled([*rows_in(post)], labels):
        after = after or "blank" * (not plain(row))
        aside += [Source(number, link) for link in re.findall(_LINK, row)]
        for part in re.sub(_LINK, "", row).split(BREAK):
            level, above = max(level + part.count(IN) - part.count(OUT), 0), lines[-1]
            aside += [Source(number, plain(part).replace(STRUCK, "~~"))] * (STRUCK in part)
            if re.search(r"[^\W_]", part := re.sub(_CROSSED_OUT, "", part)):
                line, after = replace(_line(number, part, level), after=after), ""
                if joint := _joint(above, line, labels):
                    line = replace(lines.pop(), text=above.text + joint + line.text)
                lines.append(line)
            elif re.fullmatch(r"([-=~─═])\1{2,}", row) and not (after or ":" in above.text[:-1]):
                lines[-1] = replace(above, style=above.style if above.bullet else "heading")
            elif len(plain(part)) > 2:
                after = "rule"
    return [line for line in lines if line.text]


def _line(number: int, part: str, level: int) -> Line:
    text = re.sub(f"[{IN}{OUT}]", "", part).expandtabs(4).rstrip()
    depth, text = 4 * level + len(text) - len(text.lstrip()), text.lstrip()
    styles = {
        "heading": _HEADING,
        "bold": rf"\W*{BOLD}[^{UNBOLD}]+{UNBOLD}\W*$",
        "lead": rf"\W*{BOLD}",
    }
    style = next((style for style, form in styles.items() if re.match(form, text)), "")
    # The end of bold parts a label from its value, with or without a colon.
    text = plain(re.sub(rf"(?<=\w){UNBOLD}+ (?=\w)", "  ", text))
    bullet = re.findall(f"^{_FRONT}", text)[0]
    text = text[len(bullet) :].rstrip(" =~*#|_─━═-")
    depth += 2 * len(re.findall(r"[*#:>]", bullet[1:])) * (style != "heading")
    return Line(number, text, depth, re.sub(r"\w+", "1", bullet.strip())[:2], style)


def _joint(above: Line, line: Line, labels: Labels) -> str:
    """What joins a value to the label above it, or the parts of a sentence that was wrapped."""
    if not above.text or len(above.text) > 3000:
        return ""
    words, number = above.text.split(), r"\(?[+−-]?\d+\)?"
    if all(labels.stat(word) or re.fullmatch(number, word) for word in (*words, line.text)):
        return " "
    key, fresh = labels.key(above.text), labels.key(re.split("[:=]", line.text)[0])
    valued = labels.game.totals if re.match(number, line.text) else labels.facts
    if key in valued and not (re.search(r"\d|:.", above.text) or fresh or ":" in line.text):
        return " " if above.text.endswith(":") else ": "
    if line.after or line.bullet or line.style or fresh:
        return ""
    end = above.text[-40:]
    cut = any(a < len(end) < b for _, a, b in labels.game.traits.within(f"{end} {line.text}"))
    cut |= end.rfind("(") > end.rfind(")") or (end.endswith(",") and len(words) > 3)
    wrapped = sum(map(str.islower, words)) > 5 and len(above.text) > 52 and end[-1] not in ".!?:)"
    return " " * (cut or (wrapped and (line.text[0].islower() or len(words[-1]) < 5)))
