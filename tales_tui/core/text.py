"""Users' text made safe to show and easy to compare, and small helpers for wording."""

import re
import unicodedata
from collections.abc import Iterable

# Control characters become visible pictures, so none can ever reach a terminal as a command.
_CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
_LINE_BREAKS = "\r\n?|[\u2028\u2029]"
# Unicode's default ignorable code points, the annotation marks and the empty Braille cell.
_INVISIBLE = (
    "[\\s\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]+"
)
TURNS = "[\u202a-\u202e\u2066-\u2069]"
_PLAIN_PUNCTUATION = str.maketrans("‘’‚‛´`“”„‐‑‒–—−", "''''''\"\"\"------")


def _picture(match: re.Match[str]) -> str:
    code = ord(match.group())
    return chr(0x2400 + code) if code < 0x20 else "\ufffd"


def printable(text: str) -> str:
    """The text with plain line breaks and no control characters but newline and tab."""
    if text.replace("\n", "").isprintable():  # nearly all is, and the patterns are slow to compile
        return text
    return re.sub(_CONTROLS, _picture, re.sub(_LINE_BREAKS, "\n", text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def unturned(text: str) -> str:
    """Without the controls that make what follows run backwards. Arabic and Hebrew need none."""
    return text if text.isascii() else re.sub(TURNS, "", text)


def invisible(text: str) -> bool:
    """Whether nothing of the text shows, though it is more than plain spaces."""
    return not text.isascii() and re.fullmatch(_INVISIBLE, text) is not None


def fold(text: str) -> str:
    """A key under which names compare equal whatever their case, spacing, quotes or ligatures."""
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN_PUNCTUATION))
    return " ".join(text.casefold().split())


def split_choice(text: str) -> tuple[str, str]:
    """'Melee (Light)' as ('Melee', 'Light')."""
    name, bracket, rest = text.strip().partition("(")
    if bracket and name.strip() and rest.endswith(")"):
        return name.strip(), rest[:-1].strip()
    return text.strip(), ""


def signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is probably a misspelling of."""
    from rapidfuzz import fuzz, process  # only mistakes pay for this import

    match = process.extractOne(word, list(known), scorer=fuzz.ratio, processor=fold)
    return match[0] if match and match[1] >= 70 else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    match = closest(word, known)
    return f" Did you mean {match}?" if match else ""
