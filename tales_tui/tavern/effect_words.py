"""What a trait does to a sheet, and how a tracker stands, in words."""

from tales_tui.core.text import counted
from tales_tui.tavern.effects import REFILLS, Tracked
from tales_tui.tavern.minions import budget_reason
from tales_tui.tavern.trackers import Tracker, declared
from tales_tui.tavern.traits import ATTACK_STATS, Trait

_NOUNS = {"counter": "a counter for", "list": "a list of", "switch": "a switch for"}


def _tracked(rule: Tracked) -> str:
    if rule.kind == "defense":
        boxes = counted(rule.most or 1, "defense box", "defense boxes")
        return f"{boxes}, {rule.when}" if rule.needs and rule.when else boxes
    if rule.kind == "boxes":
        return f"{counted(rule.most or 1, 'box', 'boxes')} for {rule.name}"
    return "a bolster" if rule.bolster and rule.most == 1 else f"{_NOUNS[rule.kind]} {rule.name}"


def effects_in_words(trait: Trait, choice: str = "") -> list[str]:
    """A phrase for each effect."""
    effects, share = trait.effects, trait.effects.minion
    phrases = [
        effects.slots and f"{effects.slots:+d} item slots",
        *(_tracked(rule) for rule, _ in declared(trait)),
        effects.armor_boxes and f"+{effects.armor_boxes} box on each defense from armor",
        effects.body_traits and counted(effects.body_traits, "free body trait"),
        share and f"a {'form' if effects.form else 'minion'} with {budget_reason(share)}",
        not share and effects.most_minions and "minions with XP of their own",
        effects.clause and "changes minions' contracts",
        effects.shares_xp and "shares your awards of XP",
        effects.training and f"trains up to {effects.training} XP into each minion",
        effects.no_ammo and "no ammo is used",
        effects.armed and "whatever you hold is a weapon",
        effects.absorbs and "the body can absorb magic items",
        effects.full_refund and "retraining refunds in full",
        effects.buys_at != 100 and f"buys at {effects.buys_at}% in play",
        effects.sells_at != 100 and f"sells at {effects.sells_at}%",
        effects.attack and choice in ATTACK_STATS and f"rolls {ATTACK_STATS[choice].title()}",
        effects.ammo and f"{effects.ammo} ammo",
        effects.item_slots and f"{effects.item_slots:+d} slot",
        effects.repeat_slots and f"+{effects.repeat_slots} slot for each further copy",
    ]
    return [phrase for phrase in phrases if phrase and isinstance(phrase, str)]


def standing(tracker: Tracker) -> str:
    """Such as '2 of 5', '1 left' or 'on'."""
    if tracker.kind == "switch":
        return "on" if tracker.shape is not None else tracker.states[tracker.value]
    if tracker.has_boxes or tracker.kind == "ammo":
        return f"{tracker.left} left"
    return str(tracker.value) if tracker.most is None else f"{tracker.value} of {tracker.most}"


def refill_words(tracker: Tracker) -> str:
    verb = {"counter": "Refills", "ammo": "Refills", "switch": "Resets"}.get(tracker.kind, "Clears")
    return f"{verb} {REFILLS[tracker.refills]}"
