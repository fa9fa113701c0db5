"""The score of each stat."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from tales_tui.core.findings import Finding, Source
from tales_tui.core.importer import Claim, values
from tales_tui.core.text import listed, signed
from tales_tui.core.typed import quoted
from tales_tui.posts.recognisers.page import SURE, UNLIKELY, Page
from tales_tui.posts.scores import Score


def stats(page: Page) -> Iterator[Claim]:
    """The likeliest score of each. Another that may be meant is asked about."""
    for stat in [s for s in page.game.stats if s not in values(page.claims, "stat")]:
        own = {score: share for score, share in page.scores.items() if score.stat == stat}
        if (given := sum(own.values())) < UNLIKELY:
            continue
        odds = defaultdict(float, {0: 1 - given})
        for score, share in own.items():
            odds[score.value] += share
        best, rival, *_ = *sorted(odds, key=lambda value: -odds[value]), 0
        number = max(own, key=lambda score: (score.value == best, own[score])).number
        named = [word for word in page.words_on(number.line) if word.name == stat]
        others = (s for s in own if abs(s.value) != abs(best) and s.number.line is not number.line)
        claim, said = Claim("stat", number.line.source, stat, str(best)), f"{stat.title()} is"
        if odds[best] < SURE:
            claim.otherwise = replace(claim, value=str(rival))
            claim.doubt = f"{said} {signed(best)}, and not {signed(rival)}?"
        elif other := next((score for score in others if _is_set_down(page, score)), None):
            claim.otherwise = replace(claim, value=str(other.value))
            claim.doubt = f"{said} {signed(best)}, and this line does not count?"
            claim.line = other.number.line.source
        elif named and not any(page.labels.stat(word.text, True) for word in named):
            claim.otherwise = replace(claim, value="0")
            claim.doubt = f"{quoted(named[0].text)}: {stat.title()}?"
        for word in (*named[:1], number):
            word.role, word.taken = "stat", True
        yield claim


def _is_set_down(page: Page, score: Score) -> bool:
    """Whether its line starts like another set of stats: a pet's, or a correction."""
    before = [*islice(page.before(score.number), 9)]
    labelled = 0 < len(before) < 9 and before[0].name == score.stat and len(before[0].text) > 3
    return (
        labelled
        and ">" not in score.number.line.bullet
        and all(word.role in ("", "stat") for word in before)
    )


def stats_left_out(page: Page) -> Iterator[Claim]:
    """They are 0, but a number that nothing accounts for may have been meant for one."""
    lines = {claim.name: claim.line.number for claim in page.claims if claim.kind == "stat"}
    missing = [stat.title() for stat in page.game.stats if stat not in lines]
    if not missing or page.given("kind"):
        return
    stray = (
        word.line.source
        for word in page.words
        if word.number and not word.taken
        if (word.before.endswith(("+", " -")) and word.line.number in lines.values())
        or any(other.name.title() in missing for other in islice(page.before(word), 2))
    )
    marked = (  # "Mind: ++"
        word.line.source
        for word, phrase in page.phrase.items()
        if word.name.title() in missing and word is phrase.words[-1] and "+" in phrase.after
    )
    line = next(chain(stray, marked), Source())
    if lines and not line.number:
        page.report.assume(f"The post does not give {listed(missing, 'or')}, so took 0.")
    elif not page.report.ask(f"{listed(missing)}: not found, so 0?", line):
        advice = f"Write {listed(missing)} like “{missing[0]}: +1”."
        page.report.findings.append(Finding("unsure", advice))
    yield from ()
