"""The Play tab: boxes to mark, and rolls with their chances."""

from typing import Any

from tales_tui.core.actions import Context
from tales_tui.core.cells import (
    Button,
    Cell,
    Chance,
    Hint,
    Marked,
    Span,
    highlighted,
    muted,
    strong,
)
from tales_tui.core.offers import Menu, Offer, Offers, Step, cancel, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import signed
from tales_tui.core.views import Detail, ListRow, Query, RowList, View
from tales_tui.tavern.model import STATS, Hero
from tales_tui.tavern.rolls import chances, thresholds
from tales_tui.tavern.trackers import Tracker, boxes_left, trackers

_HELP = """
    "Begin play" ends the building phase: from then on stats can't be lowered for XP, nothing is
    refunded by accident, and the ledger records each purchase. You can go back.

    A Bad Tale marks at least one box of your Challenge Number, and with none left you are defeated.
    Your GM sets the number (house rules, on the Sheet tab); 3 is only this builder's default. Mark
    a defense box in place of damage when it fits; * means that it doesn't always.

    Ending a challenge clears damage and defense boxes, and uses up 1 ammo of each weapon that
    fired. A Condition is 1 damage that stays until you remove it.

    A roll is 3d20 plus a stat. Normal keeps the middle die, increased the highest and decreased the
    lowest. A bolster increases a roll, and so cancels a decrease.
"""
DAMAGE, BOLSTERS, PHASE = "damage", "bolsters", "phase"


def view(hero: Hero, context: Context, query: Query) -> View:
    dice = _dice(hero, query.get("last", ""))
    tracked = dict(zip(refs(t.name for t in trackers(hero)), trackers(hero), strict=True))

    def detail(key: Any) -> Detail:
        tracker = tracked.get(key)
        if tracker and tracker.when:
            return Detail(tracker.name, [f"* {tracker.when.capitalize()}."])
        return dice

    def box_offers(key: Any) -> Offers:
        return _tracker_offers(hero, tracked[key]) if key in tracked else _box_offers(key)

    lists = [RowList("Boxes", _box_rows(hero, tracked), detail, box_offers)]
    offers: dict[str, Step] = {
        "condition": Offer("add-condition"),
        "end": Offer("end-challenge"),
        "add": Offer("add-tracker"),
        "remove": refused("Select a Condition, or a defense or counter that you added."),
    }
    if hero.kind != "monster":
        headings = ("", "", "Good Tale", "Bad Tale")
        lists.append(RowList("Roll", _odds_rows(hero), lambda key: dice, _roll_offers, headings))
        offers["phase"] = _phase(hero)
    return View(_HELP, lists, offers)


def _dice(hero: Hero, last: str) -> Detail:
    if hero.kind == "monster":
        return Detail("", [muted("A Good Tale marks at least one box. Monsters never roll.")])
    if last:
        return Detail("Last roll", [highlighted(last, {"Good Tale": "cheer", "Bad Tale": "alarm"})])
    return Detail("Dice", [Hint(thresholds(hero.rules) + " Press {roll} to roll.", "muted")])


def _phase(hero: Hero) -> Step:
    if hero.phase == "building":
        return Offer("begin-play")
    back = Offer("back-to-building", label="Go back to building")
    intro = "While building, whatever you remove is refunded in full. The ledger will say so."
    return Menu("Go back to building?", [cancel("Stay in play"), back], intro)


def _box_rows(hero: Hero, tracked: dict[Ref, Tracker]) -> list[ListRow]:
    number, left = hero.rules.challenge_number, boxes_left(hero)
    name = "Challenge" if left else Span("DEFEATED", "alarm")
    rows = [ListRow(DAMAGE, (name, _left(Marked(number - left, number, "bad"))))]
    rows += [
        ListRow(("condition", ref), [Span(ref.name, mark="box")], "caution", indent=2)
        for ref in refs(hero.play.conditions)
    ]
    rows += [_tracker_row(ref, tracker) for ref, tracker in tracked.items()]
    if hero.kind != "monster":
        rows.append(ListRow(BOLSTERS, ("Bolsters", f"{hero.play.bolsters} held")))
        if hero.phase == "building":
            rows.append(ListRow(PHASE, [Button("Begin play", "phase", adds=False)], "accent"))
    return rows


def _left(boxes: Marked) -> Cell:
    left = muted(f"{boxes.total - boxes.marked} left")
    return [boxes, " ", left] if boxes.total <= 7 else left


def _tracker_row(ref: Ref, tracker: Tracker) -> ListRow:
    state: Cell = (
        f"{tracker.value} held"
        if tracker.most is None
        else f"{tracker.value} of {tracker.most} held"
    )
    if tracker.kind == "defense":
        state = _left(Marked(tracker.value, tracker.most or 1))
    elif tracker.kind == "ammo":
        state = [Span("fired " if tracker.fired else "", "caution"), f"{tracker.value} left"]
    return ListRow(ref, ([tracker.name, muted(" *")] if tracker.when else tracker.name, state))


def _box_offers(key: Any) -> Offers:
    if key == PHASE:
        no_boxes = refused("Select some boxes to mark.")
        return {"choose": Offer("begin-play"), "more": no_boxes, "less": no_boxes}
    if key in (DAMAGE, BOLSTERS):
        ids = ("damage", "heal") if key == DAMAGE else ("gain-bolster", "spend-bolster")
        more, less = (Offer(id, ready=True) for id in ids)
        return {"choose": more, "more": more, "less": less}
    held = refused("A Condition holds its box until you shed it.")
    shed = Offer("remove-condition", {"condition": key[1]})
    return {"choose": held, "more": held, "less": held, "remove": shed}


def _tracker_offers(hero: Hero, tracker: Tracker) -> Offers:
    def offer(action: str, among: list[Tracker]) -> Offer:
        ref = refs(other.name for other in among)[among.index(tracker)]
        return Offer(action, {"name": ref}, ready=True)

    defense = tracker.kind == "defense"
    alike = [other for other in trackers(hero) if (other.kind == "defense") == defense]
    more = offer("mark" if defense else "add-to", alike)
    offers = {
        "choose": more,
        "more": more,
        "less": offer("clear" if defense else "take-from", alike),
    }
    if tracker.kind == "ammo":
        offers["choose"] = offer("fire", [other for other in alike if other.kind == "ammo"])
    if tracker.holder is None:
        offers["remove"] = offer("remove-tracker", [t for t in trackers(hero) if t.holder is None])
    else:
        offers["remove"] = refused(
            f"{tracker.name} comes from a trait, and goes when the trait does."
        )
    return offers


def _odds_rows(hero: Hero) -> list[ListRow]:
    rows = []
    for stat in STATS:
        for kind in ("normal", "increased", "decreased"):
            odds = chances(hero.stats[stat], kind, hero.rules)
            name = f"{stat.title()} {signed(hero.stats[stat])}" if kind == "normal" else ""
            bars = Chance(odds.good, 4, "good"), Chance(odds.bad, 4, "bad")
            rows.append(ListRow((stat, kind), (strong(name), kind, *bars)))
    return rows


def _roll_offers(key: tuple[str, str]) -> Offers:
    stat, kind = key
    roll = Offer("roll", {"stat": stat} if kind == "normal" else {"stat": stat, kind: True})
    boxes = refused("Select some boxes to mark, in the other list.")
    return {"choose": roll._replace(ready=True), "roll": roll, "more": boxes, "less": boxes}
