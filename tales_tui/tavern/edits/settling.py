"""The last step of every edit: enter it in the ledger once play has begun, then check it."""

from dataclasses import replace
from datetime import date

from tales_tui.core.edits import Done, Outcome, Problem, Refusal, worsened
from tales_tui.core.model import MAX_LINE
from tales_tui.core.text import counted, shortened
from tales_tui.tavern.checks import problems
from tales_tui.tavern.edits.lists import in_step
from tales_tui.tavern.model import SHARED_GEAR, Entry, EntryKind, Hero, OtherShape
from tales_tui.tavern.prices import Price, discounted, tally


def entered(hero: Hero, reason: str, on: date | None, kind: EntryKind, offset: Price) -> Hero:
    entry = Entry(
        date=on,
        xp=offset.xp,
        treasure=offset.treasure,
        reason=shortened(reason, MAX_LINE),
        kind=kind,
    )
    return hero.but(ledger=(*hero.ledger, entry))


def settle(
    before: Hero,
    after: Hero,
    label: str,
    on: date | None,
    kind: EntryKind = "bought",
    *,
    agreed: Price | None = None,
    insist: bool = False,
) -> Outcome[Hero]:
    """Charge for an edit and check it.

    While building, the balances simply follow the sheet. In play they move by the `agreed`
    price or, without one, only ever down: the ledger entry makes up any difference.
    """
    if _changes_shared_gear(before, after):
        return Refusal(SHARED_GEAR)
    after, crossed = in_step(before, after)
    listed = price = Price.between(before, after)
    in_play = before.phase == "play" and before.kind != "monster"
    if in_play:
        treasure = max(listed.treasure, 0)
        usual = Price(
            max(listed.xp, 0), discounted(before, treasure) if kind == "bought" else treasure
        )
        price = usual if agreed is None else agreed
    if price:
        label += f" ({price})"
    if in_play:
        offset = Price(listed.xp - price.xp, listed.treasure - price.treasure)
        after = entered(after, label, on, kind, offset)
    return judged(before, Done(after, label, crossed), insist=insist)


def checked(
    before: Hero, after: Hero, label: str, *, insist: bool = False, preview: str = ""
) -> Outcome[Hero]:
    """Check an edit that has no price."""
    if _changes_shared_gear(before, after):
        return Refusal(SHARED_GEAR)
    after, crossed = in_step(before, after)
    return judged(before, Done(after, label, crossed, preview), insist=insist)


def judged(before: Hero, done: Done[Hero], *, insist: bool = False) -> Outcome[Hero]:
    """Refuse an edit that adds or worsens an error or, to `insist`, allow it with a warning."""
    after = done.value
    broken = worsened(problems(before), problems(after))
    if not broken:
        return done
    if insist:
        return warned(done, f"The sheet no longer fits. {broken[0].message}")
    too_dear = all(problem.key in ("xp", "treasure") for problem in broken)
    return Refusal(_reason(before, after, broken[0]), after, too_dear=too_dear)


def warned(outcome: Outcome[Hero], warning: str) -> Outcome[Hero]:
    if isinstance(outcome, Refusal):
        return outcome
    return replace(outcome, warning=f"{outcome.warning} {warning}".strip())


def _changes_shared_gear(before: Hero, after: Hero) -> bool:
    return isinstance(before, OtherShape) and _gear(before) != _gear(after)


def _gear(hero: Hero) -> list[object]:
    return [(item.slots, item.value, item.identified, item.traits) for item in hero.items]


def _reason(before: Hero, after: Hero, problem: Problem) -> str:
    sums, price = tally(before), Price.between(before, after)
    if problem.key == "xp":
        ways = "Lower a stat or drop a trait"
        if before.phase == "play":
            ways = "Wait for an award, or retrain something"
        return f"That costs {price.xp} XP and {_left(sums.xp_left)}. {ways}."
    if problem.key == "treasure":
        ways = "Remove an item or an item trait" if before.phase == "building" else "Sell something"
        return (
            f"That costs {price.treasure} Treasure and {_left(sums.treasure_left)}. "
            f"{ways}, or record a gain."
        )
    if problem.key == "slots":
        wanted = tally(after)
        return (
            f"That would fill {counted(wanted.slots_used, 'slot')} and you have "
            f"{wanted.slots_capacity}. Drop an item or make one smaller."
        )
    return problem.message


def _left(balance: int) -> str:
    return f"you have {balance} left" if balance >= 0 else f"you are already {-balance} over"
