"""A pack of traits, as its editor and the campaign's rules show it."""

from collections.abc import Iterator, Sequence
from datetime import date

from tales_tui.core.actions import Action, declared_in
from tales_tui.core.edits import Outcome
from tales_tui.core.homebrew import Entry, Homebrew, Part
from tales_tui.core.offers import Menu, Offer, Step
from tales_tui.core.refs import Ref, refs
from tales_tui.core.text import listed
from tales_tui.tavern.actions.wording import KIND
from tales_tui.tavern.catalogue import TraitPack, catalogue
from tales_tui.tavern.effect_words import effects_in_words
from tales_tui.tavern.effects import REFILLS, Tracked
from tales_tui.tavern.homebrew import copies
from tales_tui.tavern.homebrew.choices import KEPT, asked_by
from tales_tui.tavern.homebrew.effects import EFFECTS, effects_of
from tales_tui.tavern.homebrew.entries import all_in, holder_of
from tales_tui.tavern.homebrew.trackers import kept_by
from tales_tui.tavern.model import Hero, Holder
from tales_tui.tavern.traits import Trait

_TRACKERS = {
    "defense": ("A defense", "Boxes that take damage in its owner's place."),
    "counter": ("A counter", "A number that goes up and down, such as Favors."),
    "boxes": ("Boxes", "Uses to mark off, such as three a quest."),
    "switch": ("A switch", "On or off, or one of several states."),
    "list": ("A list", "Names that its owner writes down."),
}


def _entry(trait: Trait, holder: Holder) -> Entry:
    facts = effects_in_words(trait)
    facts += ["an attack"] * trait.effects.attack + ["counts as armor"] * trait.effects.armor
    for asked in asked_by(trait):
        options = f" ({listed(asked.options, 'or')})" if asked.options else ""
        facts.append(f"asks for {asked.name}{options}")
    said = "; ".join(facts + ["may be taken again"] * trait.repeatable)
    return Entry(
        trait.name,
        "Traits" if holder == "self" else "Item traits",
        tuple(filter(None, (trait.category.title(), trait.theme))),
        said and f"{said[0].upper()}{said[1:]}.",
        trait.summary,
        catalogue().listing(holder).find(trait.name) is not None,
    )


def _about(rule: Tracked) -> str:
    facts = [
        rule.most is not None and f"Holds {rule.most}",
        rule.start and f"Starts at {rule.start}",
        rule.options and f"Off, or {listed(rule.options, 'or')}",
        rule.of and f"Lists {'traits from the catalogue' if rule.of == 'catalogue' else rule.of}",
        rule.does and ("Is a Condition" if rule.does == "condition" else "Plays as its minion"),
        f"Refills {REFILLS[rule.refills or ('challenge' if rule.kind == 'defense' else 'agreed')]}",
        rule.bolster and f"A bolster for {rule.bolster}",
        rule.needs and f"Needs {rule.needs}",
        rule.shared and "Shared with other traits",
        rule.when and f"Note: {rule.when.removesuffix('.')}",
    ]
    return " ".join(f"{fact}." for fact in facts if fact)


class TraitBrew(Homebrew[TraitPack, Hero]):
    noun = "trait"

    def actions(self) -> Iterator[Action]:
        return declared_in(__package__, ("traits", "effects", "trackers", "choices"))

    def entries(self, pack: TraitPack) -> Sequence[Entry]:
        return [_entry(trait, holder_of(pack, n)) for n, trait in enumerate(all_in(pack))]

    def adding(self) -> Menu:
        steps = [
            Offer("add-trait", label="A trait", aside="bought with XP"),
            Offer("add-item-trait", label="An item trait", aside="bought with Treasure"),
            Offer("override-trait", label="Override one of our traits"),
            Offer("override-item-trait", label="Override one of our item traits"),
        ]
        return Menu("Add to the pack", steps)

    def parts(self, pack: TraitPack, entry: int, ref: Ref) -> Sequence[Part]:
        trait, which = all_in(pack)[entry], {"trait": ref}
        words = Offer("change-trait", which)
        parts = [
            Part("Text", trait.summary or "none yet", words, about=trait.summary),
            Part(
                "Category", " · ".join(filter(None, (trait.category.title(), trait.theme))), words
            ),
        ]
        if found_by := ", ".join((*trait.aliases, *trait.keywords)):
            parts.append(Part("Found by", found_by, words, about=found_by))
        for effect in effects_of(trait):
            param = effect.param
            change = Offer("set-effect", {**which, "effect": effect.id})
            remove = Offer("remove-effect", {**which, "effect": Ref(effect.id)}, "Remove it")
            step: Step = Menu(param.label, [remove], param.help) if param.kind == "flag" else change
            parts.append(Part(param.label, effect.shown(trait), step, remove, param.help))
        rules, choices = kept_by(trait), asked_by(trait)
        for rule, its in zip(rules, refs(rule.name for rule in rules), strict=True):
            args = {**which, "tracker": its}
            value = rule.name if rule.most is None else f"{rule.name}, {rule.most}"
            change, remove = Offer("change-tracker", args), Offer("remove-tracker", args)
            parts.append(Part(KIND.choices[rule.kind], value, change, remove, _about(rule)))
        for asked, its in zip(choices, refs(asked.name for asked in choices), strict=True):
            args = {**which, "choice": its}
            answers = listed(asked.options, "or") or "any answer"
            about = f"It takes {answers}. The answer is {KEPT.choices[asked.kept].lower()}."
            change, remove = Offer("change-choice", args), Offer("remove-choice", args)
            parts.append(Part("Asks for", asked.name, change, remove, about))
        return parts

    def extending(self, pack: TraitPack, entry: int, ref: Ref) -> Step:
        trait, which = all_in(pack)[entry], {"trait": ref}
        on_item = holder_of(pack, entry) != "self"
        steps = [
            Offer("add-tracker", {**which, "kind": kind}, *words)
            for kind, words in _TRACKERS.items()
        ]
        steps.append(Offer("add-choice", which, "A choice", "What its owner picks on taking it."))
        steps += [
            Offer(
                "set-effect", {**which, "effect": e.id}, e.param.label, e.param.help, words=e.group
            )
            for e in EFFECTS
            if (e.group == "item") == on_item and e.on(trait) is None
        ]
        return Menu(f"Add to {trait.name}", steps)

    def older(self, pack: TraitPack, character: Hero) -> set[int]:
        return copies.older(pack, character)

    def updated(
        self, pack: TraitPack, character: Hero, entries: set[int], on: date
    ) -> Outcome[Hero]:
        return copies.updated(pack, character, entries, on)
