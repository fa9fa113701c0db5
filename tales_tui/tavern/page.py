"""A Tavern Tales sheet, laid out to play on."""

from collections.abc import Iterator
from dataclasses import replace

from tales_tui.core.page import Line, Page, Part, Pips
from tales_tui.core.sheet import Section, Sheet
from tales_tui.core.text import counted
from tales_tui.tavern.choices import answers_of
from tales_tui.tavern.minions import acting, on_its_own
from tales_tui.tavern.model import STATS, Hero, Holder, OtherShape
from tales_tui.tavern.pips import bolster_line, challenge_line, pips_of, tracker_line
from tales_tui.tavern.prices import tally
from tales_tui.tavern.rules import STANDARD, Rules
from tales_tui.tavern.sheet import OPEN, item_tags
from tales_tui.tavern.trackers import Tracker, trackers
from tales_tui.tavern.traits import CATEGORIES, OwnedTrait
from tales_tui.tavern.weapons import weapons

_BALANCES = ("XP", "Treasure")
_LEGEND = "boxes spent, circles held"


def page(sheet: Sheet, hero: Hero) -> Page:
    minions = [on_its_own(hero, minion) for minion in hero.minions]
    rest = [_part(section) for section in sheet.sections if section.title not in _REDRAWN]
    head = (row for row in sheet.details if row.label not in (*_BALANCES, "Phase"))
    return Page(
        sheet.name,
        sheet.game,
        tuple(map(Line.of, head)),
        (*_figures(sheet, hero), *_play(hero), *rest),
        tuple(map(_minion, sheet.minions, minions, range(len(minions)))),
        (*_cards(hero), *(card for minion in minions for card in _cards(minion, minion.name))),
    )


_REDRAWN = ("Stats", "Challenge")


def _part(section: Section) -> Part:
    held = len(section.rows)
    spare = {"Traits": max(6 - 2 * held, 1), "Items": max(4 - held, 2)}
    part = Part.of(section, spare.get(section.title, 0))
    if section.title != "Choices":
        return part
    return replace(part, lines=tuple(replace(x, write=x.value == OPEN) for x in part.lines))


def _stats(sheet: Sheet) -> tuple[Line, ...]:
    return tuple(Line.of(row) for s in sheet.sections if s.title == "Stats" for row in s.rows)


def _figures(sheet: Sheet, hero: Hero) -> Iterator[Part]:
    if hero.kind != "monster":
        sums = tally(hero)
        left = (sums.xp_left, sums.xp_earned), (sums.treasure_left, sums.treasure_earned)
        balances = (
            Line(name, f"{now} left of {earned}", write=True)
            for name, (now, earned) in zip(_BALANCES, left, strict=True)
        )
        yield Part("", "figures", (*_stats(sheet), *balances))


def _conditions(hero: Hero) -> Line:
    return Line("Conditions", "; ".join(hero.play.conditions), write=True)


def _tracked(hero: Hero, prefix: str = "") -> list[tuple[Tracker, Line]]:
    return [(t, tracker_line(t, f"{prefix}tracker-{n}")) for n, t in enumerate(trackers(hero))]


def _play(hero: Hero) -> Iterator[Part]:
    tracked = _tracked(hero)
    defenses = tuple(line for tracker, line in tracked if tracker.kind == "defense")
    others = tuple(line for tracker, line in tracked if tracker.kind != "defense")
    health = challenge_line(hero), _conditions(hero)
    yield Part("Challenge", "fields", health, spare=1, half=True)
    yield Part("Defenses", "fields", defenses, "clear after a challenge", half=True)
    if hero.kind == "monster":
        yield Part("Trackers", "fields", others, _LEGEND, half=True)
        return
    yield Part("Trackers", "fields", (bolster_line(hero), *others), _LEGEND, half=True)
    yield Part("Weapons", "rolls", _weapons(hero, acting(hero)), spare=1, half=True)
    yield _how_to_roll(hero.rules)


def _roll(stat: str, roller: Hero) -> str:
    bonus = roller.stats[stat]
    return f"3d20 {'−' if bonus < 0 else '+'} {abs(bonus)}"


def _weapons(hero: Hero, roller: Hero) -> tuple[Line, ...]:
    shape = "" if roller is hero else f"as {roller.name}"
    return tuple(
        Line(w.name, _roll(w.stat, roller), tuple(filter(None, (w.stat.title(), shape))))
        for w in weapons(hero)
    )


def _how_to_roll(rules: Rules) -> Part:
    good, bad = rules.good_tale, rules.bad_tale
    between = f" From {good} to {bad}, both." if good < bad else ""
    steps = (
        "Roll 3d20, keep the middle die, and add a stat.",
        "Increased, keep the highest. Decreased, the lowest. Spend a bolster to increase a roll.",
        f"On {good} or more, you tell a Good Tale. "
        f"On {bad} or less, the GM tells a Bad Tale.{between}",
    )
    return Part("How to roll", "steps", tuple(Line("", text=step) for step in steps), half=True)


def _minion(sheet: Sheet, minion: Hero, place: int) -> Page:
    """A form has its owner's boxes, so it shows only those of its own traits."""
    prefix = f"minion-{place}-"
    if isinstance(minion, OtherShape):  # its trackers count its owner's gear, so none is keyed
        own = (t for t in trackers(minion) if t.holder is not None and t.slot != "shared")
        boxes = [tracker_line(tracker, "") for tracker in own]
    else:
        boxes = [challenge_line(minion, prefix), *(line for _, line in _tracked(minion, prefix))]
        boxes += [bolster_line(minion, prefix)] if minion.play.bolsters else []
        boxes.append(_conditions(minion))
    parts = (
        Part("", "figures", _stats(sheet)),
        Part("", "rolls", _weapons(minion, minion)),
        Part("", "fields", tuple(boxes)),
        *(Part.of(section) for section in sheet.sections if section.title not in _REDRAWN),
    )
    head = (row for row in sheet.details if row.label not in ("Owner", "Phase"))
    return Page(sheet.name, sheet.game, tuple(map(Line.of, head)), parts)


def _trait_text(hero: Hero, trait: OwnedTrait) -> str:
    answers = answers_of(hero, trait)
    said = (
        trait.summary,
        *(f"Upgrade: {effect}" for effect in trait.upgrades if effect),
        *(f"{q.name}: {answers[q.name] or OPEN}" for q in trait.questions),
    )
    return "\n".join(filter(None, said))


def _card_pips(hero: Hero, holder: Holder, index: int | None = None) -> tuple[Pips, ...]:
    found = (t for t in trackers(hero) if t.holder == holder and index in (None, t.index))
    return tuple(
        replace(pips, label=f"{t.rule.name} {pips.label}".strip())
        for t in found
        for pips in pips_of(t)
    )


def _cards(hero: Hero, whose: str = "") -> Iterator[Line]:
    mark = (whose,) if whose else ()
    for index, trait in sorted(
        enumerate(hero.traits), key=lambda e: CATEGORIES.index(e[1].category)
    ):
        tags = (f"{trait.category.title()} trait", *mark)
        upgrades = counted(len(trait.upgrades), "upgrade") if trait.upgrades else ""
        pips = _card_pips(hero, "self", index)
        yield Line(trait.title, upgrades, tags, _trait_text(hero, trait), pips)
    for holder in hero.holders()[1:]:
        item = hero.items[holder] if isinstance(holder, int) else None
        if item or hero.body:
            said = [item.notes if item else ""]
            said += [
                f"{t.title}: {_trait_text(hero, t)}".removesuffix(": ")
                for t in hero.traits_on(holder)
            ]
            rolls = (w for w in weapons(hero) if w.holder == holder)
            yield Line(
                hero.holder_name(holder),
                "; ".join(f"{w.stat.title()}: {_roll(w.stat, acting(hero))}" for w in rolls),
                ("Item", *mark, *item_tags(item)) if item else ("Body", *mark),
                "\n".join(filter(None, said)),
                _card_pips(hero, holder),
            )


def blank_page(sheet: Sheet) -> Page:
    def named(shape: Pips) -> tuple[Line, ...]:
        return (Line("", pips=(shape,), write=True),) * 3

    figures = (*(Line(s.title()) for s in STATS), *(Line(name, write=True) for name in _BALANCES))
    health = (
        Line("Challenge Number", pips=(Pips(STANDARD.challenge_number),)),
        Line("Conditions", write=True),
    )
    bolsters = Line("Bolsters", pips=(Pips(3, shape="dot"),), write=True)
    parts = (
        Part("", "figures", figures),
        Part("Challenge", "fields", health, spare=1, half=True),
        Part("Defenses", "fields", named(Pips(3)), "clear after a challenge", half=True),
        Part(
            "Trackers", "fields", (bolsters, *named(Pips(5, shape="dot"))[1:]), _LEGEND, half=True
        ),
        Part("Weapons", "rolls", (Line("", "3d20 +", write=True),) * 4, half=True),
        _how_to_roll(STANDARD),
        Part("Traits", "entries", spare=9),
        Part("Items", "entries", spare=5),
        *(Part.of(section, spare=5) for section in sheet.sections if section.layout == "sums"),
    )
    head = (Line("Player", write=True), Line("Concept", write=True))
    return Page("", sheet.game, head, parts, cards=(Line(""),) * 9)
