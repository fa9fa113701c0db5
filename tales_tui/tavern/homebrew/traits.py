"""Adding, rewording and removing a pack's traits."""

import re
from dataclasses import replace
from typing import Any

from tales_tui.core.actions import Action, Context, Form, action
from tales_tui.core.edits import Done, Outcome
from tales_tui.core.library import NO_LIBRARY
from tales_tui.core.params import Param, flag, text
from tales_tui.core.text import fold, listed
from tales_tui.core.typed import Mistyped
from tales_tui.tavern.actions import wording
from tales_tui.tavern.actions.trait_params import from_catalogue
from tales_tui.tavern.catalogue import HOMEBREW, TraitPack, catalogue
from tales_tui.tavern.homebrew.entries import (
    NO_TRAITS,
    TRAIT,
    all_in,
    changed,
    field_for,
    holder_of,
    with_entry,
)
from tales_tui.tavern.model import Holder
from tales_tui.tavern.traits import Trait

_THEME = text("theme", "Theme", "One of ours, or one of your own.", hint=HOMEBREW)
_KEYWORDS = text(
    "keywords",
    "Keywords",
    "Words that the search finds it by, with commas between them.",
    hint="For the search. Such as: sailor, never seasick",
)
_ALIASES = text(
    "aliases",
    "Other names",
    "Other spellings of its name, with semicolons between them.",
    hint="If any, with ; between them",
)
_REPEATABLE = flag("repeatable", "Taken", "It may be taken again.", "Once", "Again and again")
_PARAMS = (wording.CATEGORY, _THEME, wording.SUMMARY, _KEYWORDS, _ALIASES, _REPEATABLE)
_NOUNS = {"self": "trait", "body": "item trait"}


def _fields(trait: Trait, holder: Holder) -> list[Param]:
    fields = [
        wording.NAME.but(default=trait.name),
        wording.categories(holder).but(default=trait.category),
        _THEME.but(default=trait.theme),
        _REPEATABLE.but(default=trait.repeatable),
        _KEYWORDS.but(default=", ".join(trait.keywords)),
        _ALIASES.but(default="; ".join(trait.aliases)),
        wording.SUMMARY.but(default=trait.summary, lines=5),
    ]
    return [field for field in fields if holder == "self" or field.name != "theme"]


def _reworded(trait: Trait, holder: Holder, **typed: Any) -> Trait:
    """Raises `Mistyped`."""
    if "aliases" in typed:
        typed["aliases"] = tuple(filter(None, map(str.strip, typed["aliases"].split(";"))))
    if "keywords" in typed:
        typed["keywords"] = re.sub("[;\n]", ",", typed["keywords"])
    if "theme" in typed and holder == "self":
        ours = {fold(theme): theme for theme in catalogue().traits.themes}
        typed["theme"] = ours.get(fold(typed["theme"]), typed["theme"].strip() or HOMEBREW)
    if holder != "self" and typed.get("category") == "general":
        raise Mistyped("An item trait is Combat, Exploration or Interaction.")
    return trait.but(**typed)


def _check_unused(pack: TraitPack, name: str, holder: Holder, overriding: bool = False) -> None:
    """Raises `Mistyped`."""
    if any(fold(name) == fold(other.name) for other in getattr(pack, field_for(holder))):
        raise Mistyped(f"This pack already has {name}. Change that one, or use another name.")
    if not overriding and (ours := catalogue().listing(holder).find(name)):
        raise Mistyped(
            f"{ours.name} is one of our {_NOUNS[str(holder)]}s. Override it, or use another name."
        )


def _actions(holder: Holder) -> list[Action]:
    noun, field = _NOUNS[str(holder)], field_for(holder)
    a_noun, id = f"{'a' if holder == 'self' else 'an'} {noun}", noun.replace(" ", "-")
    theme = HOMEBREW if holder == "self" else ""

    def with_added(pack: TraitPack, trait: Trait) -> TraitPack:
        return pack.but(**{field: (*getattr(pack, field), trait)})

    def add(pack: TraitPack, context: Context, name: str, **typed: Any) -> Outcome[TraitPack]:
        trait = _reworded(Trait(name=name, category="combat", theme=theme), holder, **typed)
        _check_unused(pack, trait.name, holder)
        if "category" not in typed:
            raise Mistyped(f"Give its category: {listed(category.choices, 'or')}.")
        return Done(with_added(pack, trait), f"Added {trait.name} to the pack")

    def add_form(pack: TraitPack, context: Context) -> Form:
        latest = pack.traits[-1].theme if pack.traits else ""
        blank = Trait.model_construct(name="", category="combat", theme=latest)
        intro = "Its effects, choices and trackers come next."
        return Form(f"A new {noun}", _fields(blank, holder), intro)

    def override(pack: TraitPack, context: Context, name: str) -> Outcome[TraitPack]:
        ours, _ = from_catalogue(name, holder, context._replace(read_library=lambda: NO_LIBRARY))
        _check_unused(pack, ours.name, holder, overriding=True)
        return Done(with_added(pack, ours), f"Overrode {ours.name} with a copy that you can change")

    def names(*_: object) -> list[str]:
        return catalogue().listing(holder).names

    category = wording.categories(holder)
    others = [param for param in _PARAMS[1:] if holder == "self" or param is not _THEME]
    return [
        Action(
            f"add-{id}",
            f"Add {a_noun}",
            "Characters in this folder can then buy it.",
            add,
            (wording.NAME.main(), category, *others),
            form=add_form,
            gm=True,
        ),
        Action(
            f"override-{id}",
            f"Override one of our {noun}s",
            "The pack's copy stands in its place, wherever the pack is used.",
            override,
            (text("name", noun.capitalize(), "Its name.", among=names).main(),),
            form=lambda *_, **__: Form("Override"),
            gm=True,
        ),
    ]


ADDING = [*_actions("self"), *_actions("body")]


def _change_form(pack: TraitPack, context: Context, trait: int) -> Form:
    old = all_in(pack)[trait]
    return Form(old.name, _fields(old, holder_of(pack, trait)))


@action(
    "change-trait",
    "Change a trait's name, category, text or keywords",
    "What you leave out stays. Sheets keep their own copies until you update them.",
    *(TRAIT, wording.NAME, *_PARAMS),
    unless=NO_TRAITS,
    form=_change_form,
    gm=True,
)
def change(pack: TraitPack, context: Context, trait: int, **typed: Any) -> Outcome[TraitPack]:
    old, holder = all_in(pack)[trait], holder_of(pack, trait)
    new = _reworded(old, holder, **typed)
    ours = catalogue().listing(holder).find(old.name)
    if fold(new.name) == fold(old.name):
        new = new.but(name=ours.name) if ours else new
        return changed(pack, trait, new, f"Changed {new.name}")
    _check_unused(pack, new.name, holder)
    if ours:  # it is no longer an override, so our spellings are not its own
        aliases = [alias for alias in new.aliases if alias not in ours.aliases]
        note = f"Our {ours.name} is back in the catalogue."
    else:
        aliases = [a for a in new.aliases if fold(a) not in (fold(new.name), fold(old.name))]
        aliases = [*aliases[-19:], old.name]
        note = f"{old.name} stays among its other names, so that sheets' copies are found."
    done = changed(pack, trait, new.but(aliases=aliases), f"Renamed {old.name} to {new.name}")
    return replace(done, warning=note)


@action(
    "remove-trait",
    "Remove a trait from the pack",
    "Sheets keep their own copies.",
    TRAIT,
    unless=NO_TRAITS,
    gm=True,
)
def remove(pack: TraitPack, context: Context, trait: int) -> Outcome[TraitPack]:
    return Done(with_entry(pack, trait, None), f"Removed {all_in(pack)[trait].name} from the pack")
