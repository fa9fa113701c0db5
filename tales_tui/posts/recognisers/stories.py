"""What has no price: the story, and whatever else is left."""

from collections.abc import Iterator
from itertools import pairwise

from tales_tui.core.findings import Finding
from tales_tui.core.importer import Claim, letters, values
from tales_tui.posts.labels import COLUMN, NOTHING, PROSE, TOLD
from tales_tui.posts.phrases import Word
from tales_tui.posts.recognisers.page import Page, take


def stories(page: Page) -> Iterator[Claim]:
    """From a label such as Backstory, up to the next label or claim."""
    key = ""
    for line, (first, *_) in page.post.items():
        words, opens = page.words_on(line), first.key in PROSE
        titled = first.label or line.style == "heading" or line.after == "rule"
        key = first.key if opens else "" if titled else key
        key = "" if any(word.taken and word.role != "name" for word in words) else key
        if key:
            take(words)
            text = line.text[first.words[-1].end :].lstrip(" :|-–—=") if opens else line.text
            lead = "\n" * bool(line.after) + "- " * bool(line.bullet and not opens)
            yield Claim(key, line.source, value=lead + text)


def the_rest(page: Page) -> Iterator[Claim]:
    """A line with words that nothing accounts for goes into the notes."""
    named = letters(values(page.claims).get("name", ""))
    for line, phrases in page.post.items():
        words, key = page.words_on(line), page.heading[phrases[0].words[0]].key
        claimed = any(word.taken for word in words) or all(w.known == "stat" for w in words)
        if key in page.labels.lists:
            page.report.stated.add("items" if key in page.labels.things else "traits")
        for phrase in phrases:
            label = phrase.key
            empty = NOTHING.fullmatch(phrase.text) or COLUMN.fullmatch(phrase.text.lower())
            if empty or (label and label not in TOLD and (claimed or label == phrase.label)):
                take(phrase.words)
        rest = [word for word in words if not word.taken]
        if letters(line.text) != named and any(not (claimed and _is_filler(page, w)) for w in rest):
            page.report.left_over.append(line.source)
            asked = "This line has a price, but buys nothing?"
            weighed = claimed or any(
                word.known == "trait" and word.text[0].isupper() for word in words
            )
            if _has_a_price(page, words) and not page.report.ask(asked, line.source):
                page.report.unsure("Put it under Traits or Items.", line.source)
            elif not (weighed or key in TOLD or line.style or phrases[0].label):
                page.report.findings.append(Finding("unread", line.text, line.source))
    yield from ()


def _has_a_price(page: Page, words: list[Word]) -> bool:
    """'Overclock (2 XP)'."""
    first, wished = page.phrase[words[0]], page.heading[words[0]].label == "~wish"
    units = (b for a, b in pairwise(words) if a.text.isdigit() and page.phrase[a] is not first)
    known = any(
        w.known or w.cue or w.taken or COLUMN.fullmatch(w.text.lower()) for w in first.words
    )
    named = not (known or first.label or first.words[4:] or wished)
    prices = (unit for unit in units if page.phrase[unit].bracketed or not unit.taken)
    return named and any(page.labels.key(unit.text) in page.game.weighed_totals for unit in prices)


def _is_filler(page: Page, word: Word) -> bool:
    known = word.known in ("category", "theme", "stat") or word.detail or word.text == "s"
    known = known or page.labels.key(word.text) in (*page.labels.lists, "stats")
    return bool(known or word.text.isdigit() or word.cue in ("article", "joining", "rest"))
