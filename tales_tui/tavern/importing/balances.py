"""The XP and Treasure that a post states: what was earned is a claim, and the rest is checked."""

import re
from collections.abc import Sequence
from datetime import date
from difflib import SequenceMatcher

from tales_tui.core.findings import Claimed, Source
from tales_tui.core.importer import Claim, Report, values
from tales_tui.core.library import Library
from tales_tui.core.text import fold
from tales_tui.tavern.campaign import house_rules
from tales_tui.tavern.model import Entry, Hero
from tales_tui.tavern.prices import tally

ROLES = {
    "left": "left(?:over)?|unspent|unused|remaining|available|current|saved|banked|over|spare",
    "spent": "spent|used|cost",
    "earned": "total|earned|max|lifetime|starting",
}
_TOKEN = re.compile(
    r"(?P<number>-?\b[0-9]{1,7})|" + "|".join(rf"\b(?P<{k}>{v})\b" for k, v in ROLES.items())
)
_UNITS = {"xp": "XP", "treasure": "Treasure"}


def _stated(claim: Claim) -> dict[str, int]:
    """By role, from '3 left of 10', 'spent: 7', '7/10', '11/12 spent' or '10 (1 unspent)'."""
    text = re.sub(r"(?<=\d)[,'. ](?=\d{3}\b)", "", fold(claim.value))
    text = re.sub(r"\([^()]*\+[^()]*\)|\d[^=()]*\+[^=()]*=", "", text)  # its working
    text = re.sub(
        rf"(\d+) ?(?:/|(?:out )?of) ?(\d+) (?:\w+ )?\(?({ROLES['left']}|{ROLES['spent']})\b",
        r"\1 \3 \2",
        text,
    )
    text = re.sub(rf"total(?=\D*\d+\D*(?:{ROLES['left']}|{ROLES['spent']})\D*$)", "", text)
    tokens = [(match.lastgroup or "", match[0]) for match in _TOKEN.finditer(text)]
    side = 1 if tokens and tokens[0][0] == "number" else -1
    found: dict[str, int] = {}
    for n, (kind, word) in enumerate(tokens):
        if kind == "number":
            beside = tokens[n + side][0] if 0 <= n + side < len(tokens) else "number"
            if beside == "earned" and side < 0 and re.search(rf"{word} ?/", text):
                beside = "number"  # "Total XP: 11/12"
            found.setdefault(
                beside if beside != "number" else "earned" if found else "bare", int(word)
            )
    return found


def _ledger(claims: Sequence[Claim]) -> list[Entry]:
    """The lines of both our sums. One that is in both is one entry."""
    xp, treasure = ([c for c in claims if c.kind == "ledger" and c.tags[0] == u] for u in _UNITS)
    entries = []
    alike = SequenceMatcher(None, [c.name for c in xp], [c.name for c in treasure], autojunk=False)
    for how, a, a_end, b, b_end in alike.get_opcodes():
        ones, others = xp[a:a_end], treasure[b:b_end]
        groups = zip(ones, others, strict=True) if how == "equal" else zip(ones + others)
        for group in groups:
            _, kind, day = group[0].tags
            typed = {
                "kind": kind,
                "reason": group[0].text,
                **{c.tags[0]: int(c.value) for c in group},
            }
            entries.append(Entry(date=date.fromisoformat(day) if day else None).but(**typed))
    return entries


def settled(
    hero: Hero, claims: Sequence[Claim], report: Report, today: date, library: Library
) -> Hero:
    if hero.kind == "monster":
        said = [_stated(claim) for claim in claims if claim.kind == "xp"]
        totals = (each.get("earned", each.get("bare")) for each in said)
        return hero.but(xp_total=next((n for n in totals if n is not None and n >= 0), None))
    hero = hero.but(ledger=_ledger(claims))
    if hero.kind == "minion" and "treasure" not in values(claims) and tally(hero).treasure_spent:
        # Our sheet leaves out the Treasure of a minion whose items were all found.
        found = Entry(kind="found", reason="Its items", treasure=tally(hero).treasure_spent)
        hero = hero.but(ledger=(*hero.ledger, found))
    gains = (e for e in hero.ledger if e.kind != "award" and max(e.xp, e.treasure) > 0)
    report.claimed += [
        Claimed("found", f"“{entry.reason}”, which offsets a price") for entry in gains
    ]
    report.stated |= {"ledger"} if any(claim.kind == "start" for claim in claims) else set()
    for unit, name in _UNITS.items():
        lines = [claim for claim in claims if claim.kind == unit]
        written = {role: n for claim in reversed(lines) for role, n in _stated(claim).items()}
        spent, earned = _figures(hero, unit)
        stated = _by_role(written, spent, earned, name, report)
        stated |= _in_passing(claims, unit, stated.get("earned"), earned, report)
        start = values(claims, "start").get(unit)
        hero = _unfolded(hero, unit, stated.get("earned"), int(start) if start else None)
        hero = _earning(hero, unit, stated.get("earned"), today, report, library)
        spent, earned = _figures(hero, unit)
        for role, real in (("spent", spent), ("left", stated.get("earned", earned) - spent)):
            if role in stated:
                # If the post has spent more than was found, something may not have been read.
                more = (stated[role] > real) == (role == "spent") and role in written
                line = lines[0].line if more and not lines[0].exact else None
                report.check(f"the {name} {role}", stated[role], real, line)
        rules = hero.rules if hero.kind == "minion" else house_rules(library)
        if (extra := earned - (first := getattr(rules, f"starting_{unit}"))) > 0:
            text = f"{extra} {name} above the starting {first}"
            report.claimed.append(Claimed("xp" if unit == "xp" else "treasure", text, extra))
    sums = tally(hero)
    report.assume(
        f"Priced afresh: {sums.xp_spent} XP spent of {sums.xp_earned}, and "
        f"{sums.treasure_spent} Treasure of {sums.treasure_earned}."
    )
    return hero


def _in_passing(
    claims: Sequence[Claim], unit: str, earned: int | None, start: int, report: Report
) -> dict[str, int]:
    """What was earned, if that is more than the totals say and the answer is that it counts."""
    said = [c for c in claims if c.kind == "passing" and c.name == unit and len(c.value) < 8]
    awards = [claim for claim in said if claim.value[0] == "+"]
    amounts = [(int(claim.value), claim.line) for claim in said if claim not in awards]
    amounts += [(start + sum(int(c.value) for c in awards), last.line) for last in awards[-1:]]
    most, line = max(amounts, default=(0, Source()))
    asked = f"{most} {_UNITS[unit]} is only mentioned, and not claimed?"
    above = most > max(earned or 0, start)
    return {"earned": most} if above and not report.ask(asked, line) else {}


def _figures(hero: Hero, unit: str) -> tuple[int, int]:
    return getattr(tally(hero), f"{unit}_spent"), getattr(tally(hero), f"{unit}_earned")


def _by_role(
    written: dict[str, int], spent: int, start: int, name: str, report: Report
) -> dict[str, int]:
    """With a role for a number that has none, and what was earned if the others imply it."""
    stated = dict(written)
    if (bare := stated.pop("bare", None)) is not None:
        role = "left" if bare == stated.get("earned", start) - spent else "spent"
        if "earned" not in stated and (bare >= start or stated):
            role = "earned"
        stated.setdefault(role, bare)
        report.assume(f"Took {bare} to be the {name} {role}.")
    if "left" in stated and ("spent" in stated or stated["left"] > start):
        stated.setdefault("earned", stated["left"] + stated.get("spent", spent))
    return stated


def _unfolded(hero: Hero, unit: str, earned: int | None, start: int | None) -> Hero:
    """Our sum folds old awards and old offsets into one row. Part them again."""
    folded = next(
        (
            e
            for e in hero.ledger
            if e.kind == "note" and e.reason.endswith(" earlier entries") and getattr(e, unit)
        ),
        None,
    )
    if folded is None or earned is None or start is None:
        return hero
    awards = (
        earned
        - start
        - getattr(tally(hero), f"{unit}_earned")
        + getattr(hero.rules, f"starting_{unit}")
    )
    offset = folded.but(**{unit: getattr(folded, unit) - awards})
    parts = [Entry(reason=folded.reason).but(**{unit: awards}), offset]
    return hero.but(
        ledger=[
            *(p for p in parts if p.xp or p.treasure),
            *(e for e in hero.ledger if e is not folded),
        ]
    )


def _earning(
    hero: Hero, unit: str, earned: int | None, today: date, report: Report, library: Library
) -> Hero:
    has, rule = getattr(tally(hero), f"{unit}_earned"), f"starting_{unit}"
    if earned is None or earned == has:
        return hero
    if earned > has:
        award = Entry(date=today, reason="Claimed in the post").but(**{unit: earned - has})
        return hero.but(ledger=(*hero.ledger, award))
    if library.campaign or hero.kind == "minion":
        report.check(f"the {_UNITS[unit]} earned", earned, has)
        return hero
    start = max(getattr(hero.rules, rule) + earned - has, 0)
    report.assume(f"Took the starting {_UNITS[unit]} to be {start}.")
    return hero.but(rules=hero.rules.but(**{rule: start}))
