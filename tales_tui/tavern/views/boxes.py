"""The Play tab's first list: damage, Conditions, trackers, bolsters and the minions' boxes."""

from collections.abc import Iterable, Iterator
from typing import Any

from tales_tui.core.cells import Cell, Marked, Span, Switch, muted
from tales_tui.core.offers import Link, Offer, Offers, refused
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import fold
from tales_tui.core.views import Detail, Line, ListRow
from tales_tui.tavern.bolsters import bolsters, held
from tales_tui.tavern.effect_words import refill_words, standing
from tales_tui.tavern.model import Hero, OtherShape
from tales_tui.tavern.tracker_offers import offer
from tales_tui.tavern.trackers import Tracker, boxes_left, on_sheet, starting, trackers

_DAMAGE = "A Bad Tale marks at least one box. They clear when the challenge ends."
_CONDITION = "A Condition holds its box until you shed it."
_BOLSTERS = "Spend one to increase a roll that it is for."


def own_lines(hero: Hero, in_use: Iterable[Line] = ()) -> Iterator[Line]:
    """`in_use` are the lines of the minion that the hero has shifted to."""
    yield from _health(hero, "Challenge")
    shifts = [tracker for tracker in trackers(hero) if tracker.rule.does == "shift"]
    yield from _trackers(hero, shifts)
    yield from in_use
    yield from _trackers(hero, [tracker for tracker in trackers(hero) if tracker not in shifts])
    if hero.kind != "monster":
        yield from _bolsters(hero)


def minion_lines(ref: Ref, minion: Hero, in_use: bool) -> Iterator[Line]:
    """A form shares its owner's boxes, so it shows only its traits' own, and only while in use."""
    if isinstance(minion, OtherShape):
        own = [t for t in trackers(minion) if t.holder in ("self", "body") and t.slot != "shared"]
        lines, indent = [*_trackers(minion, own if in_use else [])], 0
    else:
        lines, indent = [*_health(minion, ref.name), *_trackers(minion, [*trackers(minion)])], 2
    for number, (row, about, offers) in enumerate(lines):
        inside = row.indent + (indent if number else 0)
        offers = {"condition": Offer("add-condition"), **offers}
        theirs = {role: _for(ref, step) for role, step in offers.items()}
        if not number and indent:
            about = f"{ref.name} is your minion. {about}"
            theirs["open"] = Link("minion", ref)
        yield Line(row._replace(key=(ref, row.key), indent=inside), about, theirs)


def _for(minion: Ref, step: Any) -> Any:
    return step._replace(minion=minion) if isinstance(step, Offer) else step


def _ready(step: Offer) -> Offer:
    return step._replace(ready=True)


def _left(boxes: Marked) -> Cell:
    left = muted(f"{boxes.total - boxes.marked} left")
    return [boxes, " ", left] if boxes.total <= 7 else left


def _health(hero: Hero, name: str) -> Iterator[Line]:
    number, left = hero.rules.challenge_number, boxes_left(hero)
    title: Cell = name
    if not left:
        title = Span("DEFEATED" if name == "Challenge" else f"{name} DEFEATED", "alarm")
    more, less = Offer("damage", ready=True), Offer("heal", ready=True)
    row = ListRow("damage", (title, _left(Marked(number - left, number, "bad"))))
    yield Line(row, _DAMAGE, {"choose": more, "more": more, "less": less})
    for ref in refs(hero.play.conditions):
        row = ListRow(("condition", ref), [Span(ref.name, mark="box")], "caution", indent=2)
        stays = dict.fromkeys(("choose", "more", "less"), refused(_CONDITION))
        yield Line(
            row, _CONDITION, {**stays, "remove": Offer("remove-condition", {"condition": ref})}
        )


def _bolsters(hero: Hero) -> Iterator[Line]:
    gain, spend = Offer("gain-bolster"), Offer("spend-bolster")
    row = ListRow("bolsters", ("Bolsters", f"{held(hero)} held"))
    yield Line(row, _BOLSTERS, {"choose": gain, "more": gain, "less": spend})
    own = {b.purpose: Ref(b.purpose) for b in bolsters(hero) if b.named and not b.tracker}
    for ref in refs(hero.play.purposes):
        spend = Offer("spend-bolster", {"purpose": own[ref.name]}, ready=True)
        row = ListRow(("bolster", ref), [ref.name], "muted", indent=2)
        yield Line(row, f"A bolster: {ref.name}", {"more": gain, "less": spend, "remove": spend})


def _state(tracker: Tracker) -> Cell:
    if tracker.has_boxes:
        return muted("not now") if tracker.idle else _left(Marked(tracker.value, tracker.most or 1))
    if tracker.kind == "ammo":
        fired = Span("fired " if tracker.fired else "", "caution")
        return muted("not needed") if tracker.idle else [fired, standing(tracker)]
    if tracker.kind == "switch":
        return Switch(bool(tracker.value), standing(tracker))
    if tracker.kind == "list":
        return standing(tracker) if tracker.value or tracker.most else muted("none")
    if starting(tracker):
        return f"{tracker.value} left"
    return f"{standing(tracker)} held"


def _about(hero: Hero, tracker: Tracker) -> str:
    source = ""
    if tracker.holder is not None and tracker.slot != "shared":
        source = hero.traits_on(tracker.holder)[tracker.index].name
    facts = [
        tracker.name if source in tracker.name else f"{tracker.name}, from {source}",
        tracker.when[:1].upper() + tracker.when[1:],
        tracker.purpose and f"Spend one to increase a roll: {tracker.purpose}",
        "" if tracker.kind == "ammo" else refill_words(tracker),
        tracker.idle,
    ]
    return " ".join(f"{fact.rstrip('.')}." for fact in facts if fact)


def _crossing(hero: Hero, tracker: Tracker) -> Offer:
    """With several names, it asks which."""
    return offer(hero, "cross-off", tracker, **({} if tracker.names[1:] else {"entry": 1}))


def _offers(hero: Hero, tracker: Tracker) -> Offers:
    def do(id: str, **args: Any) -> Offer:
        return _ready(offer(hero, id, tracker, **args))

    if tracker.has_boxes:
        more, less = do("mark"), do("clear")
    elif tracker.kind == "switch":
        more, less = do("switch"), do("switch", state="off")
    elif tracker.kind == "list":
        named = tracker.names and tracker.value == len(tracker.names)
        more = offer(hero, "add-name", tracker)
        less = _crossing(hero, tracker) if named else do("take-from")
    else:
        more, less = do("add-to"), do("take-from")
    remove = refused(f"{tracker.name} comes from a trait, and goes when the trait does.")
    return {
        "choose": do("fire") if tracker.kind == "ammo" else more,
        "more": more,
        "less": less,
        "refill": do("refill"),
        "remove": do("remove-tracker") if tracker.holder is None else remove,
    }


def _with_their_defenses(shown: list[Tracker]) -> list[Tracker]:
    """What a defense needs stands right under it."""
    found = [*shown]
    for defense in (tracker for tracker in shown if tracker.kind == "defense"):
        for other in shown:
            tied = fold(other.rule.name) == fold(defense.rule.needs)
            if tied and (other.holder, other.index) == (defense.holder, defense.index):
                found.remove(other)
                found.insert(found.index(defense) + 1, other)
    return found


def _trackers(hero: Hero, shown: list[Tracker]) -> Iterator[Line]:
    every = trackers(hero)
    keys = dict(zip(every, refs(tracker.name for tracker in every), strict=True))
    for tracker in _with_their_defenses(shown):
        ref = keys[tracker]
        conditional = tracker.kind == "defense" and tracker.when
        name: Cell = [tracker.name, muted(" *")] if conditional else tracker.name
        about, offers = _about(hero, tracker), _offers(hero, tracker)
        yield Line(ListRow(ref, (name, _state(tracker))), about, offers)
        if tracker.names:
            there = on_sheet(hero, tracker)
            gone = [] if there is None else [name for name in tracker.names if name not in there]
            names = "; ".join(f"{n} (gone)" if n in gone else n for n in tracker.names)
            cross = _crossing(hero, tracker)
            own = {**offers, "choose": cross, "less": cross, "remove": cross}
            yield Line(ListRow((ref, "names"), [names], "muted", indent=2), f"{names}.", own)
        if tracker.kind == "counter" and tracker.value and tracker.purpose not in tracker.name:
            yield Line(ListRow(None, [tracker.purpose], "muted", indent=2), "", {})


def detail(line: Line) -> Detail:
    return Detail("", [muted(line.about) if isinstance(line.about, str) else line.about])
