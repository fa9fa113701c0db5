"""The questions that taking, writing, changing and giving up a trait ask."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.text import fold
from tales_tui.tavern.catalogue import HOMEBREW, TraitPack, catalogue, with_trait
from tales_tui.tavern.edits import traits as edits
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.prices import quote
from tales_tui.tavern.traits import ATTACK_STATS, Category, Defense, Trait, definition
from tales_tui.tui.dialogs.fields import Choice, Field, Number, Paragraphs, Text
from tales_tui.tui.dialogs.menu import Option
from tales_tui.tui.pane import Pane

_HOW = {False: "Bought", True: "Found with the item"}


def _choice_field(trait: Trait, value: str = "") -> list[Field]:
    if not trait.choices:
        return [Text("choice", trait.asks, value)] if trait.asks else []
    return [Choice("choice", trait.asks or "Choice", {c: c for c in trait.choices}, value)]


def _wording_fields(trait: Trait, name: str, categories: Sequence[Category]) -> list[Field]:
    defense = trait.effects.defense
    return [
        Text("name", "Name", name),
        Choice("category", "Category", {c: c.title() for c in categories}, trait.category),
        Paragraphs("summary", "What it does", trait.summary, height=4),
        Number("boxes", "Defense boxes", defense.boxes if defense else 0),
    ]


def _reworded(trait: Trait, boxes: int, **wording: str) -> Trait:
    trait = trait.but(**wording)
    defense = (
        (trait.effects.defense or Defense(name=trait.name)).but(boxes=boxes) if boxes else None
    )
    return trait.but(effects=trait.effects.but(defense=defense))


class TraitForms:
    def __init__(self, pane: Pane[Hero]) -> None:
        self.pane = pane

    def _how_field(self, holder: Holder) -> list[Field]:
        in_play = self.pane.character.phase == "play" and isinstance(holder, int)
        return [Choice("found", "How", _HOW, False)] if in_play else []

    def take(
        self, trait: Trait, holder: Holder, then: Callable[[], object], free: bool = False
    ) -> None:
        pane, hero = self.pane, self.pane.character
        attempt = partial(edits.take_trait, hero, trait, holder, free=free, on=pane.today)
        best = max(ATTACK_STATS, key=lambda style: hero.stats[ATTACK_STATS[style]])
        fields = _choice_field(trait, best if trait.effects.attack else "")
        how = [] if free else self._how_field(holder)
        # No use asking for a choice when the answer is no whatever it is.
        if how or (fields and not isinstance(attempt(choice="?"), Refusal)):
            pane.ask(trait.name, fields + how, attempt, then, intro=trait.summary)
        elif pane.apply(attempt()):
            then()

    def write(
        self, name: str, holder: Holder, categories: Sequence[Category], then: Callable[[], object]
    ) -> None:
        pane, hero = self.pane, self.pane.character
        blank = Trait(name="?", category="combat", theme=HOMEBREW if holder == "self" else "")

        def attempt(found: bool = False, free: bool = False, **wording: Any) -> Outcome[Hero]:
            trait = _reworded(blank, **wording)
            return edits.take_trait(hero, trait, holder, found=found, free=free, on=pane.today)

        fields = _wording_fields(blank, name, categories) + self._how_field(holder)
        if holder == "self" and hero.kind != "monster":
            fields.append(Choice("free", "How", {False: "Bought", True: "Free or temporary"}))
        pane.ask("Your own trait", fields, attempt, then)

    def offer(self, holder: Holder, index: int, categories: Sequence[Category]) -> None:
        """Everything that can be done with a trait that is owned."""
        pane, hero = self.pane, self.pane.character
        trait = hero.traits_on(holder)[index]
        newer = catalogue(pane.library).listing(holder).newer(trait)
        options, intro = [], trait.summary
        if newer:
            update = edits.rewrite_trait(hero, index, newer, holder, on=pane.today)
            price = quote(hero, update)
            intro = f"Yours: {trait.summary}\nCatalogue ({newer.category.title()}): {newer.summary}"
            label = "Update to the catalogue's version"
            options.append(Option(label, partial(pane.apply, update), str(price or "")))
        if holder == "self":
            price = quote(hero, edits.upgrade_trait(hero, index, ""))
            options.append(Option("Upgrade it", partial(self.upgrade, index), str(price or "")))
        if trait.asks or trait.choices:
            label = f"Change its {trait.asks.lower() or 'choice'}"
            options.append(Option(label, partial(self._rechoose, holder, index)))
        keep = partial(with_trait, trait=trait, holder=holder)
        building = hero.phase == "building"
        options += [
            Option("Rewrite it", partial(self._rewrite, holder, index, categories)),
            Option(
                "Keep it in a pack",
                partial(pane.keep_in_pack, trait.name, TraitPack(), keep, fold(HOMEBREW)),
            ),
            Option(
                "Remove it" if building else "Retrain or lose it",
                partial(self.drop, holder, index),
                str(edits.full_refund(hero, index, holder) or "") if building else "",
            ),
        ]
        pane.menu(trait.title, options, intro)

    def upgrade(self, index: int) -> None:
        hero = self.pane.character
        self.pane.ask(
            f"Upgrade {hero.traits[index].title}",
            [Text("effect", "What it adds", hint="As agreed with your GM")],
            partial(edits.upgrade_trait, hero, index, on=self.pane.today),
            intro="An upgrade is priced as one more trait of the same category.",
        )

    def _rechoose(self, holder: Holder, index: int) -> None:
        hero = self.pane.character
        trait = hero.traits_on(holder)[index]
        attempt = partial(edits.rewrite_trait, hero, index, trait, holder, on=self.pane.today)
        self.pane.ask(trait.name, _choice_field(trait, trait.choice), attempt, intro=trait.summary)

    def _rewrite(self, holder: Holder, index: int, categories: Sequence[Category]) -> None:
        hero = self.pane.character
        trait = definition(hero.traits_on(holder)[index])

        def attempt(**wording: Any) -> Outcome[Hero]:
            new = _reworded(trait, **wording)
            return edits.rewrite_trait(hero, index, new, holder, on=self.pane.today)

        self.pane.ask(trait.name, _wording_fields(trait, trait.name, categories), attempt)

    def drop(self, holder: Holder, index: int, upgrade: int | None = None) -> None:
        hero = self.pane.character
        trait = hero.traits_on(holder)[index]
        attempt = partial(edits.drop_trait, hero, index, holder, on=self.pane.today)
        if upgrade is not None:
            attempt = partial(edits.drop_upgrade, hero, index, upgrade, on=self.pane.today)
        nothing_paid = trait.free and not trait.upgrades
        if hero.phase == "building" or hero.kind == "monster" or nothing_paid:
            self.pane.apply(attempt())
            return
        self.pane.ask(
            f"Give up {'an upgrade of ' * (upgrade is not None)}{trait.title}",
            [Number("refund", f"{'XP' if holder == 'self' else 'Treasure'} refunded")],
            attempt,
            intro="Play has begun, so only what your GM allows comes back.",
        )
