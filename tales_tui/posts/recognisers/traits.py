"""The traits that a post buys, each with its category, its choice and its own words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice, pairwise

from tales_tui.core.importer import Claim, letters
from tales_tui.core.text import fold
from tales_tui.core.typed import quoted
from tales_tui.posts.labels import COLUMN
from tales_tui.posts.phrases import Phrase, Word, ends_a_sentence, text_of, words_of
from tales_tui.posts.recognisers.page import Page, take

_TAG = re.compile(
    r"free|temp(?:orary)?|paid|upgrade[sd]?|custom|homebrew|x|\d+|xp|exp|pts?|traits?|"
    + COLUMN.pattern
)


def traits(page: Page) -> Iterator[Claim]:
    """A post may name one in a summary, and again where it describes it."""
    _given_up(page)
    seen: dict[str, tuple[Claim, Word | None]]
    seen = {claim.name: (claim, None) for claim in page.claims if claim.kind == "trait"}
    for span in sorted(page.spans("trait"), key=lambda span: span[0].role != "trait"):
        if span[0].role != "trait" and _describes_one(page, span[0]):
            continue
        if _renames_one(page, span):
            for word in span:
                word.taken = False  # so that the line is kept in the notes
            continue
        word, claim = span[0], _trait(page, span)
        first, where = seen.setdefault(claim.name, (claim, word))
        twice = where and word.role == "trait" and page.one_list(word, where)
        if first is claim or twice or (first.value and claim.value not in ("", first.value)):
            name = page.game.traits.get(text_of(span)) or quoted(text_of(span))
            name += f" ({claim.value})" if claim.value else ""
            yes, no = f"{name} is bought as a trait?", f"{name} is only mentioned, and not bought?"
            yield from [page.weighed(claim, span, ["trait"], yes, no)] * times(word)
        else:
            first.tags += claim.tags
            first.value, first.text = first.value or claim.value, first.text or claim.text


def _describes_one(page: Page, word: Word) -> bool:
    """As in Dragon's Breath (acid), which does not buy Acid."""
    last = next(page.before(word), word)
    return last.role == "trait" and word.before.strip() in ("(", "[")


def _renames_one(page: Page, span: list[Word]) -> bool:
    """As in Cinder Fist (Blaze), which buys Blaze alone."""
    own = (w for w in page.following(span[-1], 1) if w.role == w.known == "trait")
    named = any(w.before.strip() == "(" and not page.phrase[w].words[1:] for w in own)
    return named and not page.game.traits.guess(text_of(span))


def _given_up(page: Page) -> None:
    """One of our exports, and under it 'EDIT: swapped Grit for Rage'."""
    lines = {w.name: w.line for w in page.words if "giving_up" in w.tone and w.role != "trait"}
    for n, claim in enumerate(page.claims):
        if claim.kind == "trait" and (line := lines.get(claim.name)):
            doubt = f"{claim.name} is given up?"
            page.claims[n] = Claim("mention", line.source, claim.name, doubt=doubt, otherwise=claim)


def _trait(page: Page, span: list[Word]) -> Claim:
    word, about, known = span[0], page.about(span), page.game.traits.get(text_of(span))
    claim = Claim("trait", word.line.source, known or text_of(span))
    ahead = [page.phrase[other] for other in islice(page.before(word), 6)]
    for phrase in filter(is_tags, (*about, *ahead)):
        take(phrase.words)
        claim.tags += [w.name if w.known == "category" else fold(w.text) for w in phrase.words]
    claim.tags.append(page.heading[word].key)
    if any(fold(phrase.text).startswith("upgrade") for phrase in about if not is_tags(phrase)):
        claim.tags.append("upgraded")
    if not (known or page.game.categories.keys() & {*claim.tags}):
        claim.tags += _category(page, word)
    # A name with a category beside it is more likely the player's own.
    likeness = 0.8 if page.game.categories.keys() & {*claim.tags} else 0.65
    guess = "" if known else page.game.traits.guess(claim.name, likeness)
    claim.value = choice(page, guess or claim.name, span[-1], about)
    claim.text = own_words(rest := words_of(about))
    if fold(claim.text).strip(".") == fold(page.game.summaries.get(claim.name, "")).strip("."):
        take(rest)
    if guess:
        return replace(claim, name=guess, doubt=f"{quoted(claim.name)}: {guess}?", otherwise=claim)
    return claim


def _category(page: Page, word: Word) -> list[str]:
    """'Her Gift is Bear Hug', or 'Bear Hug is her Gift', by how the line begins."""

    def names_one(other: Word) -> bool:
        return other.known == "category" and len(other.text) > 3 and not other.role

    before = [*islice(page.before(word), 60)]
    after = page.following(word, 12)
    first = next((w for w in reversed(before) if w.role == "trait" or names_one(w)), word)
    return [other.name for other in (before if names_one(first) else after) if names_one(other)][:1]


def is_tags(phrase: Phrase) -> bool:
    return all(
        w.known in ("category", "theme") or _TAG.fullmatch(fold(w.text)) for w in phrase.words
    )


def times(word: Word) -> int:
    count = re.match(r"(?: ?\([^()]*\))?[ (]*[x×] ?([2-9])\b", word.line.text[word.end :])
    return int(count[1]) if count else 1


def choice(page: Page, name: str, last: Word, about: list[Phrase]) -> str:
    """'Expert (locks)', 'Expert: locks' or 'Expert in locks'."""
    own = about[:3] if name in page.game.with_choice else []
    for label, phrase in pairwise(own):
        if fold(label.text) == "choice":
            take(phrase.words)
            return phrase.text
    for phrase in own:
        first, details = phrase.words[0], all(word.role or word.detail for word in phrase.words)
        if first.line is not last.line or "|" in first.before or ends_a_sentence(first.before):
            break
        theme = first.known == "theme" and letters(first.text) != page.game.theme_of.get(name)
        if details or (is_tags(phrase) and not theme):
            continue
        linked = re.fullmatch(r"(?:in|on|at|of) ((?:(?! and ).)+).*", phrase.text)
        set_off = re.fullmatch(r" ?[:\-–—] ?", first.before) and len(phrase.words) < 4
        if re.search(r"[(\[]", first.before) or set_off or (linked and len(phrase.words) < 6):
            take(phrase.words)
            return linked[1] if linked else phrase.text
        break
    return ""


def own_words(words: list[Word]) -> str:
    """From the first word that nothing accounts for to the last, on each line."""
    texts = []
    for line, own in groupby((word for word in words if not word.taken), lambda word: word.line):
        rest = [*own]
        texts.append(
            closed(text_of(rest) + re.findall(r"^[.!?\"”']*", line.text[rest[-1].end :])[0])
        )
    return "\n".join(texts)


def closed(text: str) -> str:
    return text + ")" * (text.count("(") - text.count(")")) + '"' * (text.count('"') % 2)
