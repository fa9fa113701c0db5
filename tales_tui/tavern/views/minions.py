"""The Minions tab."""

from tales_tui.core.actions import Context
from tales_tui.core.cells import Button, Span, muted
from tales_tui.core.edits import errors
from tales_tui.core.offers import Link, Menu, Offer, Offers, cancel, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.tavern.checks import problems
from tales_tui.tavern.minions import as_heroes, budget_reason, clauses, recruiting, unclaimed
from tales_tui.tavern.model import Hero, Minion
from tales_tui.tavern.prices import tally
from tales_tui.tavern.sheet import SHARES, stat_line
from tales_tui.tavern.traits import OwnedTrait

_HELP = """
    A minion lives inside your sheet, with a contract, stats and traits of its own, bought at the
    same prices as yours.

    Its XP is half of yours (rounded down), the same as yours, or a fixed amount. Yours means your
    starting XP plus awards, so a minion grows as you do.

    Companion, Familiar, Mount and their like offer to build their minion. Removing such a trait
    leaves the minion here until you dismiss it. A Shapeshift form shares your gear, Conditions and
    damage, and you shift into it on the Play tab.
"""
_ABOUT = "A hireling, a pet, a mount or a second shape: it has its own stats and traits."
Key = Ref | str
"""A minion; or the trait that grants a new one, which is empty for any."""


def view(hero: Hero, context: Context, query: Query) -> View:
    names = refs(minion.name for minion in hero.minions)
    minions = dict(zip(names, zip(hero.minions, as_heroes(hero), strict=True), strict=True))
    rows = [_row(ref, *both) for ref, both in minions.items()]
    rows += [
        ListRow(trait.name, [Button(f"Build {_which(hero, trait)} from {trait.name}")], "accent")
        for trait in recruiting(hero)
    ]
    rows.append(ListRow("", [Button("Take on a minion", "add")], "accent"))

    def detail(key: Key) -> Detail:
        return _detail(hero, *minions[key]) if isinstance(key, Ref) else Detail("Minions", [_ABOUT])

    def row_offers(key: Key) -> Offers:
        trains = isinstance(key, Ref) and any(t.effects.training for t in hero.in_effect())
        return {**_offers(key), **({"more": Offer("train-minion", {"who": key})} if trains else {})}

    none = refused("Select a minion first.")
    offers = {"add": Offer("add-minion"), "edit": none, "remove": none}
    return View(_HELP, [RowList("", rows, detail, row_offers)], offers)


def _which(hero: Hero, trait: OwnedTrait) -> str:
    return "the minion" if trait in unclaimed(hero) else "a minion"


def _row(ref: Ref, minion: Minion, sheet: Hero) -> ListRow:
    sums = tally(sheet)
    verdict = Span("legal", "good", "yes")
    if errors(problems(sheet)):
        verdict = Span("has problems", "bad", "no")
    xp = f"{sums.xp_left} XP left of {sums.xp_earned}"
    return ListRow(ref, (minion.name, muted(minion.granted_by), xp, verdict))


def _detail(owner: Hero, minion: Minion, sheet: Hero) -> Detail:
    traits = ", ".join(trait.title for trait in sheet.traits) or "No traits yet"
    title = f"{minion.name} · {budget_reason(minion.budget)}"
    terms = [minion.contract, *clauses(owner, minion), f"Shares {SHARES}." if minion.form else ""]
    return Detail(title, [stat_line(sheet), traits, muted(" ".join(filter(None, terms)))])


def _offers(key: Key) -> Offers:
    if isinstance(key, str):
        return {"choose": Offer("add-minion", {"trait": Ref(key)} if key else {})}
    dismiss = Offer("dismiss-minion", {"who": key}, "Dismiss it")
    return {
        "choose": Link("minion", key),
        "edit": Offer("change-minion", {"who": key}),
        "remove": Menu(f"Dismiss {key.name}?", [cancel("Keep the minion"), dismiss]),
    }
