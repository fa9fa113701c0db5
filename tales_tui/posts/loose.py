"""The reader of other people's layouts.

Every word is weighed first. Then each recogniser in turn takes the words that are its own.
"""

from tales_tui.core.findings import Source
from tales_tui.core.importer import Claim, Report
from tales_tui.posts.labels import Labels
from tales_tui.posts.lines import lines_in
from tales_tui.posts.phrases import phrases_in
from tales_tui.posts.recognisers.facts import facts, name, origins
from tales_tui.posts.recognisers.items import items
from tales_tui.posts.recognisers.page import Page
from tales_tui.posts.recognisers.stats import stats, stats_left_out
from tales_tui.posts.recognisers.stories import stories, the_rest
from tales_tui.posts.recognisers.totals import amounts_in_passing, totals
from tales_tui.posts.recognisers.traits import traits
from tales_tui.posts.weighing import weigh

IN_ORDER = (
    *(stats, name, origins, traits, items, facts, totals, amounts_in_passing),
    *(stories, stats_left_out, the_rest),
)


def claims_in(text: str, labels: Labels, report: Report, known: list[Claim]) -> list[Claim]:
    """`known` has what the strict reader made of the rest of the sheet."""
    post = phrases_in(lines_in(text, labels, report.left_over), labels)
    page = Page(post, weigh(post, labels), labels, report, [*known])
    for recognise in IN_ORDER:
        page.claims += recognise(page)
    _nothing_lost(text, page)
    return page.claims


def _nothing_lost(text: str, page: Page) -> None:
    """Taking off the markup must not have taken a trait's name with it."""
    kept = "\n".join([*(line.text for line in page.post), *(x.text for x in page.report.left_over)])
    for names in (page.game.traits, page.game.item_traits):
        seen = {trait for trait, _, _ in names.within(kept)}
        for number, row in enumerate(text.split("\n"), 1):
            for lost in sorted({trait for trait, _, _ in names.within(row) if trait in row} - seen):
                page.report.unsure(f"{lost} is in the post, and was not read.", Source(number, row))
