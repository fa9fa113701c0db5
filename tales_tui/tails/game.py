"""Tales & Tails, as everything above the games sees it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from tales_tui.core.actions import Action, declared_in
from tales_tui.core.edits import Outcome, Problem, Refusal
from tales_tui.core.game import Game, Odds, Overview
from tales_tui.core.guidance import ToDo
from tales_tui.core.library import Campaign, Library
from tales_tui.core.offers import Offer
from tales_tui.core.sheet import Row, Section, Sheet
from tales_tui.core.text import counted, shortened
from tales_tui.core.views import Gauge, Tab
from tales_tui.tails import changes, checks, guidance, numbers, rolls, sheet, surprise
from tales_tui.tails.cards import CARDS
from tales_tui.tails.catalogue import CardPack, newer
from tales_tui.tails.coins import COINS
from tales_tui.tails.edits.purse import record
from tales_tui.tails.model import Hero
from tales_tui.tails.narrator import NO_SETTINGS, SECTION, budget_in_words, narrator_of
from tales_tui.tails.views import frame

if TYPE_CHECKING:
    from tales_tui.core.claims import Award, Ruling
    from tales_tui.core.homebrew import Homebrew
    from tales_tui.core.importer import Importer


class TalesAndTails(Game[Hero]):
    id = "tales-and-tails"
    title = sheet.TITLE
    model = Hero
    pack_model = CardPack
    campaign_sections = {SECTION: NO_SETTINGS}
    house_fields = ("budget",)
    table_source = "tales_tui.tails.table:TailsTable"
    running_totals = ("purse",)
    award_units = {coin: coin.title() for coin in COINS}
    odds_params = (rolls.DC,)

    def actions(self) -> Iterator[Action]:
        modules = (
            "stats",
            "cards",
            "typing_in",
            "abilities",
            "purse",
            "play",
            "roll_lines",
            "conditions",
            "levels",
        )
        return declared_in("tales_tui.tails.actions", modules)

    def tabs(self, character: Hero) -> Sequence[Tab]:
        return frame.TABS

    def gauges(self, character: Hero) -> Sequence[Gauge]:
        return frame.gauges(character)

    def to_do(self, character: Hero) -> Sequence[ToDo]:
        return guidance.to_do(character)

    def guide(self) -> str:
        return Path(__file__).with_name("guide.txt").read_text(encoding="utf-8")

    def standing(self, character: Hero) -> str:
        if not numbers.hp(character):
            return "At 0 HP: bounce back on the Play tab."
        if numbers.overwhelmed(character):
            return "Overwhelmed, until a friend helps or you Hold Fast."
        left = numbers.budget_left(character)
        return f"Your own bonuses can rise by {left} more." if left > 0 else ""

    def campaign_actions(self) -> Iterator[Action]:
        return declared_in("tales_tui.tails.actions", ["narrating"])

    def campaign_offers(self, campaign: Campaign | None) -> Sequence[Offer]:
        narrator = narrator_of(campaign)
        dcs = shortened(narrator.dcs_in_words(), 38) or self.title
        budget = narrator.budget.in_words() if narrator.budget else self.title
        suggest = Offer("suggest-dcs", label="Start from our suggested DCs", aside=self.title)
        return [
            Offer("dcs", label="The narrator's DCs", aside=dcs),
            *([] if narrator.dcs else [suggest]),
            Offer("bonus-budget", label="A budget for own bonuses", aside=budget),
        ]

    def under_campaign(self, character: Hero, campaign: Campaign) -> tuple[Hero, Sequence[Problem]]:
        after = character.but(budget=narrator_of(campaign).budget)
        was, now = budget_in_words(character.budget), budget_in_words(after.budget)
        said = f"The budget for own bonuses is {now} in the campaign, and {was} on this sheet."
        return after, [Problem("advice", "budget", said)] if after != character else []

    def rule_sections(self, library: Library) -> Sequence[Section]:
        from tales_tui.tails.posting import rule_sections

        return rule_sections(library)

    def application(self, library: Library) -> tuple[Sequence[Row], Sequence[Section]]:
        from tales_tui.tails.posting import application

        return application(library)

    def homebrew(self) -> "Homebrew[CardPack, Hero]":
        from tales_tui.tails.homebrew.brew import CardBrew

        return CardBrew()

    def new(self, name: str, library: Library, kind: str = "hero") -> Hero:
        return Hero(name=name, budget=narrator_of(library.campaign).budget)

    def surprise(
        self,
        name: str,
        library: Library,
        rng: Random,
        themes: Sequence[str] = (),
        concept: str = "",
    ) -> Outcome[Hero]:
        return surprise.surprise(name, library, rng, themes, concept)

    def importer(self) -> "type[Importer[Hero]]":
        from tales_tui.tails.importing import TailsImporter

        return TailsImporter

    def gm_only(self, before: Hero, after: Hero) -> str:
        if before.budget != after.budget:
            return "Only the narrator changes the budget."
        old, new = ([entry for entry in h.ledger if entry.value > 0] for h in (before, after))
        return "" if old == new else "Only the narrator gives coins, or takes them back."

    def problems(self, character: Hero) -> Sequence[Problem]:
        return list(checks.problems(character))

    def remarks(self, character: Hero, library: Library) -> Sequence[Problem]:
        cards = (card for kind in CARDS for card in character.cards(kind))
        differs = "differs from the pack's version. The sheet keeps its own."
        said = [
            Problem("advice", c.name, f"{c.name} {differs}") for c in cards if newer(library, c)
        ]
        if library.campaign:
            after, budget = self.under_campaign(character, library.campaign)
            over = checks.over_budget(after) if budget else ()
            said += [*budget, *(replace(problem, severity="advice") for problem in over)]
        return said

    def totals(self, character: Hero) -> dict[str, int]:
        return {
            "dodge": numbers.dodge(character).total,
            "mettle": numbers.mettle(character).total,
            "max_hp": numbers.max_hp(character).total,
            "drops": character.purse.value,
            "hp": numbers.hp(character),
            "specks": character.play.specks,
        }

    def overview(self, character: Hero) -> Overview:
        cards = (character.species, character.calling)
        specks = character.play.specks
        state = "Overwhelmed" if numbers.overwhelmed(character) else counted(specks, "Speck")
        conditions = [each.name for each in character.play.conditions]
        return Overview(
            kind=" ".join(card.name for card in cards if card) or "hero",
            balances=character.purse.in_words().replace(" and ", ", "),
            stats=sheet.stat_line(character),
            health=sheet.health_line(character),
            boxes=sheet.defense_line(character),
            conditions=(state, *conditions) if specks else tuple(conditions),
            left=f"{numbers.hp(character)} HP left",
            boxes_left=sheet.defense_line(character).rpartition(",")[0],
        )

    def sheet(self, character: Hero, *, private: bool = False, brief: bool = False) -> Sheet:
        return sheet.build_sheet(character, private=private, brief=brief)

    def ticked(self, character: Hero, key: str, more: int) -> Outcome[Hero]:
        from tales_tui.tails.pips import ticked

        return ticked(character, key, more)

    def blank_sheet(self) -> Sheet:
        return sheet.blank_sheet()

    def changes(self, old: Hero, new: Hero) -> list[str]:
        return list(changes.changes(old, new))

    def belongings(self, character: Hero) -> Sequence[str]:
        return [thing.name for thing, _ in character.things()]

    def hand_over(
        self, giver: Hero, item: int, taker: Hero, on: date
    ) -> Outcome[tuple[Hero, Hero]]:
        from tales_tui.tails.edits.giving import hand_over

        return hand_over(giver, item, taker)

    def ruling(
        self, character: Hero, approved: Hero | None, awards: Sequence["Award"], library: Library
    ) -> "Ruling[Hero]":
        from tales_tui.tails.claims import ruling

        return ruling(character, approved, awards, library)

    def settle_file(self, sent: Hero, merged: Hero) -> Hero:
        from tales_tui.tails.claims import after_file

        return after_file(sent, merged)

    def settle_post(
        self,
        now: Hero,
        sent: Hero,
        merged: Hero,
        stated: frozenset[str],
        awards: Sequence["Award"],
        on: date,
    ) -> Hero:
        from tales_tui.tails.claims import after_post

        return after_post(now, sent, merged, stated, awards, on)

    def settle_reversal(self, before: Hero, after: Hero, now: Hero, result: Hero) -> Outcome[Hero]:
        from tales_tui.tails.edits.purse import move_coins

        outcome = move_coins(result, before.purse.less(after.purse), result.ledger, "")
        if isinstance(outcome, Refusal):
            return Refusal("Those coins have been spent since. Undo the payment first.")
        return outcome

    def award(
        self, character: Hero, amounts: Mapping[str, int], reason: str, on: date
    ) -> Outcome[Hero]:
        return record(character, reason=reason, on=on, **amounts)

    def odds(self, character: Hero, **args: Any) -> Outcome[Odds]:
        return rolls.odds(character, args.get("dc"))
