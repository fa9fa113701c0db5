"""The items that a post lists, with their item traits and what else is said of them."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import dropwhile, islice, pairwise, takewhile

from tales_tui.core.importer import Claim, letters
from tales_tui.core.text import fold
from tales_tui.core.typed import quoted
from tales_tui.posts.labels import COLUMN, NOTHING
from tales_tui.posts.lines import Line
from tales_tui.posts.phrases import Phrase, Word, ends_a_sentence, text_of, words_of
from tales_tui.posts.recognisers.page import LINKS, UNLIKELY, Page, take
from tales_tui.posts.recognisers.traits import choice, closed, is_tags, own_words, times

_AMOUNT = re.compile(r"(?i)[\d\W]*(?:ft|feet|m|lbs?|kg)?")
_HOPELESS = 0.0005
_ITEMS, _TRAITS = ("item", "item again"), ("item trait", "item trait ahead")


def items(page: Page) -> Iterator[Claim]:
    _rest_of_lists(page)
    for last, word in pairwise(page.words):  # in "Sword (Light Melee)", Light is no item
        set_off = last.role == "item" and last.line is word.line and word.before.strip(" ,")
        word.role = "" if set_off and word.detail and word.role == "item" else word.role
    spans = [span for span in page.spans(*_ITEMS) if not _AMOUNT.fullmatch(text_of(span))]
    own = {span[0]: Claim("item", span[0].line.source, _name(page, span)) for span in spans}
    # One that is in doubt gets the traits on its line, if no other there can.
    bare = {w.line for w in page.words if w.role in _TRAITS} - {w.line for w in own if w.role}
    _give_traits(page, {w: item for w, item in own.items() if w.role in _ITEMS or w.line in bare})
    named: dict[str, Word] = {}
    for span in sorted(spans, key=lambda span: span[0].role != "item"):
        word, claim = span[0], own[span[0]]
        _describe(page, claim, span)
        # "The sword" may be the "Long sword" of another line.
        meant = (named[name] for name in islice(named, 100) if letters(span[-1].text) in name)
        first = named.get(letters(claim.name)) or (word.role != "item" and next(meant, None))
        if first and (word.role != "item" or not page.one_list(first, word)):
            had = {(part.kind, part.name) for part in own[first].parts}
            own[first].parts += [p for p in own.pop(word).parts if (p.kind, p.name) not in had]
        else:
            named.setdefault(letters(claim.name), word)
    for span in spans:
        if span[0] in own and (span[0].role in _ITEMS or not span[0].taken):
            name = quoted(own[span[0]].name)
            yes, no = f"{name} is an item?", f"{name} is only mentioned, and not an item?"
            yield page.weighed(own[span[0]], span, _ITEMS, yes, no)


def _rest_of_lists(page: Page) -> None:
    """A short line that is set out like the item above it may be one, however odd."""

    def has_one(line: Line) -> bool:
        return any(word.role == "item" for word in page.post[line][0].words)

    lines = [*page.post]
    for above, line, below in zip(lines, lines[1:], [*lines[2:], Line()], strict=False):
        first = page.post[line][0]
        odds, labelled = max(w.odds["item"] for w in first.words), first.label or ":" in first.after
        if line.look != above.look or line.after or not has_one(above) or odds < _HOPELESS:
            continue
        other = (labelled and not line.bullet) or first.words[6:] or NOTHING.fullmatch(first.text)
        if not (other or any(word.role for word in page.words_on(line))):
            likely = bool(line.bullet) and odds > UNLIKELY
            between = below.look == line.look and below.text and has_one(below)
            for word in first.words:
                word.role, word.joins = "item" * likely, word is not first.words[0]
                word.odds["item"] = 1 if likely and between else 0.5


def _name(page: Page, span: list[Word]) -> str:
    """In a list, with any amount that leads up to it: '50 ft of rope'."""
    role, span = span[0].role, page.widened(span, _goes_with_it)
    while span[1:] and span[-1].text in LINKS:
        span = span[:-1]
    lead = [w for w in islice(page.before(span[0]), 6) if page.phrase[w] is page.phrase[span[0]]]
    lead = [*dropwhile(lambda word: word.cue in ("article", "owner", "joining"), lead[::-1])]
    busy = any(w.role or w.detail or w.taken or w.cue not in ("", "thing") for w in lead)
    counted = lead and (lead[0].text.isdigit() or lead[0].number or lead[-1].text == "of")
    if role == "item" and counted and not (busy or page.is_told(span[0])):
        span = [*lead, *span]
    take(span if role in _ITEMS else [])
    return closed(text_of(span))


def _goes_with_it(word: Word) -> bool:
    return word.odds["item"] > UNLIKELY and word.cue not in ("article", "joining")


def _give_traits(page: Page, things: dict[Word, Claim]) -> None:
    owners, names = [*things], page.game.item_traits
    for span in page.spans(*_TRAITS):
        word = span[0]
        role = "item trait" if word.role == "item" else max(_TRAITS, key=word.odds.__getitem__)
        at = bisect(owners, page.place[word], key=page.place.__getitem__)
        between = takewhile(lambda other: other not in things, islice(page.after(word), 4))
        placed = re.fullmatch(r"(?:on|for|to)(?: \w+)?", " ".join(w.text for w in between))
        if role == "item trait" and not (placed and owners[at:] and owners[at].line is word.line):
            at -= 1
        name = names.get(word.text) or names.guess(word.text, 0.55 if word.role else 0.72)
        if not (name and 0 <= at < len(owners)):
            asked = f"{name} is only mentioned, and on no item?"
            if word.role in _TRAITS or (name and not page.report.ask(asked, word.line.source)):
                page.report.unsure(f"{quoted(word.text)} is no trait of an item.", word.line.source)
            continue
        about, item = page.about([word]), things[owners[at]]
        tags = [fold(w.text) for p in about[:1] if p.bracketed and is_tags(p) for w in p.words]
        claim = Claim("trait", word.line.source, name, choice(page, name, word, about), tags)
        claim.doubt = "" if names.get(word.text) else f"{quoted(word.text)}: {name}?"
        yes, no = f"{item.name} has {name}?", f"{item.name} does not have {name}?"
        adjective = role != "item trait" and page.place[owners[at]] == page.place[word] + 1
        ask = (adjective and owners[at].before == " ") or _may_be_anothers(page, word, owners[at])
        item.parts += [page.weighed(claim, span, [role], yes, no, ask)] * times(word)


def _may_be_anothers(page: Page, word: Word, owner: Word) -> bool:
    """Its line starts with other words, which may name an item that was missed."""
    first = page.post[word.line][0]
    other = not (first.label or COLUMN.fullmatch(fold(first.text)) or first.words[0].known)
    return other and word.line is not owner.line and not word.line.is_under(owner.line)


def _describe(page: Page, item: Claim, span: list[Word]) -> None:
    word, about, heading = span[0], page.about(span), page.heading[span[0]]
    # "Armor: none" is no heading for the next line.
    if any(w.line is word.line or not page.post[w.line][1:] for w in heading.words):
        item.tags.append(heading.key)
    for other in islice(page.before(word), 3):
        beside = page.phrase[other] is page.phrase[word]
        if beside and other.detail and other.detail.kind in ("count", "style"):
            item.parts.append(other.detail)
            take([other])
    for phrase in about:
        plain = [w for w in phrase.words if not (w.role or w.detail or w.cue or w.taken)]
        counted = any(w.detail and re.search(r"\d", w.detail.value) for w in phrase.words)
        if ends_a_sentence(phrase.words[0].before) and plain[1:] and not counted:
            break
        listed = not plain[phrase.bracketed :] or any(w.role for w in phrase.words)
        said = [w for w in phrase.words if w.detail and (listed or counted)]
        item.parts += dict.fromkeys(w.detail for w in said if w.detail)
        label = ":" in phrase.after and COLUMN.fullmatch(fold(phrase.text))
        empty = label or is_tags(phrase) or NOTHING.fullmatch(phrase.text) or not plain
        take(phrase.words if empty or (said and (listed or not plain[1:])) else said)
    item.parts += _own_traits(item, about)
    others = (w for w in page.words_on(word.line) if w.role in (*_ITEMS, "trait") and w not in span)
    if word.role in _ITEMS and not (page.is_told(word) or any(others)):
        item.text = own_words(rest := words_of(about))
        take(rest)
    if times(span[-1]) > 1 and not any(part.kind == "count" for part in item.parts):
        item.text = f"x{times(span[-1])} {item.text}".strip()


def _own_traits(item: Claim, about: list[Phrase]) -> Iterator[Claim]:
    """A name that is listed with the item's traits may be one of the player's making."""
    for n, phrase in enumerate(about):
        following = [p.words[0] for p in about[n + 1 : n + 2] if p.bracketed and not p.words[1:]]
        tags = [word.name for word in following if word.known == "category"]
        listed = n and about[n - 1].words[-1].role and phrase.words[0].before == ", "
        if phrase.text.istitle() and not any(w.taken or w.known for w in phrase.words):
            if tags:
                take(phrase.words)
                yield Claim("trait", item.line, phrase.text, tags=tags)
            elif listed and not phrase.bracketed:
                doubt = f"{quoted(phrase.text)} only describes it, and is no item trait?"
                yield Claim("mention", item.line, phrase.text, doubt=doubt)
