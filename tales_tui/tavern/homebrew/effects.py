"""The effects of a pack's trait that are a single value. Each has a form of one field at most."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.params import Param, choice, flag, number, read, text
from tales_tui.core.typed import Mistyped
from tales_tui.tavern.catalogue import TraitPack
from tales_tui.tavern.effects import Effects
from tales_tui.tavern.homebrew.entries import (
    NO_TRAITS,
    TRAIT,
    all_in,
    changed,
    holder_of,
    lacking,
    part_ref,
)
from tales_tui.tavern.traits import Trait

Group = Literal["gear", "minions", "prices", "item"]
_SHARES = {"half": "Half its owner's XP", "same": "The same XP"}


class Effect(NamedTuple):
    group: Group
    param: Param

    @property
    def id(self) -> str:
        return self.param.name.replace("_", "-")

    def on(self, trait: Trait) -> Any:
        """Its value there, or None where the trait lacks it."""
        value = getattr(trait.effects, self.param.name)
        return None if value == Effects.model_fields[self.param.name].default else value

    def shown(self, trait: Trait) -> str:
        value = self.on(trait)
        return self.param.choices.get(value, str(value))


def _group(group: Group, *params: Param) -> list[Effect]:
    return [Effect(group, param) for param in params]


EFFECTS = [
    *_group(
        "gear",
        number("slots", "More item slots", "How many more slots its owner has."),
        number("body_traits", "Free body traits", "How many item traits the body gets free."),
        number("armor_boxes", "Armor boxes", "More boxes on each defense from armor."),
        flag("no_ammo", "No ammo", "Its owner's attacks use no ammo."),
        flag("armed", "Always armed", "Whatever its owner holds is a weapon."),
        flag("absorbs", "Absorbs items", "A magic item can be made part of the body."),
    ),
    *_group(
        "minions",
        choice("minion", "A minion", _SHARES, "It brings a minion, with half or the same XP."),
        text("contract", "Contract", "What the minion that it brings agrees to."),
        number("most_minions", "Most minions", "How many minions it may bring.", blank=None),
        flag("form", "Another shape", "Its minion is its owner in another shape."),
        text("clause", "Contract clause", "Words that it adds to its owner's minions' contracts."),
        flag("shares_xp", "Shares XP", "The minions on its list get each award of XP too."),
        number("training", "Training", "The most XP that it trains into each minion."),
    ),
    *_group(
        "prices",
        number("buys_at", "Buys at", "The percent of the usual Treasure paid in play.", blank=100),
        number("sells_at", "Sells at", "The percent of the usual Treasure in a sale.", blank=100),
        flag("full_refund", "Full refunds", "Retraining gives back all of the XP."),
    ),
    *_group(
        "item",
        flag("attack", "An attack", "The item attacks, with a stat that its owner chooses."),
        number("ammo", "Ammo", "How much ammo the item has."),
        flag("armor", "Armor", "The item counts as armor."),
        number("item_slots", "Item's size", "Slots that it adds to the item, or takes off."),
        number("repeat_slots", "Size of repeats", "Slots that each later copy adds to the item."),
    ),
]
_BY_ID = {effect.id: effect for effect in EFFECTS}
_EFFECT = choice("effect", "Effect", {e.id: e.param.label for e in EFFECTS}, "Which.").main()
_VALUE = text(
    "value", "Value", "Its number or words, unless it is only on or off.", positional=True
)
_ATTACK_ASKS = "Style"


def effects_of(trait: Trait) -> list[Effect]:
    return [effect for effect in EFFECTS if effect.on(trait) is not None]


def _with(trait: Trait, effect: Effect, value: Any) -> Trait:
    new = trait.but(effects=trait.effects.but(**{effect.param.name: value}))
    if new.effects.attack and not trait.effects.attack:  # its stat is the choice in its title
        if trait.options:
            raise Mistyped(f"An attack asks for its style. Remove the choice {trait.asks} first.")
        return new.but(asks=trait.asks or _ATTACK_ASKS)
    if trait.effects.attack and not new.effects.attack and not trait.options:
        return new.but(asks="")
    return new


def _idle(trait: Trait) -> str:
    """What still keeps its effects from doing anything."""
    effects = trait.effects
    if (effects.form or effects.contract) and not (effects.minion or effects.most_minions):
        return "A shape or a contract does nothing until the trait brings a minion."
    if effects.shares_xp and not any(rule.of == "minions" for rule in effects.trackers):
        return "No XP is shared until the trait keeps a list of minions."
    return ""


def _form(pack: TraitPack, context: Context, trait: int, effect: str) -> Form:
    old, wanted = all_in(pack)[trait], _BY_ID[effect]
    field = wanted.param.but(name="value", default=wanted.on(old))
    return Form(old.name, [] if field.kind == "flag" else [field], field.help)


@action(
    "set-effect",
    "Give a trait an effect",
    "Such as more slots, a minion or a discount. It replaces the effect's old value.",
    *(TRAIT, _EFFECT, _VALUE),
    unless=NO_TRAITS,
    form=_form,
    gm=True,
)
def set_effect(
    pack: TraitPack, context: Context, trait: int, effect: str, value: str = ""
) -> Outcome[TraitPack]:
    old, wanted = all_in(pack)[trait], _BY_ID[effect]
    param = wanted.param
    if (wanted.group == "item") != (holder_of(pack, trait) != "self"):
        kind = "an item trait" if wanted.group == "item" else "a character's trait"
        return Refusal(f"{param.label} works only on {kind}, and {old.name} is not one.")
    if not value.strip() and param.kind != "flag":
        return Refusal(f"Give its value. {param.help}", mistyped=True)
    typed = value.strip().removesuffix("%") if param.name.endswith("_at") else value
    new = _with(old, wanted, read(param, typed.strip() or "yes", context.today))
    label = f"Removed {param.label} from {old.name}"
    if wanted.on(new) is not None:
        label = f"Set {old.name}'s effect: {param.label}"
        label += "" if param.kind == "flag" else f", {wanted.shown(new)}"
    return replace(changed(pack, trait, new, label), warning=_idle(new))


@action(
    "remove-effect",
    "Take an effect off a trait",
    "Its other effects stay.",
    TRAIT,
    part_ref("effect", "Effect", lambda trait: [effect.id for effect in effects_of(trait)]),
    unless=lacking(effects_of, "trait with an effect"),
    gm=True,
)
def remove_effect(pack: TraitPack, context: Context, trait: int, effect: int) -> Outcome[TraitPack]:
    old = all_in(pack)[trait]
    wanted = effects_of(old)[effect]
    new = _with(old, wanted, Effects.model_fields[wanted.param.name].default)
    done = changed(pack, trait, new, f"Removed {wanted.param.label} from {old.name}")
    return replace(done, warning=_idle(new))
