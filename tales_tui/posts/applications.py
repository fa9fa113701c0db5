"""Taking the guide and the example lines out of one of our applications that has been filled in."""

import re
from collections.abc import Callable, Sequence

from tales_tui.core.application import EXAMPLE, FORM, GUIDE, STORY, TITLE
from tales_tui.core.findings import Source
from tales_tui.core.importer import Report, letters
from tales_tui.posts.markup import BREAK, plain, rows_in

_EXAMPLE = rf"(?i)[\W\d_]*{EXAMPLE}\s*:(.*)"
_FORM_STARTS = rf"(?i)[\W_]*(?:{FORM}\W*$|Name\W*(?::|$))"


def answers_in(post: str, report: Report, examples: Callable[[], Sequence[str]]) -> str:
    """The post with those lines left empty, so that the others keep their numbers."""
    if not re.search(f"(?i){GUIDE}|{FORM}|{EXAMPLE}", post):
        return post
    lines, rows = post.split("\n"), dict[int, str]()
    for number, row in rows_in(post):
        rows[number] = f"{rows.get(number, '')} {plain(row).replace(BREAK, ' ')}".strip()

    def first(pattern: str, after: int = 0) -> int:
        return next((n for n, row in rows.items() if n > after and re.match(pattern, row)), 0)

    guide, form = first(rf"(?i)\W*{GUIDE}\W*$"), first(rf"(?i)\W*{FORM}\W*$")
    ours = {letters(line) for line in examples()}
    marked = {n: found[1] for n, row in rows.items() if (found := re.match(_EXAMPLE, row))}
    if not (guide or form or ours & {*map(letters, marked.values())}):
        return post
    dropped = {form, first(rf"(?i)\W*{STORY}\W*$"), *marked}
    if guide and (end := first(_FORM_STARTS, guide)):
        dropped |= {*range(guide, end)}
    if (title := first(rf"(?i)\W*{TITLE}(?::.*|\W*)$")) and title < (guide or form):
        dropped |= {*range(title, min(first(r"\W*Game\W*:", title) or title + 1, title + 5))}
    dropped |= {
        n + 1 for n in dropped if re.fullmatch(r"\s*[-=]{3,}\s*", "".join(lines[n : n + 1]))
    }
    for number, said in marked.items():
        if letters(said) not in ours and letters(said):
            advice = f"A line marked {EXAMPLE} is not counted. To count it, take that word off."
            report.unsure(advice, Source(number, rows[number]))
    return "\n".join("" if n in dropped else line for n, line in enumerate(lines, 1))
