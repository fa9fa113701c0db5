"""What the PDF and the HTML page share: which parts are printed, and how they are grouped."""

from collections.abc import Sequence
from dataclasses import replace

from tales_tui.core.page import Page, Part, page_of
from tales_tui.core.sheet import Sheet
from tales_tui.formats.options import ExportOptions

_SHORT_STORY = 1000


def pages(sheets: Sequence[Sheet], options: ExportOptions) -> list[Page]:
    return [_printed(page_of(sheet), options) for sheet in sheets]


def _printed(page: Page, options: ExportOptions) -> Page:
    parts = tuple(
        part
        for part in page.parts
        if (part.lines or part.spare) and (options.sums or not part.working)
    )
    minions = tuple(_printed(minion, options) for minion in page.minions)
    return replace(page, parts=parts, minions=minions, cards=page.cards if options.cut_outs else ())


def bands(page: Page) -> list[list[Part]]:
    """A part that is as wide as the page, or several that share two columns."""
    found: list[list[Part]] = []
    for part in _with_minions(page):
        last = found[-1][-1] if found else None
        if last and last.half and part.half and last.working == part.working:
            found[-1].append(part)
        else:
            found.append([part])
    return found


def _with_minions(page: Page) -> list[Part]:
    """They follow all else that is played with. One alone has a short story beside it."""
    if not page.minions:
        return [*page.parts]
    late = (n for n, part in enumerate(page.parts) if part.working or part.layout == "prose")
    place = next(late, len(page.parts))
    rest = page.parts[place:]
    alone = len(page.minions) == 1
    story = "".join(line.text for part in rest for line in part.lines)
    if alone and len(story) < _SHORT_STORY and all(part.layout == "prose" for part in rest):
        rest = tuple(replace(part, half=True) for part in rest)
    return [*page.parts[:place], Part("Minions", "minions", half=alone), *rest]


def warnings(printed: Sequence[Page]) -> tuple[str, ...]:
    return tuple(page.warning for page in printed if page.warning)
