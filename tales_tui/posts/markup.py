"""Any markup becomes plain rows, with marks for what it showed of their standing."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

# A post has been through `printable`, so control characters are free to stand for structure.
BREAK, _COUNTED, BOLD, UNBOLD, BIG, IN, OUT, STRUCK, _ROW = "\x01\x02\x03\x04\x05\x06\x07\x08\x0b"
_ARGUMENT = r"(?:[= ][^\[\]\n]{0,200})?\]"
_FOLDS = "spoiler|sblock|hider|hide|collapse|tab|fieldset|details|ooc|box|accordion|slide|section"
_STYLES = (
    f"{_FOLDS}|b|i|u|s|em|size|colou?r|font|cent(?:er|re)|left|right|justify|align|url|a|img|code|"
    "pre|indent|table|tbody|thead|t[rdh]|cell|tabs|span|su[bp]|small|big|bg|dl|"
    "bgcolou?r|highlight|glow|shadow|float\\w*|border|tt|mark|noparse|html|body|head|meta|main|attr"
)
_BLOCKS = "br|p|div|hr|d[td]|summary|head(?:er|ing)|article|title|caption|h[1-6]|blockquote"
_REWRITES: dict[str, Any] = {
    r"\[\[br\]\]": BREAK,
    r"\[\[category:([^\[\]\n]*)\]\]": rf"{BREAK}Tags: \1{BREAK}",
    r"(?<=\|)_\. ": "",  # Textile's column heads
    r"␛\[[\d;]*m": "",  # a terminal's colours
    r"(?s)\[quote(?:[= ][\"']?([^\[\]\n\";]{0,60})[^\[\]\n]*)?\](.{0,20000}?)\[/quote\]": (
        lambda m: re.sub(f"(?<=[\n{BREAK}])", "> ", f"{_by(m[1])}{BREAK}{m[2]}") + BREAK
    ),
    r"(?s)<(style|script)\b.{0,20000}?</\1>|<!.{0,2000}?>": lambda m: _COUNTED * m[0].count("\n"),
    rf"<(/?(?:{_STYLES}|{_BLOCKS}|strong|del|[uo]l|li|row))(?:\s[^<>]*)?/?>": r"[\1]",
    r"(?sm)^\{\|.{0,20000}?^\|\}": lambda table: _wiki_table(table[0]),
    r"(?s)\[(tr|row)\b[^\]]{0,200}\](?=\s*\[(?:t[dh]|cell))(.{0,5000}?)\[/\1\]\s*": (
        lambda row: _row(row[2], row[0])
    ),
    r"(?s)\[(s|strike|del)\](.{0,1000}?)\[/\1\]|(?<!~)~~(?=[\w*])([^~\n]+)(?<! )~~(?!~)": (
        lambda m: re.sub(f"[^\n{BREAK}]+", rf"{STRUCK}\g<0>{STRUCK}", m[2] or m[3] or "")
    ),
    r"(?<= )--([A-Z][\w ']{1,40}\w)--(?![\w-])": rf"{STRUCK}\1{STRUCK}",
    r"\[img[^\]\n]*\]([^\[\n]*)\[/img\]|\[url=[\"']?([^\[\]\n\"']{1,500})[\"']?\]": r"<\1\2>",
    r"!?\[([^\[\]\n]{0,200})\]\((https?:[^()\s]{0,500})\)": r"\1<\2>",
    r"\[\[(?![^\[\]|\n]*[:#])([^\[\]|\n]+)\|(?!\1)([^\[\]\n]+)\]\]": r"\2 (\1)",
    r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]": r"\1",
    r"(?<=[\w)\]] )#([a-z]+)\b(?! \w)": r"(\1)",
    r"\\n(?=[A-Z])": BREAK,
    r"(?m)^\(+(?:OOC\W+)?((?=.*\. ).{60,3000}?)\)+$": r"\1",  # a whole paragraph as an aside
    rf"\[(?:{_FOLDS})[= ][\"']?([^\[\]\n\"]{{1,200}}?)[\"']?\]": rf"{BREAK}{BIG}\1{BREAK}",
    rf"\[/(?:{_FOLDS})\]": f"{BREAK}---{BREAK}",
    rf"\[(?:h[1-6]|heading|summary|caption){_ARGUMENT}": BREAK + BIG,
    rf"\[(/?)(?:list|ul|ol){_ARGUMENT}": lambda tag: BREAK + (OUT if tag[1] else IN),
    r"\[(?:\*|li)\]": f"{BREAK}- ",
    rf"\[/?(?:{_BLOCKS}|row|col(?:umn)?|quote|li|\*){_ARGUMENT}": BREAK,
    r"\[(?:b|strong)\]|(?<![^\W_])(?<![*\\])\*{2,3}(?=[^\s*])|'''(?=\w)|\b__(?=[^\s_])": BOLD,
    r"\[/(?:b|strong)\]|(?<=[^\s*\\])\*{2,3}|'''|(?<=[^\s_])__\b": UNBOLD,
    r"(?m)^\[u\]([^\[\n]+)\[/u\]": rf"{BOLD}\1{UNBOLD}",
    # "[I]" is a category where no "[/I]" follows.
    rf"(?!(?-i:\[I\])(?!.{{0,300}}\[/I\]))\[/?(?:{_STYLES})(?:(?: \w+)?=[^\[\]\n]*)?\]": "",
    r"(?m)^(\W*)[*_](?=\w)([^*_\n]+)[*_](?!\w)": rf"\1{BOLD}\2{UNBOLD}{UNBOLD}",
    r"(?m)^ *```\w*$|`|(?<![\w\\])[*_](?=\S)([^*_\n]+)[*_](?!\w)": r"\1",
    r"(?<!\w)\|\|(\w[^|\n]*\S)\|\|(?!\w)": r"\1",
    r"(?m)^\[ ?([A-Z][\w ']+?) ?\]$": rf"{BIG}\1",
    r"\\(?=[^\w\s])|\\$|[\u200b\ufe0f]|''|\{\{|\}\}|(?<!:)//(?! )|(?<=\))//": "",
    r"(?<!\w):(?-i:[a-z_]{3,30}):(?!\w| *[+-]?\d| *(?:\n|$))": "",  # an emoji's name
    r"(?m)^Spoiler: ": BIG,
    r" w/ ?(?!o)": " with ",
    r"<a?(?::\w+:)?\d{6,}>|<@[!&]?\d+>|(?<=\|)!(?=\w)": "",
    r"[│║┃]": "|",
    r"[←-⇿➔-➣➥-➿⟵-⟿]|=>": "→",
    r"(?<=\S) (?:[^\w\s\x00-\x7f–—−“”‘’×●○★☆☐☒→]+|//|[~.]|_+) (?=\S)": " • ",
    r" _+(?=[^\s_]+(?:\s|$))": " • ",
    r"\{([^{}\n]*)\}": r"(\1)",
    r"(?m)^[QA][:.] (?=\w)|<\?xml.*": "",
    r"(?m)(?<=[\w:] ) *(?:[●★○☆]{3,}|●●?$)(?![ ●★○☆]*[(+\d-])": lambda pips: str(
        len(re.findall("[●★]", pips[0]))
    ),
    r"(?m)^[!/](\w+) (?:add|set|create|new|buy) ": r"\1: ",  # a bot's commands
}


def _by(author: str | None) -> str:
    return f"{BREAK}{author} wrote:" if author else ""


def _attributes(text: str) -> str:
    return re.sub(r' ?(\w+)="([^"]*)"', r"\1: \2 | ", text).removeprefix("name: ")


def _wiki_table(table: str) -> str:
    inside = re.sub(
        r"\n\|\+(.*[^\W\d].*)", r"\n|\1\n|-", re.sub(r"^\{\|.*|\n\|\}$", "", table), count=1
    )
    rows = re.split(r"\n\|-.*", inside)
    cell = r"(?:\n[|!]|\|\||!!)(?: *\w+=[^|\n]*\|(?!\|))?"
    text = "".join(f"[tr]{re.sub(cell, '[td]', row)}[/tr]" for row in rows if row)
    return text + _COUNTED * (table.count("\n") - text.count("\n"))


def _row(inside: str, whole: str) -> str:
    cells = re.split(
        rf"(?i)\[/?(?:t[dh]|cell){_ARGUMENT}(?:\s*\[(?:t[dh]|cell){_ARGUMENT})?", inside
    )
    text = "|".join(cell.strip().replace("\n", BREAK) for cell in cells[1:])
    return f"{_ROW}|{text}" + _COUNTED * whole.count("\n") + _ROW


def rows_in(post: str) -> Iterator[tuple[int, str]]:
    """Each row with its number in the post. It may hold several lines, parted by `BREAK`."""
    if re.search(r'(?m)"\w+" ?: ?[\[{"\d]|^\w+ = \[?"', post):  # JSON or TOML
        post = re.sub(r'["{}\[\]]', "", re.sub(r'\}\]?, *(?=\{|"\w+":)', BREAK, post))
    if re.search(r"(?i)\[x\] \w|[☑☒✅] ?[a-z]", post):  # a list to tick
        post = re.sub(r"(?m)^([-* ]*)(?:\[ ?\]|☐) (\w.*)", rf"\1{STRUCK}\2{STRUCK}", post)
    post, number = re.sub(r"(?im)^([-* ]*)\[[x ]\] ", r"\1", post), 1
    post = unicodedata.normalize("NFKC", post)  # letters that only look bold or wide
    for pattern, replacement in _REWRITES.items():
        post = re.sub(pattern, replacement, post, flags=re.IGNORECASE)
    # Any other tag is known by its being closed. One in angle brackets may be a label.
    for tag in {*re.findall(r"[<\[]/(\w{1,30})[>\]]", post)[:500]}:
        post = re.sub(
            rf"<({tag})( [^<>\n]*)?>", lambda m: f"{BREAK}{m[1]}: {_attributes(m[2] or '')}", post
        )
        post = re.sub(rf"</{tag}>|\[/?{tag}(?:=[^\[\]\n]*)?\]", "", post)
    for physical in post.split("\n"):
        for row in filter(None, physical.split(_ROW)) if physical else [""]:
            yield number, html.unescape(row.replace(_COUNTED, "")).replace("\xa0", " ")
            number += row.count(_COUNTED)
        number += 1


def plain(text: str) -> str:
    return re.sub(f"[{BOLD}{UNBOLD}{BIG}{IN}{OUT}]", "", text).strip()
