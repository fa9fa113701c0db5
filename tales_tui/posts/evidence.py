"""The signs that bear on what a word is. None of them decides anything alone.

After a change to any sign, run `make weights`.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from tales_tui.core.text import fold
from tales_tui.posts.labels import Labels
from tales_tui.posts.lines import Line
from tales_tui.posts.phrases import Phrase, Post, Word, words_of
from tales_tui.posts.scores import Score


def evidence(post: Post, scores: list[Score], labels: Labels) -> dict[Word, list[str]]:
    found: dict[Word, list[str]] = {}
    section, opener, lines = "", Line(), [Line(), *post, Line()]
    for n, (above, line, below) in enumerate(zip(lines, lines[1:], lines[2:], strict=False)):
        about = [f"line {_size(n)}", *_line(post, above, line, below)]
        for p, phrase in enumerate(post[line]):
            if phrase.label and not phrase.bracketed and (not p or ":" in phrase.after):
                section, opener = phrase.key, line
            around = [f"phrase {min(p, 3)}", *_phrase(phrase, labels)]
            around += [f"section {section}", f"section {_beside(line, opener)}"]
            for word in phrase.words:
                found[word] = [*about, *around, *_word(word, phrase, post[line])]
    for word, sign in (*_echoes([*found]), *_numbers([*found], scores)):
        found[word].append(sign)
    return found


def _line(post: Post, above: Line, line: Line, below: Line) -> Iterator[str]:
    words = words_of(post[line])
    yield from (f"bullet {_mark(line.bullet)}", f"style {line.style}", f"after {line.after}")
    yield from (f"above {_beside(line, above)}", f"below {_beside(below, line)} {below.after}")
    yield from (f"line of {_size(len(words))}", f"line starts {_look(post[line][0])}")
    yield from (f"line ends {_mark(post[line][-1].after)[-1:]}", f"bulleted {bool(line.bullet)}")
    yield from {f"line has {word.known}" for word in words}


def _phrase(phrase: Phrase, labels: Labels) -> Iterator[str]:
    yield from (f"looks {_look(phrase)}", f"phrase of {_size(len(phrase.words))}")
    yield from (f"in brackets {phrase.bracketed}", f"label {phrase.key}")
    yield f"phrase ends {_mark(phrase.after)}"
    yield from {f"phrase has {word.cue}" for word in phrase.words}
    yield from (f"sentence has {cue}" for cue in phrase.words[0].tone)
    if len(phrase.words) < 6 and not all(word.known for word in phrase.words):
        for likeness in (0.72, 0.85):
            yield f"near a trait {bool(labels.game.traits.guess(phrase.text, likeness))} {likeness}"


def _word(word: Word, phrase: Phrase, line: list[Phrase]) -> Iterator[str]:
    text, first, last = fold(word.text), word is phrase.words[0], word is phrase.words[-1]
    text = "brawn" if word.known == "stat" and text == word.name else text  # one is like another
    yield from (f"word {re.sub('[0-9]+', '9', text)}", f"word ends {text[-3:]}")
    yield from (f"known {word.known}", f"cue {word.cue}", f"case {_case(word.text)} {' ' in text}")
    yield from (f"edge {first} {last}", f"length {_size(len(text))}", f"ends {text[-1]}")
    yield from (f"mark {_mark(word.before)}", f"detail {word.detail and word.detail.kind}")
    yield f"line edge {first and phrase is line[0]} {last and phrase is line[-1]}"


def _echoes(words: list[Word]) -> Iterator[tuple[Word, str]]:
    """What the rest of the post does with the same word: 'EDIT: dropped Rage'."""
    keys = [word.name or fold(word.text) for word in words]
    counts, left, seen = Counter(keys), Counter(keys), set[str]()
    cases = Counter(_case(word.text) for word in words if word.known == "trait")
    last = dict(zip(keys, words, strict=True))
    for word, key in zip(words, keys, strict=True):
        left[key] -= 1
        yield word, f"echo {key in seen} {left[key] > 0} {bool(word.name)}"
        yield word, f"times {_size(counts[key])} {_case(word.text)}"
        if word.known == "trait":
            yield word, f"written as most {2 * cases[_case(word.text)] >= cases.total()}"
        if left[key] and (word.known == "trait" or word.cue == "thing"):
            yield from ((word, f"echoed with {cue}") for cue in last[key].tone)
        seen.add(key)


def _numbers(words: list[Word], scores: list[Score]) -> Iterator[tuple[Word, str]]:
    """A post tends to write all its stats in one way."""
    yield from dict.fromkeys((score.number, f"may be {score.way}") for score in scores)
    pairs = [(a, b) for a, b in pairwise(words) if a.line is b.line]
    habits = Counter(
        b.before.strip("+") for a, b in pairs if a.known == "stat" and b.number is not None
    )
    ahead = sum(a.number is not None and b.known == "stat" for a, b in pairs) - habits.total()
    for word in words:
        if word.number is not None:
            yield word, f"number {word.number}"
            yield word, f"signed {re.sub('[^ +−–-]', '.', word.before[-2:])}"
            yield word, f"as with {min(habits[word.before.strip('+')], 4)} stats"
            yield word, f"numbers lead {max(min(ahead, 2), -2)}"


def _size(count: int) -> int:
    return count if count < 4 else count.bit_length() + 1


@lru_cache(maxsize=1024)
def _mark(punctuation: str) -> str:
    text = re.sub(r"[^\x00-\x7f→“”]", "•", re.sub("[–—−]", "-", punctuation))
    text = re.sub(r"(\S)\1+", r"\1\1", text).replace("[", "(").replace("]", ")")
    spaced = "_" * (text == " - " or "  " in text)
    return "".join(text.split())[:3] + spaced or text[:1]


def _case(text: str) -> str:
    return (
        "9" if text[0].isdigit() else "a" if text[0].islower() else "AA" if text.isupper() else "A"
    )


def _look(phrase: Phrase) -> str:
    known = {word.known for word in phrase.words}
    if phrase.label or (len(known) == 1 and "" not in known):
        return f"label {phrase.label}" if phrase.label else known.pop()
    has = next((kind for kind in ("stat", "item trait", "trait") if kind in known), "")
    thing = "thing" * any(word.cue == "thing" for word in phrase.words[-2:])
    return f"{has or thing} {_case(phrase.text)} {len(phrase.words) > 4}"


def _beside(line: Line, other: Line) -> str:
    under = "under" if line.is_under(other) else "over" if other.is_under(line) else "level"
    return "same" if line is other else "like" if line.look == other.look else under
