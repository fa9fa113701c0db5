"""House rules as the fields of a form, for a sheet and for the campaign."""

from typing import Any

from tales_tui.core.text import did_you_mean, fold
from tales_tui.core.typed import Mistyped, quoted
from tales_tui.tavern.catalogue import Catalogue
from tales_tui.tavern.rules import RULE_NAMES, STANDARD, Rules
from tales_tui.tui.dialogs.fields import Field, Number, Text


def rule_fields(rules: Rules) -> list[Field]:
    fields: list[Field] = []
    for rule, name in RULE_NAMES.items():
        value, standard = getattr(rules, rule), getattr(STANDARD, rule)
        if isinstance(value, tuple):
            fields.append(Text(rule, name, "; ".join(value), "Names, with ; between them"))
        else:
            fields.append(Number(rule, name, value, f"Standard: {standard}", blank=standard))
    return fields


def split_names(typed: str, known: list[str], kept: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Names parted by semicolons or, where that finds known ones, by commas."""
    spellings = {fold(name): name for name in (*kept, *known)}
    names = []
    for part in typed.split(";"):
        for name in [part] if fold(part) in spellings else part.split(","):
            if fold(name) in spellings:
                names.append(spellings[fold(name)])
            elif name.strip():
                raise Mistyped(f"There is no {quoted(name)}.{did_you_mean(name, known)}")
    return tuple(dict.fromkeys(names))


def rules_from(
    old: Rules, catalogue: Catalogue, banned_themes: str, banned_traits: str, **numbers: Any
) -> Rules:
    traits = [trait.name for trait in (*catalogue.traits, *catalogue.item_traits)]
    return Rules(
        banned_themes=split_names(banned_themes, catalogue.traits.themes, old.banned_themes),
        banned_traits=split_names(banned_traits, traits, old.banned_traits),
        **numbers,
    )
