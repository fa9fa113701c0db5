"""A Tavern Tales character as a display-neutral sheet."""

from collections.abc import Iterator

from tales_tui.core.edits import without_secrets
from tales_tui.core.sheet import Boxes, Row, Section, Sheet, details, problem_list, story, with_page
from tales_tui.core.text import counted, signed
from tales_tui.tavern.bolsters import held
from tales_tui.tavern.catalogue import standard_item_traits
from tales_tui.tavern.checks import problems
from tales_tui.tavern.choices import named_choices
from tales_tui.tavern.effect_words import standing
from tales_tui.tavern.minions import budget_reason, clauses, on_its_own
from tales_tui.tavern.model import STATS, Entry, Hero, Item, Minion
from tales_tui.tavern.prices import holder_price, item_price, item_slots, tally, traits_price
from tales_tui.tavern.rules import STANDARD
from tales_tui.tavern.secrets import public
from tales_tui.tavern.statement import charges, entry_label, opening
from tales_tui.tavern.trackers import Tracker, boxes_left, trackers
from tales_tui.tavern.traits import CATEGORIES, OwnedTrait

TITLE = "Tavern Tales"
OPEN = "still to agree"
SHARES = "its owner's gear, Conditions and damage"
UNDATED = "Ledger:"
LEDGER_LINES = 12
"""A sum names this many of the latest entries, and folds the earlier ones into a line."""


def build_sheet(hero: Hero, *, private: bool = False, brief: bool = False) -> Sheet:
    found, hero = problems(hero), hero if private else public(hero)
    broken = problem_list(without_secrets(found, problems(hero)))
    minions = tuple(
        _sheet(on_its_own(hero, minion), _minion_head(hero, minion), brief, ())
        for minion in hero.minions
    )
    head = details(
        Kind="Monster" if hero.kind == "monster" else "", Player=hero.player, Concept=hero.concept
    )
    sheet = _sheet(hero, head, brief, (_house_rules(hero), broken, *story(hero, private)), minions)
    return with_page(sheet, "tales_tui.tavern.page:page", hero)


def _minion_head(owner: Hero, minion: Minion) -> tuple[Row, ...]:
    return details(
        Owner=owner.name,
        Contract=minion.contract,
        Terms="; ".join(clauses(owner, minion)),
        Budget=budget_reason(minion.budget),
        Shares=SHARES if minion.form else "",
    )


def _sheet(
    hero: Hero,
    head: tuple[Row, ...],
    brief: bool,
    tail: tuple[Section, ...],
    minions: tuple[Sheet, ...] = (),
) -> Sheet:
    sections = [_challenge(hero), _traits(hero, brief), *_choices(hero)]
    if hero.kind != "monster":
        sections.insert(0, _stats(hero))
        head += _balances(hero)
    elif hero.xp_total is not None:
        head += (Row("XP total", str(hero.xp_total)),)
    if hero.kind == "hero" or hero.items or hero.body:
        sections.append(_items(hero, brief))
    if hero.kind != "monster":
        sections.append(_sum(hero, "xp", "How the XP adds up"))
    if _has_treasure(hero):
        sections.append(_sum(hero, "treasure", "How the Treasure adds up"))
    return Sheet(hero.name, TITLE, head, (*sections, *tail), _short(hero), minions)


def blank_sheet() -> Sheet:
    labels = ("Player", "Concept", "XP", "Treasure")
    challenge = (Row("Challenge Number", boxes=Boxes(STANDARD.challenge_number)), Row("Conditions"))
    sections = (
        Section("Stats", "figures", tuple(Row(stat.title()) for stat in STATS)),
        Section("Challenge", "fields", (*challenge, Row("Defenses"), Row("Bolsters"))),
        Section("Traits", "entries", ()),
        Section("Items", "entries", ()),
        Section("How the XP adds up", "sums", ()),
        Section("How the Treasure adds up", "sums", ()),
        Section("Notes", "prose", ()),
    )
    sheet = Sheet("", TITLE, tuple(map(Row, labels)), sections, ())
    return with_page(sheet, "tales_tui.tavern.page:blank_page")


def _has_treasure(hero: Hero) -> bool:
    sums = tally(hero)
    return hero.kind == "hero" or bool(sums.treasure_earned or sums.treasure_spent)


def _balances(hero: Hero) -> tuple[Row, ...]:
    sums = tally(hero)
    treasure = f"{sums.treasure_left} left of {sums.treasure_earned}"
    return details(
        XP=f"{sums.xp_left} left of {sums.xp_earned}",
        Treasure=treasure if _has_treasure(hero) else "",
        Phase="In play" if hero.phase == "play" else "",
    )


def _stats(hero: Hero) -> Section:
    rows = tuple(Row(stat.title(), signed(hero.stats[stat])) for stat in STATS)
    return Section("Stats", "figures", rows)


def _challenge(hero: Hero) -> Section:
    number, left = hero.rules.challenge_number, boxes_left(hero)
    rows = [Row("Challenge Number", "" if left else "Defeated", boxes=Boxes(number, number - left))]
    rows += details(Conditions="; ".join(hero.play.conditions))
    rows += map(_tracker_row, trackers(hero))
    rows += details(Bolsters=_with_names(str(held(hero) or ""), hero.play.purposes))
    return Section("Challenge", "fields", tuple(rows))


def _with_names(count: str, names: tuple[str, ...]) -> str:
    return f"{count}: {'; '.join(names)}" if names else count


def _tracker_row(tracker: Tracker) -> Row:
    if tracker.has_boxes:
        return Row(tracker.name, tracker.when, boxes=Boxes(tracker.most or 1, tracker.value))
    if tracker.kind == "ammo":
        most, state = tracker.most or 1, "not needed" if tracker.idle else ""
        boxes = Boxes(most, most - tracker.value)
        return Row(tracker.name, "fired" if tracker.fired else state, boxes=boxes)
    return Row(tracker.name, _with_names(standing(tracker), tracker.names))


def _choices(hero: Hero) -> list[Section]:
    rows = tuple(Row(choice.title, choice.text or OPEN) for choice in named_choices(hero))
    return [Section("Choices", "fields", rows)] if rows else []


def _traits(hero: Hero, brief: bool) -> Section:
    rows = []
    for trait in sorted(hero.traits, key=lambda trait: CATEGORIES.index(trait.category)):
        tags = [trait.category.title()]
        if trait.free:
            tags.append("free")
        if trait.upgrades:
            tags.append(counted(len(trait.upgrades), "upgrade"))
        lines = [trait.summary, *(f"Upgrade: {effect}" for effect in trait.upgrades if effect)]
        text = "" if brief else "\n".join(filter(None, lines))
        rows.append(Row(trait.title, tags=tuple(tags), text=text))
    unpriced = hero.kind == "monster" and hero.xp_total is None
    aside = "" if unpriced else f"{traits_price(hero.traits)} XP"
    return Section("Traits", "entries", tuple(rows), aside)


def _trait_list(traits: tuple[OwnedTrait, ...]) -> str:
    """Each trait, with whatever its price depends on that its name does not tell."""
    said = []
    for trait in traits:
        facts = (
            (trait.category.title(), not _standard(trait)),
            ("power" if trait.power else "free", trait.free),
            ("paid", trait.paid),
            (counted(len(trait.upgrades), "upgrade"), trait.upgrades),
        )
        tags = ", ".join(tag for tag, holds in facts if holds)
        said.append(f"{trait.title} ({tags})" if tags else trait.title)
    return ", ".join(said)


def item_tags(item: Item) -> Iterator[str]:
    yield counted(item_slots(item), "slot")
    if item.value:
        yield f"value {item.value}"
    if item_price(item) != item.value:
        yield f"{item_price(item)} Treasure"
    if item.magic:
        yield "magic" if item.identified else "unidentified magic"


def _standard(trait: OwnedTrait) -> bool:
    return standard_item_traits().get(trait.name) == trait.category


def explained(traits: tuple[OwnedTrait, ...]) -> list[str]:
    """What an item's powers and homebrew do. The book's own item traits go by name alone."""
    unusual = (t for t in traits if t.summary and (t.power or not _standard(t)))
    return [*dict.fromkeys(f"{t.name}: {t.summary}" for t in unusual)]


def _item_text(notes: str, traits: tuple[OwnedTrait, ...], brief: bool) -> str:
    return "\n".join(filter(None, (notes, *(() if brief else explained(traits)))))


def _items(hero: Hero, brief: bool) -> Section:
    rows = [
        Row(
            item.name,
            _trait_list(item.traits),
            tuple(item_tags(item)),
            _item_text(item.notes, item.traits, brief),
        )
        for item in hero.items
    ]
    if hero.body:
        rows.append(
            Row(
                "Body",
                _trait_list(hero.body),
                (f"{holder_price(hero, 'body')} Treasure",),
                _item_text("", hero.body, brief),
            )
        )
    sums = tally(hero)
    aside = f"{sums.slots_used} of {counted(sums.slots_capacity, 'slot')}"
    return Section("Items", "entries", tuple(rows), "" if hero.kind == "monster" else aside)


def _dated(entry: Entry) -> str:
    return f"{entry.date or UNDATED} {entry_label(entry)}"


def _sum(hero: Hero, unit: str, title: str) -> Section:
    start = opening(hero)
    entries = [entry for entry in hero.ledger if getattr(entry, unit)]
    earlier = entries[:-LEDGER_LINES] if len(entries) > LEDGER_LINES + 1 else []
    lines = [(_dated(e), getattr(e, unit)) for e in entries[len(earlier) :]]
    if earlier:
        folded = sum(getattr(e, unit) for e in earlier)
        lines.insert(0, (f"{UNDATED} {len(earlier)} earlier entries", folded))
    lines += [(line.label, getattr(line, unit)) for line in charges(hero) if getattr(line, unit)]
    rows = (
        Row(start.label, str(getattr(start, unit))),
        *(Row(label, signed(amount)) for label, amount in lines),
        Row("Left", str(getattr(tally(hero), f"{unit}_left"))),
    )
    return Section(title, "sums", rows)


def _house_rules(hero: Hero) -> Section:
    rows = tuple(
        Row(name, f"{value} (standard {standard})")
        for name, value, standard in hero.rules.differences(STANDARD)
        if hero.kind != "monster"
    )
    return Section("House rules", "fields", rows)


def stat_line(hero: Hero) -> str:
    if hero.kind == "monster":
        return ""
    return ", ".join(f"{stat.title()} {signed(hero.stats[stat])}" for stat in STATS)


def box_line(hero: Hero, form: str = "{name} {left}/{most}") -> str:
    """The defense boxes and ammo that are left."""
    parts = []
    for tracker in trackers(hero):
        if tracker.kind in ("defense", "ammo") and not tracker.idle:
            parts.append(form.format(name=tracker.name, left=tracker.left, most=tracker.most))
    return ", ".join(parts)


def _short(hero: Hero) -> tuple[str, ...]:
    conditions = "; ".join(hero.play.conditions)
    challenge = f"Challenge {boxes_left(hero)}/{hero.rules.challenge_number}"
    state = (challenge, box_line(hero), conditions and f"Conditions: {conditions}")
    return " - ".join(filter(None, (hero.name, stat_line(hero)))), ", ".join(filter(None, state))
