"""Numbers, dates and choices as people type them, in a file, a dialog or a command."""

import re
from collections.abc import Iterable
from datetime import date, datetime

from tales_tui.core.text import did_you_mean, fold, listed, shortened


class Mistyped(ValueError):
    """What was typed can't be read. The message is for the person who typed it."""


class NotThere(Mistyped):
    """It was typed well enough, but the sheet has no such thing."""


def quoted(text: str) -> str:
    return f'"{shortened(text.strip())}"'


def whole_number(text: str) -> int:
    match = re.fullmatch(r"([+-]?) ?([0-9]+)(?:\.0{1,2})?", fold(text))
    if not match:
        raise Mistyped(f"{quoted(text)} is not a whole number. Write one like 2 or -1.")
    if len(match[2]) > 15:
        raise Mistyped(f"{quoted(text)} is too big a number.")
    return int(match[1] + match[2])


def calendar_day(text: str) -> date:
    """A date in any spelling that has only one meaning."""
    from dateutil import parser  # slow to import, and saved sheets never need it

    advice = "Write it like 2026-12-20 or 20 Dec 2026."
    spelling = fold(text)[:80]
    orders = [(False, True)]
    if not re.match(r"\d{4}", spelling):
        orders += [(False, False), (True, False)]
    try:
        # Two different defaults show up any part that the text leaves out.
        readings = [
            {
                parser.parse(
                    spelling,
                    default=default,
                    ignoretz=True,
                    dayfirst=day_first,
                    yearfirst=year_first,
                ).date()
                for day_first, year_first in orders
            }
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        ]
    except (ValueError, ArithmeticError):
        raise Mistyped(f"{quoted(text)} is not a date. {advice}") from None
    if readings[0] != readings[1]:
        raise Mistyped(f"{quoted(text)} needs a day, a month and a year. {advice}")
    if len(readings[0]) > 1:
        meanings = listed((f"{day.day} {day:%B %Y}" for day in sorted(readings[0])), "or")
        raise Mistyped(f"{quoted(text)} could be {meanings}. {advice}")
    return readings[0].pop()


def _letters(text: str) -> str:
    return re.sub(r"[\s_-]", "", fold(text).replace("&", "and"))


def spelled_as(text: str, options: Iterable[str]) -> str | None:
    """The option that the text spells, whatever its case, spaces, hyphens and underscores."""
    letters = _letters(text)
    return next((option for option in options if _letters(option) == letters), None)


def one_of(text: str, options: Iterable[str]) -> str:
    known = list(options)
    if (match := spelled_as(text, known)) is not None:
        return match
    raise Mistyped(f"{quoted(text)} is not {listed(known, 'or')}.{did_you_mean(text, known)}")
