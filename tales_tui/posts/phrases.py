"""A line as phrases and words, with all that is known of them before they are weighed."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import chain

from tales_tui.core.importer import Claim, letters
from tales_tui.core.text import fold
from tales_tui.posts.labels import Labels
from tales_tui.posts.lines import Line

_WORD = re.compile(r"[^\W\d_]+(?:['’`][^\W\d_]+)?|\d+(?:d\d+)?|&")
_LISTS = tomllib.loads(files(__package__).joinpath("cues.toml").read_text(encoding="utf-8"))
_CUES = {word: kind for kind, words in reversed(_LISTS.items()) for word in words.split()}
_SPELLINGS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
SPELT = {word: n for n, word in enumerate(_SPELLINGS.split())}
_NUMBERS = {str(n): n for n in range(10)} | {word: n for word, n in SPELT.items() if n <= 5}
_NUMBERS |= {"nought": 0, "nothing": 0, "nil": 0, "point": 1, "ones": 1, "twos": 2}
_WITHIN_A_PHRASE = re.compile(r"[ _'’\"“”+−-]?[\"“+−-]?|[\"”'’] |/")


@dataclass(eq=False)
class Word:
    """A known name is one word, however many it has."""

    line: Line
    start: int
    end: int
    before: str = ""
    """The punctuation since the word before."""
    known: str = ""
    """"trait", "item trait", "stat", "category", "theme", or a key of the game's."""
    name: str = ""
    """As the game spells it."""
    cue: str = ""
    """The list of `cues.toml` that has it."""
    tone: frozenset[str] = frozenset()
    """The cues of its sentence."""
    detail: Claim | None = None
    """What it would say of an item."""
    number: int | None = None
    """If it is small enough to be a score."""
    role: str = ""
    odds: dict[str, float] = field(default_factory=dict)
    """How likely each role is."""
    joins: bool = False
    """It goes on from the word before, as part of one name."""
    taken: bool = False
    """A claim accounts for it."""

    @property
    def text(self) -> str:
        return self.line.text[self.start : self.end]


@dataclass(eq=False)
class Phrase:
    """The words between two marks of punctuation."""

    words: list[Word]
    after: str = ""
    bracketed: bool = False
    label: str = ""
    """Its key among the labels, after a "~" if only some of its words are one."""

    @property
    def key(self) -> str:
        return self.label.strip("~")

    @property
    def text(self) -> str:
        return text_of(self.words)


Post = dict[Line, list[Phrase]]


def words_of(phrases: Iterable[Phrase]) -> list[Word]:
    return [word for phrase in phrases for word in phrase.words]


def words_in(post: Post) -> list[Word]:
    return words_of(chain.from_iterable(post.values()))


def ends_a_sentence(punctuation: str) -> bool:
    return bool(re.search(r"(?<!\.)[.!?](?!\.)\W*\s", punctuation))


def text_of(words: list[Word]) -> str:
    return words[0].line.text[words[0].start : words[-1].end]


def phrases_in(lines: list[Line], labels: Labels) -> Post:
    words = {line: [*_words(line, labels)] for line in lines}
    plain = [word for line in lines for word in words[line] if not word.name]
    short = {labels.stat(word.text, True) for word in plain if word.text.lower() not in ("a", "i")}
    for word in plain:
        text = word.line.text
        before, after = text[max(word.start - 4, 0) : word.start], text[word.end : word.end + 9]
        initial = word.text.isupper() and re.match(r"[ :=]?[+−-]?\d", after)
        stat = labels.stat(word.text, bool(initial) or short >= {*labels.game.stats})
        if not stat and (
            re.match(r"(?:['’]s| is| of)?\W*(?:\d|$)", after) or re.search(r"\d", before)
        ):
            stat = labels.stats.guess(word.text.removesuffix("'s"), 0.7 if word.text[5:] else 0.8)
        if stat:
            word.known, word.name = "stat", stat
    return {line: _phrases(line, words[line], labels) for line in lines if words[line]}


def _phrases(line: Line, words: list[Word], labels: Labels) -> list[Phrase]:
    phrases, sentences, depth = list[Phrase](), [list[Word]()], 0
    for word in words:
        sentences += [[]] if ends_a_sentence(word.before) else []
        sentences[-1].append(word)
        depth = max(
            depth + sum(map(word.before.count, "([")) - sum(map(word.before.count, ")]")), 0
        )
        if not (phrases and _WITHIN_A_PHRASE.fullmatch(word.before)):
            phrases.append(Phrase([], bracketed=depth > 0))
        phrases[-1].words.append(word)
    for sentence in sentences:
        tone = frozenset(word.cue for word in sentence)
        for word in sentence:
            word.tone = tone
    for phrase, following in zip(phrases, [*phrases[1:], None], strict=False):
        phrase.after = following.words[0].before if following else line.text[words[-1].end :]
        alone = phrase is phrases[0] and not phrases[2:] and len(phrase.words) < 5
        loosely = bool(alone or re.match(r"\s*[:=?]", phrase.after))
        if phrase.words[0].known != "trait" or phrase.words[1:]:
            exact = labels.key(phrase.text)
            phrase.label = exact or (loosely and f"~{labels.key(phrase.text, True)}") or ""
            phrase.label = phrase.label.removesuffix("~")
    return phrases


def _words(line: Line, labels: Labels) -> Iterator[Word]:
    game, text, end = labels.game, line.text, 0
    names = {**game.values, "item trait": game.item_traits, "trait": game.traits}
    known = {a: (kind, name, b) for kind in names for name, a, b in names[kind].within(text)}
    details: dict[int, Claim] = {}
    for match in labels.details.finditer(text.replace("−", "-")):
        value = fold([*filter(None, match.groups())][-1])
        said = Claim(match.lastgroup or "", line.source, value=str(_NUMBERS.get(value, value)))
        details |= dict.fromkeys(range(*match.span()), said)
    for match in _WORD.finditer(text):
        if (start := match.start()) >= end:
            category = labels.tag(match[0]) if match[0][1:] or match[0].isupper() else ""
            theme = "theme" * (letters(match[0]) in game.themes)
            detail = details.get(start)
            other = detail.kind if detail else "category" if category else theme
            kind, name, stop = known.get(start, (other, category, match.end()))
            word = Word(line, start, stop, text[end:start], kind, name, detail=detail)
            word.number = _NUMBERS.get(re.sub(r"^0(?=\d)", "", plain := fold(word.text)))
            word.cue = _CUES.get(plain) or _CUES.get(plain.removesuffix("s"), "")
            if not kind and word.number is None and game.item_traits.guess(word.text):
                word.known = "near an item trait"
            elif not kind and plain[4:] and game.traits.guess(plain, 0.8):
                word.known = "near a trait"
            yield word
            end = stop
