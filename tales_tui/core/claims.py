"""What the GM has granted, set against what a sheet says of itself."""

import datetime
from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, NamedTuple

from tales_tui.core.comparing import M, itself, pairs, partners, unmatched
from tales_tui.core.edits import C
from tales_tui.core.model import Amount, Frozen, OneLine
from tales_tui.core.text import fold


class Award(Frozen):
    """One that the GM made, since the sheet was last approved."""

    date: datetime.date
    reason: OneLine
    amounts: dict[str, Amount]


class Ruling(NamedTuple, Generic[C]):
    granted: C
    """The approved sheet, or else a blank one, with all that needs no approval done to it."""
    counted: C
    """The sheet under the campaign's rules and packs, without its claims."""
    accepted: C
    """The sheet with those of its claims that an approval can grant."""
    claims: Sequence[str] = ()
    remarks: Sequence[str] = ()


def _reason(entry: Any) -> str:
    return fold(entry.reason)


def _line(entry: Any) -> tuple[object, ...]:
    amounts = entry.amounts if isinstance(entry, Award) else dict(entry)
    numbers = {(unit, n) for unit, n in amounts.items() if type(n) is int and n}
    return entry.date, entry.reason, frozenset(numbers)


def standing_awards(
    awards: Sequence[Award], approved: Sequence[Any], ledger: Sequence[Any], *again: Award
) -> list[Award]:
    """A gain that the ledger lacks was taken back. A loss stands, unless it is being made again."""
    found, _ = partners(unmatched(ledger, approved) if awards else (), awards, _line, _reason)
    return [
        award
        for award, there in zip(awards, found, strict=True)
        if there or (min(award.amounts.values(), default=0) < 0 and award not in again)
    ]


def awards_given(
    awards: Sequence[Award], model: Callable[..., M], approved: Sequence[M], ledger: Sequence[M]
) -> list[M]:
    """Those that stand, as ledger lines."""
    standing = standing_awards(awards, approved, ledger)
    return [model(date=award.date, reason=award.reason, **award.amounts) for award in standing]


def counted_ledger(
    granted: Sequence[M], ledger: Sequence[M], units: Collection[str]
) -> tuple[tuple[M, ...], list[tuple[M | None, M | None]]]:
    """The ledger with no line worth more than was granted, and each line that claims more.

    A claim is the granted line and the sheet's: a gain added or raised, or a loss taken out.
    """

    def amounts(entry: M | None) -> tuple[int, ...]:
        return tuple(getattr(entry, unit, 0) for unit in units)

    def renamed(entry: Any) -> tuple[object, ...]:
        return entry.date, amounts(entry)

    counted, claims = [], []
    for was, now in pairs(granted, ledger, itself, _reason, renamed):
        allowed = tuple(map(min, amounts(was), amounts(now)))
        if allowed == amounts(now):
            counted += [now] if now else []
            continue
        claims.append((was, now))
        if any(allowed) and (line := was or now):
            counted.append(line.but(**dict(zip(units, allowed, strict=True))))
    return tuple(counted), claims


def line_claim(was: Any, now: Any, amounts: Callable[[Any], str], whose: str = "") -> str:
    """One of those claims, in words."""
    if now is None:
        return f"back {amounts(was)}{whose}, by striking out “{was.reason}”"
    when = f" on {now.date}" if now.date else ""
    instead = f" in place of {amounts(was) or 'nothing'}" if was else ""
    return f"{amounts(now) or 'nothing'}{instead}{whose}{when}: {now.reason or 'no reason given'}"
