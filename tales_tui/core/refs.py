"""Naming one of a sheet's traits, items, minions or lines, and finding it again."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tales_tui.core.names import candidates, matching
from tales_tui.core.text import did_you_mean
from tales_tui.core.typed import Mistyped, NotThere, quoted


class Ref(NamedTuple):
    name: str
    copy: int = 1
    """Which of the things with that name."""

    def __str__(self) -> str:
        return self.name if self.copy == 1 else f"{self.name} #{self.copy}"


def refs(names: Iterable[str]) -> list[Ref]:
    seen: Counter[str] = Counter()
    found = []
    for name in names:
        seen[name] += 1
        found.append(Ref(name, seen[name]))
    return found


def spelled_out(names: Sequence[str]) -> list[str]:
    """Each name as it must be typed: numbered, where two share it."""
    counts = Counter(names)
    return [f"{r.name} #{r.copy}" if counts[r.name] > 1 else r.name for r in refs(names)]


def position(wanted: Ref | int | str, names: Sequence[str], noun: str) -> int:
    """Where in `names` a ref is, or a number counted from 1, or a name as it was typed."""
    if isinstance(wanted, Ref):
        found = [n for n, name in enumerate(names) if name == wanted.name]
        found = found[wanted.copy - 1 : wanted.copy] if wanted.copy > 0 else []
    elif isinstance(wanted, int):
        found = [wanted - 1] if 0 < wanted <= len(names) else []
    else:
        found = _typed(wanted.strip(), names)
    if len(found) == 1:
        return found[0]
    said, spellings = quoted(str(wanted)), spelled_out(names)
    if found:
        choices, last = candidates(spellings[n] for n in found), spellings[found[-1]]
        example = f", such as {last.replace(' #', ' ')}" if " #" in last else ""
        raise Mistyped(f"{said} could be {choices}. Say which{example}.")
    if not names:
        raise NotThere(f"There is no {noun} {said}, nor any other.")
    hint = did_you_mean(str(wanted), spellings) or f" Choose {candidates(spellings)}."
    raise NotThere(f"There is no {noun} {said}.{hint}")


def _typed(text: str, names: Sequence[str]) -> list[int]:
    if text in names:
        return [n for n, name in enumerate(names) if name == text]
    if number := re.fullmatch("#?(-?[0-9]{1,9})", text):
        return [int(number[1]) - 1] if 0 < int(number[1]) <= len(names) else []
    copy = re.fullmatch("(.+?)(?: ?#| )([1-9][0-9]{0,5})", text)
    found = matching(text, range(len(names)), lambda n: [names[n]])
    if copy is None or (found and "#" not in text):
        return found
    found = matching(copy[1], range(len(names)), lambda n: [names[n]])
    return found if len({names[n] for n in found}) > 1 else found[int(copy[2]) - 1 : int(copy[2])]
