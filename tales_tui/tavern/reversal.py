"""When an old change can't be taken out of a sheet, though no later one touched the same thing."""

from collections.abc import Iterator

from tales_tui.core.comparing import unmatched
from tales_tui.tavern.checks import problems
from tales_tui.tavern.minions import as_heroes
from tales_tui.tavern.model import Hero
from tales_tui.tavern.prices import Price
from tales_tui.tavern.trackers import on_sheet, trackers


def objections(before: Hero, after: Hero, now: Hero, result: Hero) -> Iterator[str]:
    """The change made `after` from `before`, and reversing it makes `result` from `now`."""
    yield from _repriced(before, after, now, result)
    minions = [{m.name: m for m in as_heroes(hero)} for hero in (before, after, now, result)]
    for name in minions[0]:
        if all(name in each for each in minions):
            yield from _repriced(*(each[name] for each in minions))
    yield from _still_listed(now, result)
    known = {problem.message for problem in problems(now)}
    for problem in problems(result):
        if problem.key.endswith(" granted") and problem.message not in known:
            minion = result.minions[int(problem.key.split()[1])]
            here = any(each.name == minion.name for each in now.minions)
            advice = "Dismiss the minion" if here else "Bring that trait back"
            yield f"{minion.name} came with {minion.granted_by}. {advice} first."


def _still_listed(now: Hero, result: Hero) -> Iterator[str]:
    for tracker in trackers(result):
        gone = set(on_sheet(now, tracker) or ()) - set(on_sheet(result, tracker) or ())
        for name in filter(gone.__contains__, tracker.names):
            yield f"{name} is on {tracker.name}. Cross it off first."


def _repriced(before: Hero, after: Hero, now: Hero, result: Hero) -> Iterator[str]:
    """A line that offsets a price holds that price. If a ladder shifts under it, it would mint."""
    paid, back = Price.between(before, after), Price.between(result, now)
    for entry in unmatched(now.ledger, after.ledger):
        shifted = (entry.xp and paid.xp != back.xp) or (
            entry.treasure and paid.treasure != back.treasure
        )
        if shifted and entry.kind != "award":
            yield f"The price of a later change, “{entry.reason}”, depends on it. Undo that first."
