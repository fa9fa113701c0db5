"""This game's part of a campaign: the house rules that new characters start from."""

from tales_tui.core.library import Campaign, Library
from tales_tui.tavern.rules import STANDARD, Rules

SECTION = "rules"


def rules_of(campaign: Campaign | None) -> Rules:
    rules: Rules = getattr(campaign, SECTION, STANDARD)
    return rules


def house_rules(library: Library) -> Rules:
    return rules_of(library.campaign)
