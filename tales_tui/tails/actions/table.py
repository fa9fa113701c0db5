"""The narrator's actions: opponents, initiative and whole attacks."""

from collections.abc import Mapping
from typing import Any

from tales_tui.core import foes
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.dice import face_words
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.game_table import Move, Scene
from tales_tui.core.offers import Offer
from tales_tui.core.params import Param, choice, number, ref, text
from tales_tui.core.refs import refs
from tales_tui.core.table import Hidden, Score, Table
from tales_tui.core.text import listed
from tales_tui.core.typed import Mistyped, NotThere, one_of, spelled_as, whole_number
from tales_tui.tails.actions import play
from tales_tui.tails.conditions import swayed
from tales_tui.tails.d20 import D20, PLAIN, Edges
from tales_tui.tails.edits import attacks
from tales_tui.tails.edits.attacks import Fighter, attacks_of
from tales_tui.tails.initiative import fighters, opponents_at, swift_of
from tales_tui.tails.narrator import narrator_of
from tales_tui.tails.opponents import EXAMPLE, Attack, Opponent, attacks_in
from tales_tui.tails.rolls import HOLD_FAST

_PARTS = (
    foes.NAME.but(hint="Such as: Marsh rat"),
    number("hp", "HP", "Its HP at full health.", least=1, blank=None),
    number("dodge", "Dodge", "What an attack on it must meet.", least=1, blank=None),
    number("mettle", "Mettle", "What it takes off each hit.", least=0, hint="0"),
    number("swift", "Swift", "Its bonus to initiative.", hint="0, for its initiative"),
    text("attacks", "Attacks", f"Such as {EXAMPLE}, with ; between.", hint=f"{EXAMPLE}; …"),
    foes.NOTES,
)
_YOURS = "The core rules list no opponents, so the numbers are yours. A new hero has about 10 HP."


def _parts(**typed: Any) -> dict[str, Any]:
    if lacking := [param.label for param in _PARTS[1:3] if typed.get(param.name, 0) is None]:
        raise Mistyped(f"Give its {listed(lacking)}.")
    return typed | ({"attacks": attacks_in(typed["attacks"])} if "attacks" in typed else {})


def _add_form(scene: Scene, context: Context) -> Form:
    return Form("An opponent", [*_PARTS[:-1], foes.COUNT, foes.HIDING, _PARTS[-1]], _YOURS)


@action(
    "add-opponent",
    "Bring an opponent into play",
    "For Tales & Tails. Its numbers are yours to choose.",
    *(_PARTS[0].main(), *_PARTS[1:], foes.COUNT, foes.HIDING),
    form=_add_form,
    gm=True,
)
def add_opponent(
    scene: Scene, context: Context, count: int, hide: Hidden = "nothing", **typed: Any
) -> Outcome[Move]:
    opponent = Opponent(hidden=hide, **_parts(**{"hp": None, "dodge": None, **typed}))
    return foes.brought(scene.table, opponent, count)


def _change_form(scene: Scene, context: Context, opponent: int) -> Form:
    old = opponents_at(scene)[opponent]
    values = {**dict(old), "attacks": "; ".join(map(str, old.attacks))}
    return Form(old.name, [param.but(default=values[param.name]) for param in _PARTS])


@action(
    "change-opponent",
    "Edit an opponent",
    "What you leave out stays.",
    ref("opponent", "Opponent", lambda at, *_: [o.name for o in opponents_at(at)], "Its name."),
    *_PARTS,
    unless=lambda scene: "" if opponents_at(scene) else "No opponent is in play.",
    form=_change_form,
    gm=True,
)
def change_opponent(scene: Scene, context: Context, opponent: int, **typed: Any) -> Outcome[Move]:
    old = opponents_at(scene)[opponent]
    return foes.changed(scene.table, old, old.but(**_parts(**typed)))


def _fighter(name: str, label: str, help: str) -> Param:
    return ref(name, label, lambda at, *_: [each.name for each in fighters(at).values()], help)


def _nobody(scene: Scene) -> str:
    return "" if fighters(scene) else "No Tales & Tails hero or opponent is at the table."


def _scored(scene: Scene, totals: Mapping[str, int], afresh: bool) -> Table:
    """A first roll starts the round from its top. After that, whoever has the turn keeps it."""
    table = scene.table
    known = {} if afresh else {score.who: score.total for score in table.initiative}
    scores = [Score(who=key, total=total) for key, total in {**known, **totals}.items()]
    if afresh or not table.initiative or not table.player:
        return table.but(initiative=scores, gm_turn=True, player="")
    return table.but(initiative=scores)


def _rolled(fighter: Fighter, context: Context, typed: str = "") -> D20:
    edges = swayed(PLAIN, fighter.play.conditions)
    return D20.roll(swift_of(fighter), edges, typed, context.dice)


@action(
    "roll-initiative",
    "Roll initiative",
    "A d20 plus Swift, for each who has none. If all have one, everyone rolls again.",
    unless=_nobody,
    gm=True,
)
def roll_initiative(scene: Scene, context: Context) -> Outcome[Move]:
    everyone, scored = fighters(scene), {score.who for score in scene.table.initiative}
    lacking = [key for key in everyone if key not in scored]
    totals = {key: _rolled(everyone[key], context).total for key in lacking or everyone}
    ranked = sorted(totals, key=lambda key: -totals[key])
    said = ", ".join(f"{everyone[key].name} {totals[key]}" for key in ranked)
    table = _scored(scene, totals, afresh=not lacking)
    return Done(Move(table, public="Initiative is rolled"), f"Initiative: {said}")


_OWN_D20 = text("dice", "Their d20", "Rolled elsewhere.", hint="Or leave both empty to roll here")
_TOTAL = number("total", "Or the total", "With their Swift added.", blank=None, positional=True)


@action(
    "set-initiative",
    "Give one hero or opponent an initiative",
    "From a total, from a d20 rolled elsewhere, or else rolled here.",
    *(_fighter("fighter", "Hero or opponent", "Whose."), _TOTAL, _OWN_D20),
    unless=_nobody,
    form=lambda *_, **__: Form("Initiative", [_OWN_D20, _TOTAL], on_quit="forget"),
    gm=True,
)
def set_initiative(
    scene: Scene, context: Context, fighter: int, total: int | None = None, dice: str = ""
) -> Outcome[Move]:
    key, who = [*fighters(scene).items()][fighter]
    if total is not None and face_words(dice):
        return Refusal("Give the d20 or the total, not both.", mistyped=True)
    said = str(total)
    if total is None:
        roll = _rolled(who, context, dice)
        total, said = roll.total, str(roll)
    about = [who] if isinstance(who, Opponent) else []
    move = Move(_scored(scene, {key: total}, afresh=False), who=who.name, about=about)
    return Done(move, f"Initiative {said}", preview=f"{who.name} will have initiative {said}")


def _attack_names(scene: Scene, context: Context, args: Mapping[str, Any]) -> list[str]:
    if "attacker" not in args:
        return []
    return [each.name for each in attacks_of([*fighters(scene).values()][args["attacker"]])]


_WITH = ref("weapon", "Attack", _attack_names, "Else the first.").but(required=False)
_DICE = text(
    "dice",
    "Their dice",
    "Rolled elsewhere: the d20, then any damage dice.",
    hint="The d20, then the damage dice, or empty to roll here",
)
_DC = text(
    "dc",
    "Hold Fast DC",
    "For a hero who falls: a number, or the name of one of the narrator's DCs.",
    hint="For a hero who falls to 0 HP",
)


def _hold_fast_dc(typed: str, context: Context) -> int | None:
    """Left out, the narrator's that is called Hold Fast, or else their middle one."""
    narrator = narrator_of(context.library.campaign)
    known = narrator.named()
    if not typed.strip():
        return known.get(spelled_as(HOLD_FAST, known) or "", narrator.usual_dc)
    if known and any(letter.isalpha() for letter in typed):
        return known[one_of(typed, known)]
    return whole_number(typed)


def _used(attacker: Fighter) -> list[Attack]:
    if not (found := attacks_of(attacker)):
        raise NotThere(f"{attacker.name} has no weapon or attack. Add one, or mark damage instead.")
    return found


def _attack_form(scene: Scene, context: Context, attacker: int, target: int) -> Form:
    one, other = ([*fighters(scene).values()][place] for place in (attacker, target))
    named = dict(zip(refs(a.name for a in _used(one)), map(str, _used(one)), strict=True))
    fields = [choice("weapon", "With", named, default=next(iter(named))), play.edge_field(), _DICE]
    if not isinstance(other, Opponent):
        known = narrator_of(context.library.campaign).dcs_in_words()
        usual = str(_hold_fast_dc("", context) or "")
        fields.append(_DC.but(default=usual, hint=known or _DC.hint))
        fields += [die.but(label=die.label.replace("Your", "Hero's")) for die in play.BOUNCE[1:]]
    intro = f"It lands if the roll meets Dodge {attacks.dodge_of(other)}."
    return Form(f"{one.name} attacks {other.name}", fields, intro, on_quit="forget")


@action(
    "attack",
    "Roll an attack, and apply it",
    "The roll, the damage less Mettle and, for a hero who falls, the bouncing back.",
    _fighter("attacker", "Attacker", "Who attacks."),
    _fighter("target", "Target", "Who is attacked."),
    *(_WITH, *play.EDGE, play.REASON, _DICE, _DC, *play.BOUNCE[1:]),
    unless=_nobody,
    form=_attack_form,
    gm=True,
)
def attack(
    scene: Scene,
    context: Context,
    attacker: int,
    target: int,
    weapon: int = 0,
    dice: str = "",
    dc: str = "",
    d6: str = "",
    d20: str = "",
    **edge: Any,
) -> Outcome[Move]:
    (_, one), (key, other) = ([*fighters(scene).items()][place] for place in (attacker, target))
    if attacker == target:
        return Refusal("Choose another as the target.")
    used, edges = _used(one)[weapon], Edges.asked(**edge)
    up = {"dc": _hold_fast_dc(dc, context), "d6": d6, "d20": d20}
    done = attacks.attack(one, other, used, context.dice, edges, dice, **up)
    if isinstance(done, Refusal):
        return Refusal(done.reason, mistyped=done.mistyped)
    (after, veiled), then = done.value, None
    about = [each for each in (one, other) if isinstance(each, Opponent)]
    move = Move(scene.table, who=one.name, about=about, veiled=veiled)
    if isinstance(after, Opponent):
        assert isinstance(other, Opponent)
        move = move._replace(table=scene.table.with_foe(other, after))
    else:
        move = move._replace(heroes={key: after})
        if attacks.cannot_fight(after):
            then = Offer(
                "bounce-back", minion=refs(f.name for f in fighters(scene).values())[target]
            )
    return Done(move, done.label, done.warning, done.preview, then=then)
