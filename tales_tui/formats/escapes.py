"""Users' text kept as text where it is pasted: it opens no markup and notifies nobody."""

import re
from collections.abc import Callable, Iterator

from tales_tui.core.text import unturned

GUARD = "\u200b"
"""An invisible space. It breaks up a mention or a BBCode tag, for which there is no escape."""

_ADDRESS = r"(?i)(?<![a-z0-9])(?:https?://|www\.)(?:[^\s<>\"|\\`\[\]]|\[\w*\])+"
# An e-mail address is no mention, but Discord finds its own two even inside a word.
_MENTION = r"(?<![A-Za-z0-9])(?:@(?=[^\s\u200b])|[uU]/(?=[A-Za-z0-9_-]))|@(?=everyone|here)"

_MARKDOWN = r"[\\`*_\[\]<>|#~^]|&(?=#?\w+;)|\$(?=\$|\S(?:[^$]*[^\s$])?\$(?!\w))"
_DISCORD = r"[\\`*_\[\]<>|#~]|(?<!\d):(?=[\w+-]{1,60}:)"
# What would start a list or underline a heading, at the start of a line.
_BLOCK_START = r"^(\d+(?=[.)](?:\s|$))|(?=[+-](?:\s|$)|[-=:][-=:\s]*$))"
LONGEST_DISCORD_ADDRESS = 1500
_LONGEST_LINK = 4000

# Of phpBB, SMF, XenForo, vBulletin, MyBB, Invision and ProBoards, and what game forums add.
_TAGS = (
    "a|abbr|acronym|align|anchor|attach|attachment|b|background|bdo|bgcolor|big|black|blockquote|"
    "blue|br|center|centre|code|color|colour|dd|del|dice|div|dl|dohtml|dt|em|email|embed|fieldset|"
    "flash|float|floatleft|floatright|font|ftp|gallery|glow|green|h[1-6]?|heading|hide|highlight|"
    "hr|html|i|icode|iframe|image|img|indent|ins|ispoiler|iurl|justify|left|li|line|link|list|ltr|"
    "mark|marquee|me|media|member|mention|move|nobbc|noparse|note|ol|ooc|p|php|plain|post|pre|"
    "private|quote|red|right|roll[0-9v]?|rtl|s|sblock|shadow|size|small|span|spoil|spoiler|strike|"
    "strong|style|sub|sup|tab|table|tbody|td|th|thead|thread|time|topic|tr|tt|u|ul|url|user|video|"
    "white|youtube"
)
_TAG = (
    rf"(?i)\[(?= ?(?:(?:{_TAGS})(?:[\s\]=:/]|$)"
    r"|/ ?[a-z*\]]"  # the end of any tag
    r"|[a-z]\w{0,30}(?: \w{1,30})? ?="  # any tag with a setting
    r"|[*@+x#o0]\]|\*=))"  # an entry of a list, as SMF knows them
)


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Each stretch of the text, and whether it is a web address."""
    done = 0
    for match in re.finditer(_ADDRESS, text):
        address = match[0].rstrip(".,:;!?'*…’”")
        spare = address.count(")") - address.count("(")
        while spare > 0 and address.endswith(")"):  # the bracket that it stands in
            address, spare = address[:-1].rstrip(".,:;!?'*…’”"), spare - 1
        if re.match(r"(?i)(?:https?://|www\.)\w", address):
            yield from ((text[done : match.start()], False), (address, True))
            done = match.start() + len(address)
    yield text[done:], False


def _each(text: str, words: Callable[[str], str], address: Callable[[str], str] = str) -> str:
    pieces = _pieces(unturned(text))
    return "".join(address(piece) if linked else words(piece) for piece, linked in pieces)


def _in_ascii(address: str) -> str:
    from urllib.parse import quote

    return re.sub(r"[^\x00-\x7f]+", lambda letters: quote(letters[0]), address)


def links(text: str) -> dict[str, str]:
    """Where each word leads that is a web address, perhaps in brackets or before a full stop."""
    found = {}
    for word in re.findall(r"(?i)(?<!\S)[(\[<\"'“‘]*(?:https?://|www\.)\S+", unturned(text)):
        address = next((piece for piece, linked in _pieces(word) if linked), "")
        target = _in_ascii(re.sub(r"(?i)^(?=www\.)", "http://", address))
        if 0 < len(target) <= _LONGEST_LINK:
            found[word] = target
    return found


def _quiet(words: str, guard: str = GUARD) -> str:
    return re.sub(_MENTION, rf"\g<0>{guard}", words)


def plain(text: str, guard: str = GUARD) -> str:
    return _each(text, lambda words: _quiet(words, guard))


def in_ascii(text: str) -> str:
    """Other letters are spelled out, except in an address, which would then lead elsewhere."""
    from anyascii import anyascii

    return plain(_each(text, anyascii, _in_ascii) or "?", guard=" ") if text else ""


def bbcode(text: str) -> str:
    """SMF prints the guard as U+FFFD, so a bracket that could be no tag goes without."""
    text = re.sub(_TAG, "[" + GUARD, plain(text))
    closed = {name.lower() for name in re.findall(rf"\[{GUARD}/(\w+)\]", text)}
    return re.sub(
        r"\[(\w+)\]", lambda tag: f"[{GUARD}{tag[1]}]" if tag[1].lower() in closed else tag[0], text
    )


def _backslashed(special: str, words: str) -> str:
    return re.sub(special, r"\\\g<0>", _quiet(words))


def _markdown_link(address: str) -> str:
    """A backslash in a bare address would become part of the link."""
    if not address.lower().startswith("www."):
        return f"<{address}>"
    shown = re.sub(_MARKDOWN, r"\\\g<0>", address)
    return address if shown == address else f"[{shown}](<http://{address}>)"


def markdown(line: str) -> str:
    escaped = _each(line.strip(), lambda words: _backslashed(_MARKDOWN, words), _markdown_link)
    return re.sub(_BLOCK_START, r"\1\\", escaped)


def _discord_link(address: str) -> str:
    # Discord links no address that starts with www.
    if address.lower().startswith("www.") or discord_length(address) > LONGEST_DISCORD_ADDRESS:
        return _backslashed(_DISCORD, address)
    same = address.replace("@everyone", "@%65veryone").replace("@here", "@%68ere")
    return f"<{same}>" if len(same) < len(address) + 100 else _backslashed(_DISCORD, address)


def discord(line: str) -> str:
    escaped = _each(line.strip(), lambda words: _backslashed(_DISCORD, words), _discord_link)
    return re.sub(_BLOCK_START, r"\1\\", escaped)


def discord_length(text: str) -> int:
    """In UTF-16, as a browser counts, so most emoji are two. It is never less than the letters."""
    return len(text.encode("utf-16-le", "replace")) // 2


def unguarded(post: str) -> str:
    """With its mentions whole again. SMF has turned the guards into U+FFFD."""
    return re.sub("(?:(?<=@)|(?<=[uU]/))[\u200b\ufffd]", "", post)
