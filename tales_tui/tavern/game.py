"""Tavern Tales, as the roster, the commands and the formats see it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from random import Random
from typing import Any

from tales_tui.core.edits import Outcome, Problem, errors
from tales_tui.core.game import Game, Odds, Overview, RollRequest
from tales_tui.core.library import Campaign, Library
from tales_tui.core.sheet import Sheet
from tales_tui.tavern import changes, checks, completing, rolls, sheet, surprise
from tales_tui.tavern.campaign import SECTION, house_rules, rules_of
from tales_tui.tavern.catalogue import TraitPack, catalogue
from tales_tui.tavern.edits.ledger import record
from tales_tui.tavern.model import Hero
from tales_tui.tavern.prices import Price, tally
from tales_tui.tavern.rules import STANDARD
from tales_tui.tavern.trackers import boxes_left

_TOTALS = ("xp_earned", "xp_spent", "xp_left", "treasure_left", "slots_used", "slots_capacity")


class TavernTales(Game[Hero]):
    id = "tavern-tales"
    title = sheet.TITLE
    model = Hero
    pack_model = TraitPack
    campaign_sections = {SECTION: STANDARD}
    kinds = ("hero", "monster")
    award_units = {"xp": "XP", "treasure": "Treasure"}
    roll_flags = ("increased", "decreased", "bolster")

    def new(self, name: str, library: Library, kind: str = "hero") -> Hero:
        return Hero(name=name, rules=house_rules(library)).but(kind=kind)

    def surprise(
        self, name: str, library: Library, rng: Random, themes: Sequence[str] = ()
    ) -> Outcome[Hero]:
        return surprise.surprise(name, house_rules(library), catalogue(library), rng, themes)

    def complete(self, data: dict[str, Any], library: Callable[[], Library]) -> dict[str, Any]:
        return completing.complete_sheet(data, library)

    def complete_pack(self, data: dict[str, Any]) -> dict[str, Any]:
        return completing.complete_pack(data)

    def problems(self, character: Hero) -> Sequence[Problem]:
        return checks.problems(character)

    def remarks(self, character: Hero, library: Library) -> Sequence[Problem]:
        return [Problem("advice", said, said) for said in _differences(character, library)]

    def under_campaign(self, character: Hero, campaign: Campaign) -> tuple[Hero, Sequence[Problem]]:
        if character.kind == "monster":
            return character, ()
        after = character.but(rules=rules_of(campaign))
        return after, [Problem("advice", said, said) for said in _effects(character, after)]

    def totals(self, character: Hero) -> dict[str, int]:
        return {name: getattr(tally(character), name) for name in _TOTALS}

    def overview(self, character: Hero) -> Overview:
        sums, number = tally(character), character.rules.challenge_number
        left, monster = boxes_left(character), character.kind == "monster"
        balances = f"{sums.xp_left} XP, {sums.treasure_left} Treasure left"
        return Overview(
            kind="monster" if monster else character.phase.replace("play", "in play"),
            balances=f"Challenge Number {number}" if monster else balances,
            stats=sheet.stat_line(character),
            health=f"{'Challenge' if left else 'Defeated'} {left}/{number}",
            boxes=sheet.box_line(character),
            conditions=character.play.conditions,
            in_party=not monster,
        )

    def sheet(self, character: Hero, *, private: bool = False, brief: bool = False) -> Sheet:
        return sheet.build_sheet(character, private=private, brief=brief)

    def blank_sheet(self) -> Sheet:
        return sheet.blank_sheet()

    def changes(self, old: Hero, new: Hero) -> list[str]:
        return changes.changes(old, new)

    def award(
        self, character: Hero, amounts: Mapping[str, int], reason: str, on: date
    ) -> Outcome[Hero]:
        xp, treasure = amounts.get("xp", 0), amounts.get("treasure", 0)
        return record(character, xp=xp, treasure=treasure, reason=reason, on=on)

    def roll(self, character: Hero, request: RollRequest, rng: Random) -> Outcome[Hero]:
        return rolls.roll(character, request, rng)

    def odds(self, character: Hero, dc: int | None = None) -> Outcome[Odds]:
        return rolls.odds(character)


def _differences(hero: Hero, library: Library) -> Iterator[str]:
    if library.campaign is not None and hero.kind != "monster":
        for name, here, there in hero.rules.differences(house_rules(library)):
            yield f"{name}: {here} on this sheet, {there} in the campaign."
    for holder in hero.holders():
        for trait in hero.traits_on(holder):
            if newer := catalogue(library).listing(holder).newer(trait):
                how = "differs from"
                if newer.category != trait.category:
                    how = f"is {trait.category.title()} here but {newer.category.title()} in"
                yield f"{trait.name} {how} the catalogue's version. The sheet keeps its own."


def _effects(before: Hero, after: Hero) -> Iterator[str]:
    was_legal, is_legal = (not errors(checks.problems(hero)) for hero in (before, after))
    if was_legal != is_legal:
        yield f"Would become {'legal' if is_legal else 'illegal'}."
    price = Price.between(before, after)
    for amount, unit in ((price.xp, "XP"), (price.treasure, "Treasure")):
        if amount:
            yield f"Would {'lose' if amount > 0 else 'gain'} {abs(amount)} {unit}."
    for name, old, new in before.rules.differences(after.rules):
        yield f"{name} would go from {old} to {new}."
