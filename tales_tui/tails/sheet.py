"""A Tales & Tails hero as a display-neutral sheet, in four sections."""

from tales_tui.core.sheet import Boxes, Row, Section, Sheet, details, problem_list, story, with_page
from tales_tui.core.text import signed
from tales_tui.tails.cards import STATS, Card, Origin, Species, Stat
from tales_tui.tails.checks import problems
from tales_tui.tails.conditions import EFFECTS
from tales_tui.tails.model import MOST_SPECKS, Hero
from tales_tui.tails.numbers import Sum, bonus, defenses, hp, max_hp, overwhelmed
from tales_tui.tails.rolls import ACTION_VERBS, DEFENSIVE_VERBS

TITLE = "Tales & Tails"
HOMEBREW = "homebrew"
_MOST_HP_BOXES = 30


def build_sheet(hero: Hero, *, private: bool = False, brief: bool = False) -> Sheet:
    sections = (
        Section("Hero", "figures", tuple(_stat(hero, stat) for stat in STATS)),
        Section("", "figures", _defenses(hero)),
        Section("", "fields", _health(hero)),
        Section("Conditions", "entries", _conditions(hero)),
        *_origin("Gifts", "Calling", hero.calling, brief),
        *_origin("Trickles", "Species", hero.species, brief),
        Section("Levels", "entries", _gains(hero)),
        Section("Pack", "fields", (Row("Purse", hero.purse.in_words()),)),
        Section("", "entries", _things(hero)),
        problem_list(problems(hero)),
        *story(hero, private),
    )
    head = details(Player=hero.player, Concept=hero.concept)
    sheet = Sheet(hero.name, TITLE, head, sections, _short(hero))
    return with_page(sheet, "tales_tui.tails.page:page", hero, brief)


def blank_sheet() -> Sheet:
    specks = Row("Shadow Specks", boxes=Boxes(MOST_SPECKS))
    sums = {
        "Dodge": "10 + Swift + armor",
        "Mettle": "Brave + armor + natural",
        "Max HP": "10 + Brave",
    }
    sections = (
        Section("Hero", "figures", tuple(Row(s.title(), text=_verbs(s)) for s in STATS)),
        Section("", "figures", tuple(Row(name, text=text) for name, text in sums.items())),
        Section("", "fields", (Row("HP"), specks, Row("Conditions"), Row("Level"))),
        Section("Gifts", "fields", (Row("Calling Card"),)),
        Section("", "entries", ()),
        Section("Trickles", "fields", (Row("Species Card"),)),
        Section("", "entries", ()),
        Section("Pack", "fields", (Row("Purse"),)),
        Section("", "entries", ()),
    )
    sheet = Sheet("", TITLE, (Row("Player"), Row("Concept")), sections, ())
    return with_page(sheet, "tales_tui.tails.page:blank_page")


def _verbs(stat: Stat) -> str:
    return f"{', '.join(ACTION_VERBS[stat])} / {DEFENSIVE_VERBS[stat]}"


def _stat(hero: Hero, stat: Stat) -> Row:
    total = bonus(hero, stat)
    parts = Sum({name: amount for name, amount in total.parts.items() if amount or name == "own"})
    return Row(stat.title(), signed(total.total), text=f"{_verbs(stat)}\n{parts}")


def _defenses(hero: Hero) -> tuple[Row, ...]:
    return tuple(Row(name, str(s.total), text=str(s)) for name, s in defenses(hero).items())


def _health(hero: Hero) -> tuple[Row, ...]:
    now, most = hp(hero), max_hp(hero).total
    lost = Boxes(most, most - now) if most <= _MOST_HP_BOXES else None
    specks = Boxes(max(hero.play.specks, MOST_SPECKS), hero.play.specks)
    return (
        Row("HP", f"{now} left of {most}", boxes=lost),
        Row("Shadow Specks", "Overwhelmed" if overwhelmed(hero) else "", boxes=specks),
    )


def _conditions(hero: Hero) -> tuple[Row, ...]:
    return tuple(Row(c.name, EFFECTS[c.does], text=c.notes) for c in hero.play.conditions)


def _gains(hero: Hero) -> tuple[Row, ...]:
    """With their text even on a brief sheet, since no card has it."""
    return tuple(
        Row(g.name, g.numbers(), (f"level {g.level}",), g.text)
        if g.name
        else Row(g.title, g.numbers(), text=g.text)
        for g in hero.gains
    )


def _origin(title: str, label: str, card: Origin | None, brief: bool) -> tuple[Section, Section]:
    rows = [Row(f"{label} Card", titled(card) if card else "not chosen")]
    if card and card.bonuses.in_words():
        rows.append(Row(f"{label} bonuses", card.bonuses.in_words()))
    if isinstance(card, Species) and card.natural_mettle:
        rows.append(Row("Natural Mettle", str(card.natural_mettle)))
    abilities = [Row(a.name, text="" if brief else a.text) for a in card.abilities] if card else []
    return Section(title, "fields", tuple(rows)), Section("", "entries", tuple(abilities))


def titled(card: Card) -> str:
    return f"{card.name} ({HOMEBREW})" if card.homebrew else card.name


def _things(hero: Hero) -> tuple[Row, ...]:
    return tuple(
        Row(t.name, t.numbers(), (t.NOUN, HOMEBREW) if t.homebrew else (t.NOUN,), t.notes)
        for t, _ in hero.things()
    )


def stat_line(hero: Hero) -> str:
    return ", ".join(f"{stat.title()} {signed(bonus(hero, stat).total)}" for stat in STATS)


def defense_line(hero: Hero) -> str:
    found = defenses(hero)
    return (
        f"Dodge {found['Dodge'].total}, Mettle {found['Mettle'].total}, "
        f"Specks {hero.play.specks}/{MOST_SPECKS}"
    )


def health_line(hero: Hero) -> str:
    return f"HP {hp(hero)}/{max_hp(hero).total}"


def _short(hero: Hero) -> tuple[str, ...]:
    state = f"{health_line(hero)}, {defense_line(hero)}"
    if overwhelmed(hero):
        state += ", Overwhelmed"
    state += "".join(f", {each.name}" for each in hero.play.conditions)
    return f"{hero.name} - {stat_line(hero)}", state
