"""The figures that a post states: 'XP: 7/10', '3 Treasure left' or 'HP 12'."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from tales_tui.core.importer import Claim
from tales_tui.core.text import fold
from tales_tui.posts.phrases import SPELT, Word, ends_a_sentence, text_of
from tales_tui.posts.recognisers.page import Page, take

_MORE = ("more", "extra", "bonus")


def totals(page: Page) -> Iterator[Claim]:
    for word, phrase in page.phrase.items():
        labelled = phrase.label in page.game.totals
        if (
            key := phrase.label if labelled else page.labels.key(word.text)
        ) not in page.game.totals:
            continue
        # Beside an entry, "XP: 1" is its own price.
        entry = any(w.role not in ("", "name", "total") for w in islice(page.before(word), 40))
        weighed = key in page.game.weighed_totals
        plain = not weighed or (labelled and ":" in phrase.after and not entry)
        if word.role == "total" or (plain and not word.taken):
            words = _figure(page, word)
            text = text_of(words) + re.findall(r"^[\W_x]*", word.line.text[words[-1].end :])[0]
            sign = re.findall(r"[+−-]?$", words[0].before)[0]
            if re.search(r"\d|\[.\]", text) and (weighed or len(words) < 7):
                take(words)
                yield Claim(key, word.line.source, value=sign + text)


def amounts_in_passing(page: Page) -> Iterator[Claim]:
    """'How much XP? 13', 'twelve Treasure' or '+2 XP'. The game asks if it is more than is had."""
    for word in page.words:
        unit, story = page.labels.key(word.text), page.heading[word].label == "background"
        if unit not in page.game.weighed_totals or story or word.known == "trait":
            continue
        before = [*islice(page.before(word), 2)]
        after = page.following(word, 4)
        priced = any(other.role not in ("", "total") for other in islice(page.before(word), 6))
        for other in (*before, *after):
            amount = other.text if other.text.isdecimal() else SPELT.get(fold(other.text))
            more = other.before.endswith("+") or any(w.text in _MORE for w in before[:1])
            if amount and other in before and more and not priced:
                yield Claim("passing", word.line.source, unit, f"+{amount}")
            elif amount and not ((other.taken and word.taken) or other.before.endswith("#")):
                yield Claim("passing", word.line.source, unit, str(amount))


def _figure(page: Page, word: Word) -> list[Word]:
    """The words round a unit that give its amounts."""

    def belongs(other: Word) -> bool:
        ends = page.labels.key(other.text) in page.game.totals or other.text in ("and", "but")
        return not (ends or other.role or other.taken)

    phrase, after = page.phrase[word], list[Word]()
    ahead = islice(page.before(word), 6)
    before = [*takewhile(lambda other: belongs(other) and page.phrase[other] is phrase, ahead)]
    for other in takewhile(belongs, page.following(word, 13)):
        own = page.phrase[other]
        numbers = any(w.text.isdigit() for w in own.words[:5]) or ":" in own.after
        terse = (numbers or (own.bracketed and not own.words[1:])) and not own.words[5:]
        if ends_a_sentence(other.before) or not (own is phrase or (terse and not own.label)):
            break
        after.append(other)
    counted = any(w.text.isdigit() for w in before)
    while counted and after and after[-1].text.isdigit() and not page.phrase[after[-1]].after:
        after.pop()  # "3 Gems 2 Shards"
    return [*reversed(before), word, *after]
