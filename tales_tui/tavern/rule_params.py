"""House rules as things to ask for, on a sheet and in the campaign."""

from typing import Any

from tales_tui.core.library import Library
from tales_tui.core.names import split_names
from tales_tui.core.params import Param, number, text
from tales_tui.tavern.catalogue import catalogue
from tales_tui.tavern.rules import RULE_NAMES, STANDARD, Rules

_NAMES = "Names, with ; between them"


def rule_params(rules: Rules | None = None) -> list[Param]:
    """Given rules, each starts with its value there."""
    params = []
    for rule, name in RULE_NAMES.items():
        standard, value = getattr(STANDARD, rule), getattr(rules, rule, None)
        if isinstance(standard, tuple):
            start = None if value is None else "; ".join(value)
            help = f"{name}, with a semicolon between them."
            params.append(text(rule, name, help, hint=_NAMES, default=start))
        else:
            help, hint = f"{name}. The standard is {standard}.", f"Standard: {standard}"
            params.append(number(rule, name, help, hint=hint, default=value, blank=standard))
    return params


def changed_rules(old: Rules, library: Library, **typed: Any) -> Rules:
    known = catalogue(library)
    names = {
        "banned_themes": known.traits.themes,
        "banned_traits": [trait.name for trait in (*known.traits, *known.item_traits)],
    }
    for rule in names.keys() & typed.keys():
        typed[rule] = split_names(
            typed[rule], names[rule], getattr(old, rule), rule[len("banned_") : -1]
        )
    return old.but(**typed)
