"""The Play tab: all that a turn needs. `boxes` has its first list."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tales_tui.core.actions import Context
from tales_tui.core.cells import Button, Cell, Hint, Span, muted, strong
from tales_tui.core.dice import percent
from tales_tui.core.offers import Link, Menu, Offer, Offers, Step, cancel, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.roll_log import log_line, whole_log
from tales_tui.core.text import listed, signed
from tales_tui.core.views import Detail, Line, ListRow, Query, RowList, View
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.choices import answers_of, questions
from tales_tui.tavern.minions import acting, as_heroes, shifted_into
from tales_tui.tavern.model import STATS, Hero, Holder, OtherShape
from tales_tui.tavern.offers import holder_args
from tales_tui.tavern.rolls import RollKind, chances, thresholds
from tales_tui.tavern.trackers import trackers
from tales_tui.tavern.traits import OwnedTrait
from tales_tui.tavern.updates import all_updates
from tales_tui.tavern.views import boxes
from tales_tui.tavern.weapons import Weapon, weapons

_HELP = """
    "Begin play" ends the building phase: from then on stats can't be lowered for XP, nothing is
    refunded by accident, and the ledger records each purchase. You can go back.

    A Bad Tale marks at least one box of your Challenge Number, and with none left you are defeated.
    Your GM sets the number (house rules, on the Sheet tab); 3 is only this builder's default. Mark
    a defense box in place of damage when it fits; * means that it doesn't always. A Condition is 1
    damage that stays until you remove it.

    Under You is all that your traits keep, and each minion's boxes. The line below says when the
    selected one refills. Ending a challenge clears damage and defense boxes, and uses up 1 ammo of
    each weapon that fired. Press {time} for a rest, a new session or a new quest, and {refill} for
    what comes back as agreed.

    A roll is 3d20 plus a stat, and a weapon rolls its own. Normal keeps the middle die, increased
    the highest and decreased the lowest: {edge} switches between them. Press {roll} to spend a
    bolster, which increases a roll, or to type dice. Good and Bad are the chances of each Tale.
"""
_NEXT: dict[RollKind, RollKind] = {
    "normal": "increased",
    "increased": "decreased",
    "decreased": "normal",
}
_TIME = Menu(
    "Time passes",
    [
        Offer("rest", label="Rest", aside="ends any challenge"),
        Offer("new-session", label="A new session"),
        Offer("new-quest", label="A new quest", aside="ends any challenge"),
    ],
    "Each refills the trackers that wait for it, and says which.",
)
_NO_BOXES = dict.fromkeys(("more", "less"), refused("Select some boxes to mark, under You."))


def view(hero: Hero, context: Context, query: Query) -> View:
    index = shifted_into(hero)
    minion = None if index is None else refs(m.name for m in hero.minions)[index]
    lines = [*_lines(hero, context, index)]
    keyed = {line.row.key: line for line in lines}
    you = RowList(
        "You" if minion is None else f"You, as {minion.name}",
        [line.row for line in lines],
        lambda key: boxes.detail(keyed[key]),
        lambda key: keyed[key].offers,
    )
    offers: dict[str, Step] = {
        "condition": Offer("add-condition"),
        "end": Offer("end-challenge"),
        "time": _TIME,
        "add": Offer("add-tracker"),
        "refill": refused("Select a tracker to refill."),
        "remove": refused("Select a Condition, a name on a list, or a tracker that you added."),
    }
    traits = _traits(_sheets(hero, minion))
    if hero.kind == "monster":
        return View(_HELP, [you, traits], offers)
    kind: RollKind = query.get("kind", "normal")
    offers |= {"phase": _phase(hero), "log": whole_log(query)}
    offers["edge"] = Link("show", {"kind": _NEXT[kind]})
    return View(_HELP, [you, _rolls(hero, minion, kind), traits], offers, log_line(query))


def _lines(hero: Hero, context: Context, shifted: int | None) -> Iterator[Line]:
    named = zip(refs(m.name for m in hero.minions), as_heroes(hero), strict=True)
    theirs = [boxes.minion_lines(*both, n == shifted) for n, both in enumerate(named)]
    yield from boxes.own_lines(hero, () if shifted is None else theirs.pop(shifted))
    for lines in theirs:
        yield from lines
    if hero.kind != "monster" and hero.phase == "building":
        row = ListRow("phase", [Button("Begin play", "phase", adds=False)], "accent")
        about = "From then on nothing is refunded by accident."
        yield Line(row, about, {"choose": Offer("begin-play"), **_NO_BOXES})
    if names := all_updates(hero, catalogue(context.library)):
        row = ListRow("accept", [Button("Accept more trackers")], "accent")
        about = f"The builder can keep more for {listed(names)}. Your marks and balances stay."
        yield Line(row, about, {"choose": Offer("accept-trackers"), **_NO_BOXES})


def _phase(hero: Hero) -> Step:
    if hero.phase == "building":
        return Offer("begin-play")
    back = Offer("back-to-building", label="Go back to building")
    intro = "While building, whatever you remove is refunded in full. The ledger will say so."
    return Menu("Go back to building?", [cancel("Stay in play"), back], intro)


def _sheets(hero: Hero, minion: Ref | None) -> dict[Ref | None, Hero]:
    """Whose weapons and traits are in use. A form stands in for its owner, and a machine adds."""
    sheets: dict[Ref | None, Hero] = {minion: acting(hero)}
    return sheets if isinstance(acting(hero), OtherShape) else sheets | {None: hero}


def _rolls(hero: Hero, minion: Ref | None, kind: RollKind) -> RowList:
    stats, sheets = acting(hero).stats, _sheets(hero, minion)
    roller = [*sheets][-1]
    armed: dict[Any, Weapon] = {
        weapon.name if who == roller else (who, weapon.name): weapon
        for who, sheet in sheets.items()
        for weapon in weapons(sheet)
    }

    def row(key: Any, name: Cell, stat: str, told: str) -> ListRow:
        odds = chances(stats[stat], kind, hero.rules)
        good, bad = Span(percent(odds.good), "good"), Span(percent(odds.bad), "bad")
        return ListRow(key, (name, [muted(told), signed(stats[stat])], good, bad))

    rows = [row(key, strong(w.name), w.stat, f"{w.stat.title()} ") for key, w in armed.items()]
    rows += [row(stat, stat.title(), stat, "") for stat in STATS]
    on = [t for t in trackers(hero) if t.kind == "switch" and t.value and t.when]
    reminder = " ".join(f"{t.name}: {t.when}." for t in on)

    def detail(key: Any) -> Detail:
        if reminder:
            return Detail("", [Span(reminder, "caution")])
        if key in armed:
            return Detail("", [muted(f"{armed[key].trait.title}: {armed[key].trait.summary}")])
        return Detail("", [Hint(f"{thresholds(hero.rules)} Press {{choose}} to roll.", "muted")])

    def offers(key: Any) -> Offers:
        who, name = (roller, key) if isinstance(key, str) else key
        args = {"stat": name} if kind == "normal" else {"stat": name, kind: True}
        roll = Offer("roll", args, minion=who)
        line = partial(_line_menu, sheets[who], roll)
        return {"choose": roll._replace(ready=True), "roll": roll, "line": line, **_NO_BOXES}

    return RowList(
        f"Roll: {kind}", rows, detail, offers, (Hint("{edge} changes it"), "", "Good", "Bad")
    )


def _line_menu(hero: Hero, roll: Offer) -> Menu:
    from tales_tui.tavern.actions.roll_lines import menu

    return menu(hero, roll)


def trait_list(hero: Hero, minion: Ref | None) -> RowList:
    return _traits({minion: hero})


def _traits(sheets: dict[Ref | None, Hero]) -> RowList:
    found: dict[Any, tuple[Hero, Holder, OwnedTrait]] = {}
    for who, hero in sheets.items():
        for holder, index, trait in hero.working():
            if holder == "self" or trait.power:
                ref = refs(t.title for t in hero.traits_on(holder))[index]
                found[holder, ref, who] = hero, holder, trait

    def text(hero: Hero, holder: Holder, trait: OwnedTrait) -> list[Cell]:
        source = "" if holder == "self" else f" from {hero.holder_name(holder)}"
        said: list[Cell] = [strong(trait.title), f"{source}: ", trait.summary]
        said += [f" Upgrade: {effect}" for effect in trait.upgrades if effect]
        answers = answers_of(hero, trait)
        for question in trait.questions:
            answer = answers[question.name] or "still to agree"
            said.append(Span(f" {question.name}: {answer}.", "accent"))
        return said

    def detail(key: Any) -> Detail:
        return Detail("", [text(*found[key])] if key else [])

    def offers(key: Any) -> Offers:
        if key is None:
            return {}
        hero, holder, trait = found[key]
        choose: Step = Link("text", (trait.title, trait.summary))
        if questions(trait):
            which = {**holder_args(hero, holder), "trait": key[1]}
            choose = Offer("change-choice", which, minion=key[2])
        return {"choose": choose, **_NO_BOXES}

    rows = [
        ListRow(key, [[trait.title, "  ", muted(" ".join(trait.summary.split()))]])
        for key, (*_, trait) in found.items()
    ]
    return RowList("Traits", rows or [ListRow(None, ["None yet."], "muted")], detail, offers)
