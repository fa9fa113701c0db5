"""What a pack's trait keeps. Each kind of tracker is asked only for what that kind has."""

from collections.abc import Sequence
from typing import Any

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome
from tales_tui.core.names import candidates, matching
from tales_tui.core.params import Param, choice, flag, text, titled
from tales_tui.core.text import fold
from tales_tui.core.tuples import replaced, without
from tales_tui.core.typed import Mistyped, quoted
from tales_tui.tavern.actions import wording
from tales_tui.tavern.catalogue import TraitPack
from tales_tui.tavern.effects import Defense, Tracked
from tales_tui.tavern.homebrew.choices import OPTIONS, split_options
from tales_tui.tavern.homebrew.entries import NO_TRAITS, TRAIT, all_in, changed, lacking, part_ref
from tales_tui.tavern.trackers import declared
from tales_tui.tavern.traits import Trait

_NOTHING = "nothing"
_SHARED = flag("shared", "Kept", "All traits that name it keep one.", "By this trait", "Shared")
_NEEDS = text(
    "needs",
    "Needs",
    "Another of the trait's trackers. A switch must be on, a counter is this one's limit, and a "
    "list gives one of these for each name.",
)
_STATES = OPTIONS.but(
    label="States",
    help="A switch's states besides off, with commas between them.",
    hint="Empty for on and off. Or such as: Wolf, Bear",
)
_DOES = choice(
    "does",
    "While on",
    {_NOTHING: "Nothing more", "condition": "Is a Condition", "shift": "Plays as its minion"},
    "What a switch does while it is on.",
)
_OF = choice(
    "of",
    "Lists",
    {
        _NOTHING: "Any names",
        **titled(("items", "minions", "traits", "conditions")),
        "catalogue": "Traits from the catalogue, free while listed",
    },
    "What a list names.",
)
_BOXES = wording.MOST.but(label="Boxes", hint="1")
_MOST = wording.MOST.but(label="Most")
_OWN: dict[str, Sequence[Param]] = {
    "counter": (_MOST, wording.START, wording.BOLSTER),
    "boxes": (_BOXES, wording.BOLSTER),
    "defense": (_BOXES, wording.BOLSTER),
    "switch": (_STATES, _DOES),
    "list": (_MOST, _OF, wording.BOLSTER),
}
_BY_KIND = (wording.MOST, wording.START, wording.BOLSTER, _STATES, _DOES, _OF)
_PARAMS = (*_BY_KIND, wording.REFILLS, wording.NOTE, _NEEDS, _SHARED)


def kept_by(trait: Trait) -> tuple[Tracked, ...]:
    return tuple(rule for rule, _ in declared(trait))


def _usual_refill(kind: str) -> str:
    return "challenge" if kind == "defense" else "agreed"


def _fields(rule: Tracked, others: Sequence[Tracked]) -> list[Param]:
    values = {
        **vars(rule),
        "options": ", ".join(rule.options),
        "refills": rule.refills or _usual_refill(rule.kind),
    }
    fields = [wording.KEPT, *_OWN[rule.kind], wording.REFILLS, wording.NOTE, _SHARED]
    if others:
        fields.append(_NEEDS.but(choices={"": "Nothing", **{o.name: o.name for o in others}}))
    return [field.but(default=values[field.name]) for field in fields]


def _needed(typed: str, others: Sequence[Tracked]) -> str:
    found = matching(typed, others, lambda other: [other.name])
    if typed.strip() and len(found) != 1:
        hint = f" Choose {candidates(other.name for other in others)}." if others else ""
        raise Mistyped(f"Needs: {quoted(typed)} is not another of the trait's trackers.{hint}")
    return found[0].name if found else ""


def _ruled(trait: Trait, old: Tracked, others: Sequence[Tracked], **typed: Any) -> Tracked:
    """Raises `Mistyped`."""
    kind = typed.get("kind", old.kind)
    for param in _BY_KIND:
        if all(param.name != own.name for own in _OWN[kind]):
            if typed.get(param.name) not in (None, "", 0, _NOTHING):
                raise Mistyped(f"{param.name} is not for this kind of tracker. Leave it out.")
            typed.pop(param.name, None)
            if kind != old.kind:
                typed[param.name] = Tracked.model_fields[param.name].default
    if isinstance(typed.get("options"), str):
        typed["options"] = split_options(typed["options"])
    if "needs" in typed:
        typed["needs"] = _needed(typed["needs"], others)
    if typed.get("refills") == _usual_refill(kind) and old.refills != typed["refills"]:
        typed["refills"] = None
    typed |= {name: None for name in ("of", "does") if typed.get(name) == _NOTHING}
    beside = trait.but(effects={"trackers": _relinked(others, old.name, "")})
    return wording.with_tracker(beside, **{**vars(old), **typed}).effects.trackers[-1]


def _keeping(trait: Trait, rules: Sequence[Tracked]) -> Trait:
    """Each stays in the field that it was in, since sheets store its marks by that field."""
    defense, counter, rest = None, None, []
    stored = {fold(rule.name) for rule in trait.effects.trackers}
    for rule in rules:
        free = fold(rule.name) not in stored and not (rule.shared or rule.does)
        was_counter = trait.effects.counter and trait.effects.counter.name == rule.name
        if free and rule.kind == "defense" and rule.most and not (defense or was_counter):
            same = {name: getattr(rule, name) for name in Defense.model_fields if name != "boxes"}
            defense = Defense(boxes=rule.most, **same)
        elif free and (rule.kind == "counter" or was_counter) and not counter:
            counter = rule
        else:
            rest.append(rule)
    return trait.but(effects=trait.effects.but(defense=defense, counter=counter, trackers=rest))


def _relinked(rules: Sequence[Tracked], old: str, new: str) -> list[Tracked]:
    return [rule.but(needs=new) if fold(rule.needs) == fold(old) else rule for rule in rules]


def _add_form(pack: TraitPack, context: Context, trait: int, kind: str = "") -> Form:
    old = all_in(pack)[trait]
    name = old.name if kind == "defense" and not kept_by(old) else ""
    blank = Tracked(name="?").model_copy(update={"name": name, "kind": kind or "counter"})
    fields = _fields(blank, kept_by(old))
    return Form(f"{old.name} keeps: {wording.KIND.choices[blank.kind]}", fields)


@action(
    "add-tracker",
    "Give a trait something to keep",
    "A counter, boxes, a defense, a switch or a list of names. A trait can have several.",
    *(TRAIT, wording.KEPT.main(), wording.KIND.but(required=True), *_PARAMS),
    unless=NO_TRAITS,
    form=_add_form,
    gm=True,
)
def add(
    pack: TraitPack, context: Context, trait: int, name: str, **typed: Any
) -> Outcome[TraitPack]:
    old = all_in(pack)[trait]
    rule = _ruled(old, Tracked(name=name), kept_by(old), **typed)
    new = _keeping(old, [*kept_by(old), rule])
    return changed(pack, trait, new, f"Added {rule.name} to what {old.name} keeps")


_TRACKER = part_ref("tracker", "Tracker", lambda trait: [rule.name for rule in kept_by(trait)])
_NONE = lacking(kept_by, "trait with a tracker")


def _change_form(pack: TraitPack, context: Context, trait: int, tracker: int) -> Form:
    rules = kept_by(all_in(pack)[trait])
    return Form(rules[tracker].name, _fields(rules[tracker], without(rules, tracker)))


@action(
    "change-tracker",
    "Change something that a trait keeps",
    "What you leave out stays.",
    *(TRAIT, _TRACKER, wording.KEPT, wording.KIND, *_PARAMS),
    unless=_NONE,
    form=_change_form,
    gm=True,
)
def change(
    pack: TraitPack, context: Context, trait: int, tracker: int, **typed: Any
) -> Outcome[TraitPack]:
    old = all_in(pack)[trait]
    rules = kept_by(old)
    rule = _ruled(old, rules[tracker], without(rules, tracker), **typed)
    after = _relinked(replaced(rules, tracker, rule), rules[tracker].name, rule.name)
    new = old if rule == rules[tracker] else _keeping(old, after)
    return changed(pack, trait, new, f"Changed how {old.name} keeps {rule.name}")


@action(
    "remove-tracker",
    "Stop a trait keeping something",
    "A tracker that needed it no longer does.",
    *(TRAIT, _TRACKER),
    unless=_NONE,
    gm=True,
)
def remove(pack: TraitPack, context: Context, trait: int, tracker: int) -> Outcome[TraitPack]:
    old = all_in(pack)[trait]
    name = kept_by(old)[tracker].name
    new = _keeping(old, _relinked(without(kept_by(old), tracker), name, ""))
    return changed(pack, trait, new, f"Removed {name} from what {old.name} keeps")
