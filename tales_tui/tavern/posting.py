"""This game's part of a campaign's rules as they are posted, and its blank application."""

from tales_tui.core.application import blanks, example
from tales_tui.core.library import Library
from tales_tui.core.sheet import Row, Section
from tales_tui.core.text import counted, signed
from tales_tui.tavern.campaign import house_rules
from tales_tui.tavern.model import STATS
from tales_tui.tavern.prices import stat_price
from tales_tui.tavern.rules import RULE_NAMES, STANDARD, Rules

_BANS = ("banned_themes", "banned_traits")
_MOST_PRICES = 6
EXAMPLES = ("Expert (old maps)", "Cutlass (1 slot): Melee (Light)")


def _bans(rules: Rules) -> tuple[Row, ...]:
    return tuple(Row(RULE_NAMES[ban], rules.shown(ban)) for ban in _BANS if getattr(rules, ban))


def rule_sections(library: Library) -> list[Section]:
    rules, rows = house_rules(library), []
    for rule, name in RULE_NAMES.items():
        if rule not in _BANS:
            here, standard = rules.shown(rule), STANDARD.shown(rule)
            rows.append(Row(name, here if here == standard else f"{here} (standard {standard})"))
    return [Section("House rules", "fields", tuple(rows)), Section("Bans", "fields", _bans(rules))]


def _stat_prices(rules: Rules) -> str:
    ups = range(1, min(rules.stat_max, _MOST_PRICES) + 1)
    downs = range(-1, max(rules.stat_min, -_MOST_PRICES) - 1, -1)
    prices = [f"{signed(n)} costs {stat_price(n)} XP" for n in ups]
    prices += [f"{signed(n)} gives back {-stat_price(n)}" for n in downs]
    more = ", and so on" if max(rules.stat_max, -rules.stat_min) > _MOST_PRICES else ""
    span = (
        f"Each starts at 0, and may go from {signed(rules.stat_min)} to {signed(rules.stat_max)}."
    )
    return f"{span} {', '.join(prices)}{more}." if prices else "Each stays at 0."


def application(library: Library) -> tuple[list[Row], list[Section]]:
    rules = house_rules(library)
    budget = (
        f"{rules.starting_xp} XP for stats and traits, {rules.starting_treasure} Treasure for item "
        f"traits, and {counted(rules.slots, 'slot')} for items."
    )
    guide = [
        Row("You have", text=budget),
        Row("Stat prices", text=_stat_prices(rules)),
        Row(
            "Trait prices",
            text="In each of Combat, Exploration, Interaction and General, your first trait costs "
            "1 XP, the second 2, the third 3, and so on. Put any choice in brackets.",
        ),
        Row(
            "Item prices",
            text="A plain item is free. On each item, the first trait of a category costs 1 "
            "Treasure, the second 2, and so on. A handful fills 1 slot, and a two-handed item 2.",
        ),
        *(Row(ban.label, text=ban.value) for ban in _bans(rules)),
    ]
    form = [
        Section("Stats", "fields", blanks(*map(str.title, STATS))),
        Section("Traits", "entries", (example(EXAMPLES[0]),)),
        Section("Items", "entries", (example(EXAMPLES[1]),)),
    ]
    return guide, form
