"""What a pack's trait asks its owner to choose."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome
from tales_tui.core.params import Param, choice, text
from tales_tui.core.text import fold
from tales_tui.core.tuples import replaced, without
from tales_tui.core.typed import Mistyped
from tales_tui.tavern.catalogue import TraitPack
from tales_tui.tavern.homebrew.entries import NO_TRAITS, TRAIT, all_in, changed, lacking, part_ref
from tales_tui.tavern.traits import Question, Trait

OPTIONS = text(
    "options",
    "Answers",
    "The answers, if they are fixed, with commas between them.",
    hint="Empty for any. Or such as: fire, ice",
)
_NAME = text("name", "Asks for", "What its owner chooses.", hint="Such as: Patron")
KEPT = choice(
    "kept",
    "Answer is",
    {"title": "In its title", "own": "Beside it", "shared": "Shared by traits"},
    "In its title, as in Expert (locks); beside it; or shared by all traits that ask it.",
)


class Choice(NamedTuple):
    name: str
    options: tuple[str, ...]
    kept: str


def split_options(typed: str) -> tuple[str, ...]:
    """With a semicolon in it, an answer may hold a comma."""
    parts = typed.split(";" if ";" in typed else ",")
    return tuple({fold(part): part.strip() for part in parts if part.strip()}.values())


def asked_by(trait: Trait) -> tuple[Choice, ...]:
    first = [Choice(trait.asks, trait.options, "title")] if trait.asks else []
    rest = (Choice(q.name, q.options, "shared" if q.shared else "own") for q in trait.questions)
    return *first, *rest


def _asking(trait: Trait, choices: Sequence[Choice]) -> Trait:
    """Raises `Mistyped`."""
    read = [Question(name=c.name, options=c.options, shared=c.kept == "shared") for c in choices]
    if len({fold(question.name) for question in read}) < len(read):
        raise Mistyped(f"{trait.name} already asks for that. Give this choice another name.")
    titles = [q for q, c in zip(read, choices, strict=True) if c.kept == "title"]
    if titles[1:]:
        raise Mistyped(f"Only one choice goes in a trait's title, and {trait.asks} does.")
    asks, options = (titles[0].name, titles[0].options) if titles else ("", ())
    if trait.effects.attack and (not asks or options != trait.options):
        raise Mistyped(f"{trait.name} is an attack, so the choice in its title is its style.")
    return trait.but(asks=asks, options=options, questions=[q for q in read if q not in titles])


def _fields(old: Choice) -> list[Param]:
    joint = "; " if any("," in option for option in old.options) else ", "
    options = OPTIONS.but(default=joint.join(old.options))
    return [_NAME.but(default=old.name), options, KEPT.but(default=old.kept)]


def _typed(old: Choice, **typed: Any) -> Choice:
    if "options" in typed:
        typed["options"] = split_options(typed["options"])
    return old._replace(**typed)


def _blank(trait: Trait) -> Choice:
    return Choice("", (), "own" if trait.asks else "title")


def _add_form(pack: TraitPack, context: Context, trait: int) -> Form:
    old = all_in(pack)[trait]
    return Form(f"{old.name} asks its owner", _fields(_blank(old)))


@action(
    "add-choice",
    "Have a trait ask for a choice",
    "Its owner answers on taking it. The first goes in its title, unless you say otherwise.",
    *(TRAIT, _NAME.main(), OPTIONS, KEPT),
    unless=NO_TRAITS,
    form=_add_form,
    gm=True,
)
def add(pack: TraitPack, context: Context, trait: int, **typed: Any) -> Outcome[TraitPack]:
    old = all_in(pack)[trait]
    added = _typed(_blank(old), **typed)
    new = _asking(old, [*asked_by(old), added])
    return changed(pack, trait, new, f"Added the choice {added.name.strip()} to {old.name}")


_CHOICE = part_ref("choice", "Choice", lambda trait: [each.name for each in asked_by(trait)])
_NONE = lacking(asked_by, "trait with a choice")


def _change_form(pack: TraitPack, context: Context, trait: int, choice: int) -> Form:
    old = all_in(pack)[trait]
    return Form(f"{old.name} asks its owner", _fields(asked_by(old)[choice]))


@action(
    "change-choice",
    "Change a choice that a trait asks for",
    "What you leave out stays.",
    *(TRAIT, _CHOICE, _NAME, OPTIONS, KEPT),
    unless=_NONE,
    form=_change_form,
    gm=True,
)
def change(
    pack: TraitPack, context: Context, trait: int, choice: int, **typed: Any
) -> Outcome[TraitPack]:
    old = all_in(pack)[trait]
    known = asked_by(old)
    new = _asking(old, replaced(known, choice, _typed(known[choice], **typed)))
    return changed(pack, trait, new, f"Changed the choice {known[choice].name} of {old.name}")


@action(
    "remove-choice",
    "Stop a trait asking for a choice",
    "Its other choices stay.",
    *(TRAIT, _CHOICE),
    unless=_NONE,
    gm=True,
)
def remove(pack: TraitPack, context: Context, trait: int, choice: int) -> Outcome[TraitPack]:
    old = all_in(pack)[trait]
    new = _asking(old, without(asked_by(old), choice))
    return changed(pack, trait, new, f"Removed {asked_by(old)[choice].name} from {old.name}")
