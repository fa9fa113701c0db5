"""The XP and Treasure that a post states: what was earned is believed, and the rest is checked."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from tales_tui.core.model import MAX_LINE
from tales_tui.core.text import fold
from tales_tui.core.typed import calendar_day
from tales_tui.tavern.model import Entry, Hero
from tales_tui.tavern.prices import tally
from tales_tui.tavern.sheet import UNDATED
from tales_tui.tavern.statement import OFFSET_REASONS

ROLES = {
    "left": "left|unspent|unused|remaining|available|current|saved|banked|over",
    "spent": "spent|used",
    "earned": "total|earned",
}
_TOKEN = re.compile(
    r"(?P<number>-?\b[0-9]{1,7}\b)|" + "|".join(rf"\b(?P<{k}>{v})\b" for k, v in ROLES.items())
)
_FOLDED = " earlier entries"
_SUM_ROW = re.compile(r"([+-]?[0-9]{1,9}):? +(.+)")
_LEDGER_LABEL = re.compile(rf"(?:([0-9]{{4}}-[0-9-]{{5}})|{UNDATED}) (.+)")


@dataclass
class Balance:
    unit: str
    name: str
    stated: dict[str, int] = field(default_factory=dict)
    """By role. A number whose role the post does not give is "bare"."""
    entries: list[Entry] = field(default_factory=list)

    def take_total(self, text: str) -> bool:
        """'3 left of 10', 'spent: 7', '7/10', '10 (1 unspent)' or '12'."""
        tokens = [(match.lastgroup or "", match[0]) for match in _TOKEN.finditer(fold(text))]
        side = 1 if tokens and tokens[0][0] == "number" else -1
        found: dict[str, int] = {}
        for n, (kind, word) in enumerate(tokens):
            if kind == "number":
                beside = tokens[n + side][0] if 0 <= n + side < len(tokens) else "number"
                found[beside if beside != "number" else "earned" if found else "bare"] = int(word)
        if len(found) != sum(kind == "number" for kind, _ in tokens) or set(found) & {*self.stated}:
            return False
        self.stated |= found
        return bool(found)

    def take_row(self, text: str) -> bool:
        """A row of our own sum. Only the ledger's are kept: prices are worked out afresh."""
        if not (row := _SUM_ROW.fullmatch(text)):
            return False
        if label := _LEDGER_LABEL.fullmatch(row[2]):
            reason, kind = label[2], "note" if label[2].endswith(_FOLDED) else "award"
            for offset, why in OFFSET_REASONS.items():
                if label[2].endswith(f": {why}"):
                    reason, kind = label[2].removesuffix(f": {why}"), offset
            day = calendar_day(label[1]) if label[1] else None
            typed = {"date": day, "reason": reason[:MAX_LINE], "kind": kind, self.unit: int(row[1])}
            self.entries.append(Entry.model_validate(typed))
        return True

    def _of(self, hero: Hero, role: str) -> int:
        amount: int = getattr(tally(hero), f"{self.unit}_{role}")
        return amount

    def _role_of_bare(self, hero: Hero, bare: int) -> str:
        spent, start = self._of(hero, "spent"), self._of(hero, "earned")
        if "earned" in self.stated:
            return "left" if bare == self.stated["earned"] - spent != spent else "spent"
        if "left" in self.stated or "spent" in self.stated or bare >= start:
            return "earned"
        return "spent" if bare == spent != start - spent else "left"

    def settle(
        self, hero: Hero, today: date, report: list[str], agrees: Callable[[str, int, int], None]
    ) -> Hero:
        hero = hero.but(ledger=(*hero.ledger, *self.entries))
        if (bare := self.stated.pop("bare", None)) is not None:
            role = self._role_of_bare(hero, bare)
            self.stated.setdefault(role, bare)
            report.append(f"Took {bare} to be the {self.name} {role}.")
        if "earned" not in self.stated and {"left", "spent"} <= self.stated.keys():
            self.stated["earned"] = self.stated["left"] + self.stated["spent"]
        if gap := self.stated.get("earned", self._of(hero, "earned")) - self._of(hero, "earned"):
            hero = self._earning(hero, gap, today, report)
        for role in ("spent", "left"):
            if role in self.stated:
                agrees(f"the {self.name} {role}", self.stated[role], self._of(hero, role))
        return hero

    def _earning(self, hero: Hero, gap: int, today: date, report: list[str]) -> Hero:
        """The hero with `gap` more earned."""
        if self.entries and (folded := self.entries[0]).reason.endswith(_FOLDED):
            # Our sum folds old awards and old offsets into one row. Part them again.
            awards = folded.but(kind="award", **{self.unit: gap})
            offsets = folded.but(**{self.unit: getattr(folded, self.unit) - gap})
            parts = [part for part in (awards, offsets) if getattr(part, self.unit)]
            return hero.but(ledger=(*parts, *(e for e in hero.ledger if e is not folded)))
        rule = f"starting_{self.unit}"
        start = getattr(hero.rules, rule)
        if gap < 0:
            report.append(
                f"Took the starting {self.name} to be {max(start + gap, 0)}, not {start}."
            )
            return hero.but(rules=hero.rules.but(**{rule: max(start + gap, 0)}))
        report.append(f"That is {gap} {self.name} above the starting {start}: entered as an award.")
        award = Entry(date=today, reason="Earned before the import").but(**{self.unit: gap})
        return hero.but(ledger=(*hero.ledger, award))
