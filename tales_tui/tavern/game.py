"""Tavern Tales, as everything above the games sees it.

Each method imports what only it needs, so that a command or a first frame waits for no more.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from tales_tui.core.actions import Action, Context, declared_in
from tales_tui.core.edits import Done, Outcome, Problem, Refusal
from tales_tui.core.game import Game, Odds, Overview
from tales_tui.core.guidance import ToDo
from tales_tui.core.library import Campaign, Library
from tales_tui.core.offers import Offer
from tales_tui.core.params import Param
from tales_tui.core.sheet import Row, Section, Sheet
from tales_tui.core.views import Gauge, Tab
from tales_tui.tavern import checks, completing, guidance, minions, monsters, secrets, sheet
from tales_tui.tavern.campaign import SECTION, house_rules, rules_of
from tales_tui.tavern.catalogue import TraitPack, catalogue
from tales_tui.tavern.model import Hero, OtherShape
from tales_tui.tavern.prices import tally
from tales_tui.tavern.rules import STANDARD
from tales_tui.tavern.trackers import boxes_left
from tales_tui.tavern.views import frame

if TYPE_CHECKING:
    from tales_tui.core.claims import Award, Ruling
    from tales_tui.core.homebrew import Homebrew
    from tales_tui.core.importer import Importer

_ACTIONS = (
    "stats",
    "buying",
    "dropping",
    "traits",
    "items",
    "ledger",
    "play",
    "rolling",
    "roll_lines",
    "trackers",
    "trait_trackers",
    "minions",
    "plans",
    "sheet",
)
_TOTALS = ("xp_earned", "xp_spent", "xp_left", "treasure_left", "slots_used", "slots_capacity")


class TavernTales(Game[Hero]):
    id = "tavern-tales"
    title = sheet.TITLE
    model = Hero
    pack_model = TraitPack
    campaign_sections = {SECTION: STANDARD}
    house_fields = ("rules",)
    table_source = "tales_tui.tavern.table:TavernTable"
    kinds = ("hero", "monster")
    award_units = {"xp": "XP", "treasure": "Treasure"}

    def actions(self) -> Iterator[Action]:
        return declared_in("tales_tui.tavern.actions", _ACTIONS)

    def tabs(self, character: Hero) -> Sequence[Tab]:
        return frame.tabs(character)

    def gauges(self, character: Hero) -> Sequence[Gauge]:
        return frame.gauges(character)

    def to_do(self, character: Hero) -> Sequence[ToDo]:
        return guidance.to_do(character)

    def guide(self) -> str:
        return Path(__file__).with_name("guide.txt").read_text(encoding="utf-8")

    def standing(self, character: Hero) -> str:
        if character.kind == "monster":
            in_hand = character.xp_total is not None and monsters.left_for_traits(character) >= 0
            return monsters.spending(character) if in_hand else ""
        left = tally(character).xp_left
        return f"{left} XP unspent." if left else ""

    def planned(self, character: Hero) -> bool:
        return bool(character.plans)

    def within_reach(self, character: Hero, context: Context) -> Sequence[Offer]:
        from tales_tui.tavern.plans import within_reach

        return within_reach(character, context)

    def without_step(self, character: Hero, command: str) -> Hero:
        from tales_tui.tavern.plans import without_step

        return without_step(character, command)

    def minions(self, character: Hero) -> Sequence[Hero]:
        return minions.as_heroes(character)

    def with_minion(self, character: Hero, index: int, minion: Hero) -> Hero:
        return minions.put_back(character, index, minion)

    def belongings(self, character: Hero) -> Sequence[str]:
        return () if isinstance(character, OtherShape) else [i.name for i in character.items]

    def hand_over(
        self, giver: Hero, item: int, taker: Hero, on: date
    ) -> Outcome[tuple[Hero, Hero]]:
        from tales_tui.tavern.edits.items import hand_over

        return hand_over(giver, item, taker, on)

    def public(self, character: Hero) -> Hero:
        return secrets.public(character)

    def rule_sections(self, library: Library) -> Sequence[Section]:
        from tales_tui.tavern.posting import rule_sections

        return rule_sections(library)

    def application(self, library: Library) -> tuple[Sequence[Row], Sequence[Section]]:
        from tales_tui.tavern.posting import application

        return application(library)

    def homebrew(self) -> "Homebrew[TraitPack, Hero]":
        from tales_tui.tavern.homebrew.brew import TraitBrew

        return TraitBrew()

    def secrets(self, character: Hero) -> Sequence[str]:
        return [item.name for item in secrets.unidentified(character)]

    def as_known_now(self, then: Hero, now: Hero) -> Hero:
        return secrets.public(then, self.secrets(now))

    def gm_only(self, before: Hero, after: Hero) -> str:
        from tales_tui.tavern.gm_only import gm_only

        return gm_only(before, after)

    def campaign_params(self, campaign: Campaign | None = None) -> Sequence[Param]:
        from tales_tui.tavern.rule_params import rule_params

        return rule_params(rules_of(campaign) if campaign else None)

    def change_campaign(self, campaign: Campaign, library: Library, **settings: Any) -> Campaign:
        from tales_tui.tavern.rule_params import changed_rules

        return campaign.but(**{SECTION: changed_rules(rules_of(campaign), library, **settings)})

    def new(self, name: str, library: Library, kind: str = "hero") -> Hero:
        return Hero(name=name, rules=house_rules(library)).but(kind=kind)

    def surprise(
        self,
        name: str,
        library: Library,
        rng: Random,
        themes: Sequence[str] = (),
        concept: str = "",
    ) -> Outcome[Hero]:
        from tales_tui.tavern.surprise import surprise

        return surprise(name, house_rules(library), catalogue(library), rng, themes, concept)

    def monster(
        self,
        name: str,
        library: Library,
        rng: Random,
        themes: Sequence[str],
        concept: str,
        xp: int | None,
    ) -> Outcome[Hero]:
        from tales_tui.tavern.concept_monster import build_monster

        blank = self.new(name or "?", library, "monster")
        blank = blank.but(xp_total=blank.rules.starting_xp if xp is None else xp)
        return build_monster(blank, bool(name), catalogue(library).traits, rng, themes, concept)

    def complete(self, data: dict[str, Any], library: Callable[[], Library]) -> dict[str, Any]:
        return completing.complete_sheet(data, library)

    def complete_pack(self, data: dict[str, Any]) -> dict[str, Any]:
        return completing.complete_pack(data)

    def importer(self) -> "type[Importer[Hero]]":
        from tales_tui.tavern.importing import TavernImporter

        return TavernImporter

    def problems(self, character: Hero) -> Sequence[Problem]:
        return checks.problems(character)

    def remarks(self, character: Hero, library: Library) -> Sequence[Problem]:
        from tales_tui.tavern.remarks import differences

        return [Problem("advice", said, said) for said in differences(character, library)]

    def under_campaign(self, character: Hero, campaign: Campaign) -> tuple[Hero, Sequence[Problem]]:
        from tales_tui.tavern.remarks import effects

        if character.kind == "monster":
            return character, ()
        after = character.but(rules=rules_of(campaign))
        return after, [Problem("advice", said, said) for said in effects(character, after)]

    def totals(self, character: Hero) -> dict[str, int]:
        return {name: getattr(tally(character), name) for name in _TOTALS}

    def overview(self, character: Hero) -> Overview:
        sums, number = tally(character), character.rules.challenge_number
        left, monster = boxes_left(character), character.kind == "monster"
        balances = f"{sums.xp_left} XP, {sums.treasure_left} Treasure left"
        total = character.xp_total
        strength = (
            f"Challenge Number {number}" if total is None else f"Challenge {number}, {total} XP"
        )
        return Overview(
            kind="monster" if monster else character.phase.replace("play", "in play"),
            balances=strength if monster else balances,
            stats=sheet.stat_line(character),
            health=f"{'Challenge' if left else 'Defeated'} {left}/{number}",
            boxes=sheet.box_line(secrets.public(character)),
            conditions=character.play.conditions,
            in_party=not monster,
            left=f"Challenge {left} left" if left else "Defeated",
            boxes_left=sheet.box_line(secrets.public(character), "{name} {left} left"),
        )

    def sheet(self, character: Hero, *, private: bool = False, brief: bool = False) -> Sheet:
        return sheet.build_sheet(character, private=private, brief=brief)

    def ticked(self, character: Hero, key: str, more: int) -> Outcome[Hero]:
        from tales_tui.tavern.pips import ticked

        return ticked(character, key, more)

    def blank_sheet(self) -> Sheet:
        return sheet.blank_sheet()

    def changes(self, old: Hero, new: Hero) -> list[str]:
        from tales_tui.tavern.changes import changes

        return changes(old, new)

    def ruling(
        self, character: Hero, approved: Hero | None, awards: Sequence["Award"], library: Library
    ) -> "Ruling[Hero]":
        from tales_tui.tavern.claims import ruling

        return ruling(character, approved, awards, library)

    def settle_reversal(self, before: Hero, after: Hero, now: Hero, result: Hero) -> Outcome[Hero]:
        from tales_tui.tavern.reversal import objections

        reason = next(objections(before, after, now, result), "")
        return Refusal(reason) if reason else Done(result, "")

    def award(
        self, character: Hero, amounts: Mapping[str, int], reason: str, on: date
    ) -> Outcome[Hero]:
        from tales_tui.tavern.edits.ledger import record

        xp, treasure = amounts.get("xp", 0), amounts.get("treasure", 0)
        return record(character, xp=xp, treasure=treasure, reason=reason, on=on)

    def odds(self, character: Hero, **args: Any) -> Outcome[Odds]:
        from tales_tui.tavern.rolls import odds

        return odds(character)
