"""Bringing a sheet up to date from what its player has sent, and losing nothing that it has.

A post is a lossy copy of a sheet. So it is set against what the sheet's own posts read as, and
only what differs from those is taken from it.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from tales_tui.core.comparing import M, by_name, itself, partners, roles, unmatched
from tales_tui.core.model import BOOKKEEPING, PRIVATE, Frozen
from tales_tui.core.text import counted


def _squeezed(text: str) -> str:
    return "".join(normalize("NFC", text).replace("\u200b", "").split())


def in_ascii(text: str) -> str:
    """A key that survives the ASCII export, and any wrapping of lines."""
    from anyascii import anyascii

    return (_squeezed(anyascii(text)) or "?").casefold() if text else ""


def alike(ours: Any, posted: Any) -> bool:
    """Whether a value would read back as the posted one."""
    if ours == posted:
        return True
    if isinstance(ours, str) and isinstance(posted, str):
        if posted.isascii() and not ours.isascii():
            return in_ascii(ours) == in_ascii(posted)
        return _squeezed(ours) == _squeezed(posted)
    if isinstance(ours, tuple) and isinstance(posted, tuple):
        return len(ours) == len(posted) and all(map(alike, ours, posted))
    if isinstance(ours, Frozen) and type(ours) is type(posted):
        return all(alike(value, getattr(posted, name)) for name, value in ours)
    return False


class Merger(NamedTuple):
    whole: bool
    """Whether the post is in one of our own formats, where to leave out is to take away."""
    exact: bool = False
    """Whether it is a sheet's file, whose every letter is as its owner left it."""
    stated: Collection[str] = ()
    """Fields that it gives, even if at their defaults, as a stat of 0 is."""

    def fields(self, ours: M, echoes: Sequence[M], posted: M, names: Collection[str]) -> M:
        """`echoes` are our own value, as its posts read back."""
        model, changes = type(ours), {}
        for name in names:
            mine, theirs = getattr(ours, name), getattr(posted, name)
            heard = [getattr(echo, name) for echo in echoes]
            if roles(model)[name] in (PRIVATE, BOOKKEEPING):
                continue
            if not any(self._same(known, theirs) for known in (mine, *heard)):
                changes[name] = self._value(mine, heard, theirs)
        return ours.but(**changes) if changes else ours

    def _same(self, ours: Any, posted: Any) -> bool:
        return bool(ours == posted) if self.exact else alike(ours, posted)

    def _value(self, ours: Any, echoes: Sequence[Any], posted: Any) -> Any:
        if isinstance(ours, Frozen) and type(ours) is type(posted):
            if _name(ours) != _name(posted):
                return posted
            return self._model(ours, [e for e in echoes if type(e) is type(ours)], posted)
        if isinstance(ours, tuple) and ours and isinstance(ours[0], Frozen):
            return self._members(ours, echoes, posted)
        return posted

    def _model(self, ours: M, echoes: Sequence[M], posted: M) -> M:
        model = type(posted)
        names = [
            name
            for name, field in model.model_fields.items()
            if (self.whole or name in self.stated or getattr(posted, name) != field.default)
            and (self.whole or name != "name")  # whose capitals a person may not have kept
            and name != "ledger"
        ]
        return self.fields(ours, echoes, posted, names)

    def _members(
        self, ours: tuple[M, ...], echoes: Sequence[tuple[M, ...]], posted: tuple[M, ...]
    ) -> tuple[M, ...]:
        """In our order, then what is new. What our own posts leave out stays."""
        heard = [partners(echo, ours, *_KEYS)[0] for echo in echoes]
        theirs, new = partners(posted, ours, *_KEYS)
        kept = []
        for index, (mine, found) in enumerate(zip(ours, theirs, strict=True)):
            known = [echo for each in heard if (echo := each[index])]
            if found:
                kept.append(self._model(mine, known, found))
            elif echoes and not known:
                kept.append(mine)
        # Such as a name that our own post garbles.
        stray = [each for echo in echoes[:1] for each in partners(echo, ours, *_KEYS)[1]]
        return (*kept, *(each for each in new if not any(alike(s, each) for s in stray)))


def _name(thing: Any) -> str:
    return in_ascii(getattr(thing, "name", None) or "")


def _title(thing: Any) -> object:
    """Tells namesakes apart: a trait by its choice, an item by its traits."""
    traits = sorted(map(_name, getattr(thing, "traits", ())))
    return in_ascii(getattr(thing, "title", "")) or _name(thing), *traits


def _named(thing: Any) -> object:
    return _name(thing) if by_name(thing) else thing


_KEYS = (itself, lambda thing: _title(thing) if by_name(thing) else thing, _named)


def joined_ledger(
    ours: Sequence[Any],
    echo: Sequence[Any],
    theirs: Sequence[Any],
    units: Collection[str],
    listed: bool,
) -> tuple[tuple[Any, ...], list[str]]:
    """Our ledger, then what theirs adds to it; and a remark on any line taken for one of ours.

    Theirs may lack our latest lines, word an award in its own way, or not be `listed` but only
    totalled. None of that takes a line away, or counts one twice.
    """
    remarks = []
    if listed and (
        lacking := sum(any(getattr(e, u) for u in units) for e in unmatched(echo, theirs))
    ):
        remarks.append(
            f"The ledger keeps {counted(lacking, 'line')} that this lacks, or has in another form."
        )
    if not unmatched(theirs, echo):
        return tuple(ours), remarks
    added, missing = unmatched(theirs, ours), unmatched(ours, theirs)
    left = [{unit: getattr(entry, unit) for unit in units} for entry in added]
    for unit in units:
        spare = [(entry, getattr(entry, unit)) for entry in missing if getattr(entry, unit)]
        wanted = [(entry, amounts[unit]) for entry, amounts in zip(added, left, strict=True)]
        found, spare = partners(
            spare,
            wanted,
            lambda line: (line[0].date, in_ascii(line[0].reason), line[1]),
            lambda line: (line[0].date, line[1], _kind(line[0])),
        )
        for entry, amounts, same in zip(added, left, found, strict=True):
            before, is_total = amounts[unit], entry.date is None or not listed
            amounts[unit], spare = (0, spare) if same else _absorbed(entry, before, spare, is_total)
            if not (is_total or same) and amounts[unit] != before:
                remarks.append(f"Its line “{entry.reason}” is taken for an award that it lacks.")
    lines = [
        entry.but(**amounts)
        for entry, amounts in zip(added, left, strict=True)
        if any(amounts.values()) or not any(getattr(entry, unit) for unit in units)
    ]
    return (*ours, *lines), [*dict.fromkeys(remarks)]


def _kind(entry: Any) -> str:
    return getattr(entry, "kind", "award")


def _absorbed(
    entry: Any, amount: int, spare: list[tuple[Any, int]], is_total: bool
) -> tuple[int, list[tuple[Any, int]]]:
    """What is left of an amount, and of our unmatched lines, once they have accounted for it."""
    if is_total and amount:  # it may stand for all of the earliest lines
        total, end = 0, 0
        for count, (_, part) in enumerate(spare, 1):
            total += part
            end = count if total == amount else end
        if end:
            return 0, spare[end:]
    rest = []
    for line, part in spare:
        awards = amount > 0 and _kind(entry) == _kind(line) == "award"
        if part * amount > 0 and (is_total or awards):
            taken = min(part, amount, key=abs)
            amount, part = amount - taken, part - taken
        rest += [(line, part)] if part else []
    return amount, rest
