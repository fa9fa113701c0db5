"""Our Discord messages as one text again, however they were put together."""

import re

from tales_tui.formats.messages import rejoined

_LINK = r"(?i:<https?://[^\s<>]{1,1600}>)"
_BOLD = rf"\*\*(?>{_LINK}|\\.|[^*\\\n]){{1,1600}}\*\*"
# Users' text has all of these marks escaped, so one in the middle of a line starts a message.
_START = (
    rf"\\.|{_LINK}|\| {_BOLD}"
    rf"|(?P<start>##? |- {_BOLD}|> |`[+-]?\d+` (?:{_BOLD})?|{_BOLD}(?=:))|{_BOLD}"
)


def is_ours(post: str) -> bool:
    """Our Markdown has a blank line under its title."""
    return re.search(r"(?m)^# .*\n\*\*Game\*\*: ", post) is not None


def whole(post: str) -> str:
    def on_its_own_line(match: re.Match[str]) -> str:
        run_on = match["start"] and match.start() and match.string[match.start() - 1] != "\n"
        return f"\n{match[0]}" if run_on else match[0]

    return re.sub(_START, on_its_own_line, rejoined(post)) if is_ours(post) else post
