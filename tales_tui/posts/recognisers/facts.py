"""Who a character is: the name, any species and Calling, and the other labelled facts."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile

from tales_tui.core.importer import Claim
from tales_tui.posts.labels import NOTHING
from tales_tui.posts.phrases import Phrase, Word, ends_a_sentence, text_of
from tales_tui.posts.recognisers.page import Page, take


def name(page: Page) -> Iterator[Claim]:
    spans = [] if page.given("name") else [*page.spans("name")]
    for span in sorted(spans, key=lambda span: -max(word.odds["name"] for word in span))[:1]:
        ahead = (page.phrase[word] for word in islice(page.before(span[0]), 3))
        label = next((each for each in ahead if each.key == "name"), None)
        if label and span[0] not in label.words:
            span = max(span, [*takewhile(partial(_in_a_name, page), _value(page, label))], key=len)
            said = _whole(span)
        else:
            proper = [n for n, word in enumerate(span) if not word.text.islower()] or [0, len(span)]
            span = page.widened(span[proper[0] : proper[-1] + 1], _is_proper)
            said = re.sub(r"(?<=\w)['’]s(?: [a-z].*)?$", "", _whole(span))
            page.report.assume(f"Took “{said}” as the name.")
        take(span)
        yield Claim("name", span[0].line.source, value=said[:120])


def _is_proper(word: Word) -> bool:
    return word.text[0].isupper() and word.odds["name"] > 0.02 and not word.cue


def _in_a_name(page: Page, word: Word) -> bool:
    phrase, first = page.phrase[word], page.phrase[word].words[0]
    apart = phrase.bracketed or ends_a_sentence(first.before) or not first.text[0].isupper()
    other = word.role or page.labels.key(word.text) or ":" in phrase.after
    return word.role == "name" or not (other or (apart and first.role != "name"))


def origins(page: Page) -> Iterator[Claim]:
    """A species or a Calling, with any numbers in brackets after it."""
    for kind in page.game.values:
        spans = [span for span in page.spans(kind) if span[0].role == kind]
        for span in sorted(spans, key=lambda span: -span[0].odds[kind])[:1]:
            text, rest = text_of(span), span[0].line.text[span[-1].end :]
            numbers = re.match(r"(?: ?[(\[:]| [-–—] )[^()\[\]|]*\d[^()\[\]|]*\)?", rest)
            known = page.game.values[kind].get(text) or text[0].upper() + text[1:]
            yield Claim(kind, span[0].line.source, value=known + (numbers[0] if numbers else ""))


def facts(page: Page) -> Iterator[Claim]:
    """A label with words after it."""
    for phrase in dict.fromkeys(page.phrase.values()):
        key, first = phrase.label, phrase.words[0]
        if key not in page.labels.facts or first.taken or key == "name" or page.given(key):
            continue
        words = _value(page, phrase) if phrase.after.strip(" .,;") or "  " in phrase.after else []
        if words and len(text := _whole(words)) <= 500:
            take(words)
            if not NOTHING.fullmatch(text):
                yield Claim(key, first.line.source, value=text)
    for line in [] if page.given("player") else page.post:
        if by := re.search(r"(?i:\bplayed by) ([^\s,)]+(?: [A-Z]\w+)?)", line.text):
            take([word for word in page.words_on(line) if by.start() <= word.start < by.end()])
            yield Claim("player", line.source, value=by[1])
            return


def _value(page: Page, label: Phrase) -> list[Word]:
    """The words after it, up to the next label."""
    found: list[Word] = []
    for word in page.after(label.words[-1]):
        phrase = page.phrase[word]
        parted = re.search(r"[|•·;]|  | / ", word.before) or word.role == "stat"
        named = ":" in word.line.text[word.end : word.end + 2] and page.labels.key(word.text)
        labelled = phrase.label and phrase.words[0] is word and ":" in phrase.after
        if word.line is not label.words[0].line or named or labelled or (found and parted):
            break
        found.append(word)
    return found


def _whole(words: list[Word]) -> str:
    """With the punctuation that clings to its ends."""
    before = re.findall(r"[^\s:=|\-–—]*$", words[0].before)[0]
    after = re.findall(r"^[^\s,;|:]*", words[0].line.text[words[-1].end :])[0]
    whole = before + text_of(words) + ("" if re.search(r"\w", after) else after)
    whole = re.sub(r'^["“\[]([^"\[\]]+)["”\]]\W*$', r"\1", whole)
    return whole if len(words) > 5 else re.sub(r"(?<=\w{3})[.!]+$", "", whole)
