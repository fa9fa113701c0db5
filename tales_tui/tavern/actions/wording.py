"""What the actions that write a trait or a tracker ask for, and the trait that results."""

import re
from typing import Any

from tales_tui.core.params import Param, choice, number, prose, text, titled
from tales_tui.core.text import fold, split_choice
from tales_tui.core.typed import Mistyped
from tales_tui.tavern.edits.trackers import too_many_boxes
from tales_tui.tavern.effects import Defense, Tracked
from tales_tui.tavern.model import Holder
from tales_tui.tavern.trackers import declared
from tales_tui.tavern.traits import CATEGORIES, ITEM_CATEGORIES, Question, Trait

NAME = text("name", "Name", "What it is called.")
CATEGORY = choice("category", "Category", titled(CATEGORIES), "The ladder that prices it.")
SUMMARY = prose("summary", "What it does", "What it does, in your own words.", lines=3)
BOXES = number("boxes", "Defense boxes", "How many defense boxes it gives.", least=0)
CHOICES = text(
    "choices",
    "Asks for",
    "What its owner chooses, such as: Patron; Element (fire, ice).",
    hint="If anything. Such as: Patron; Element (fire, ice)",
)
TRACKER = text(
    "tracker", "Keeps", "The name of something that it keeps.", hint="If anything. Such as: Favors"
)
KIND = choice(
    "kind",
    "As",
    {
        "counter": "Counter",
        "boxes": "Boxes",
        "switch": "Switch",
        "list": "List",
        "defense": "Defense",
    },
    "How it is kept. A switch is on or off, and a list holds names.",
)
MOST = number(
    "most",
    "Boxes, or most",
    "How many boxes, or the most that a counter or a list holds.",
    hint="Empty for no limit",
    blank=None,
)
REFILLS = choice(
    "refills",
    "Refills",
    {"agreed": "As agreed", **titled(("challenge", "rest", "session", "quest"))},
    "When it refills: as agreed, or after each of these.",
)
KEPT = text("name", "Name", "What it keeps.", hint="Such as: Favors")
START = number("start", "Starts at", "What a counter starts at, and refills to.", least=0)
BOLSTER = text(
    "bolster", "Bolster for", "If it is a bolster: what for.", hint="Only if it is a bolster"
)
NOTE = text("when", "Note", "When it applies, or how it is gained.", hint="When it applies")
TRACKING = (CHOICES, TRACKER, KIND, MOST, REFILLS)


def categories(holder: Holder) -> Param:
    return CATEGORY if holder == "self" else CATEGORY.but(choices=titled(ITEM_CATEGORIES))


def _spelled(question: Question) -> str:
    return f"{question.name} ({', '.join(question.options)})" if question.options else question.name


def fields(trait: Trait, name: str, holder: Holder) -> list[Param]:
    defense = trait.effects.defense
    return [
        NAME.but(default=name),
        categories(holder).but(default=trait.category),
        SUMMARY.but(default=trait.summary),
        BOXES.but(default=defense.boxes if defense else 0),
        CHOICES.but(default="; ".join(map(_spelled, trait.questions))),
    ]


def _questions(trait: Trait, typed: str) -> list[Question]:
    known, found = {_spelled(q): q for q in trait.questions}, {}
    for each in filter(None, map(str.strip, re.split(r"[;\n]|,(?![^(]*\))", typed))):
        name, options = split_choice(each)
        listed = tuple(filter(None, map(str.strip, options.split(","))))
        found[fold(name)] = known.get(each) or Question(name=name, options=listed)
    return [*found.values()]


def with_tracker(trait: Trait, name: str, kind: str = "counter", **more: Any) -> Trait:
    """Raises `Mistyped`."""
    if kind in ("defense", "boxes") and more.get("most") is None:
        more["most"] = 1
    if refusal := too_many_boxes(kind, more.get("most")):
        raise Mistyped(refusal.reason)
    rule = Tracked(name=name, **more).but(kind=kind)
    if any(fold(rule.name) == fold(other.name) for other, _ in declared(trait)):
        raise Mistyped(f"{trait.name} already keeps {rule.name}. Give this one another name.")
    if rule.most is not None and rule.start > rule.most:
        raise Mistyped(f"It can't start at {rule.start} and hold at most {rule.most}.")
    return trait.but(effects=trait.effects.but(trackers=(*trait.effects.trackers, rule)))


def reworded(
    trait: Trait,
    boxes: int | None = None,
    choices: str | None = None,
    tracker: str = "",
    **wording: Any,
) -> Trait:
    """Raises `Mistyped`."""
    how = {p.name: wording.pop(p.name) for p in (KIND, MOST, REFILLS) if p.name in wording}
    trait = trait.but(**wording)
    if choices is not None:
        trait = trait.but(questions=_questions(trait, choices))
    if boxes is not None:
        defense = trait.effects.defense or Defense(name=trait.name)
        if boxes and any(fold(t.name) == fold(defense.name) for t in trait.effects.trackers):
            raise Mistyped(f"Its boxes would be called {defense.name}, as one of its trackers is.")
        leaning = [t.name for t in trait.effects.trackers if fold(t.needs) == fold(defense.name)]
        if not boxes and trait.effects.defense and leaning:
            raise Mistyped(f"{leaning[0]} depends on its boxes. Remove that tracker first.")
        effects = trait.effects.but(defense=defense.but(boxes=boxes) if boxes else None)
        trait = trait.but(effects=effects)
    if tracker.strip():
        return with_tracker(trait, tracker, **how)
    if any(value not in (None, "counter", "agreed") for value in how.values()):
        raise Mistyped("Name what it keeps, such as Favors.")
    return trait
