"""The questions that rolling, taking a hit, bouncing back and healing ask."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from tales_tui.core.edits import Done, Outcome
from tales_tui.core.text import signed
from tales_tui.tails.d20 import EDGES, Edge
from tales_tui.tails.edits import play
from tales_tui.tails.model import Hero
from tales_tui.tails.numbers import bonus, dodge, hp, mettle
from tales_tui.tails.rolls import Check, roll_check
from tales_tui.tui.dialogs.fields import Choice, Field, Number, Text
from tales_tui.tui.dialogs.form import Form
from tales_tui.tui.styles import Part, outcome_text

if TYPE_CHECKING:
    from tales_tui.tui.tails.play import PlayPane

T = TypeVar("T")
_OR_ROLL = "or leave it empty to roll here"


def _edge(edge: Edge = "normal") -> Choice:
    return Choice("edge", "Roll", {edge: edge.title() for edge in EDGES}, edge)


def _ask(
    pane: "PlayPane",
    title: str,
    fields: Sequence[Field],
    attempt: Callable[..., Outcome[T]],
    then: Callable[[Done[T]], object],
    intro: str = "",
) -> None:
    """A form whose result shows beforehand only if it leaves nothing to chance."""
    rng = pane.editor.tales.rng
    before = rng.getstate()

    def preview(done: Done[T]) -> Part:
        unrolled = rng.getstate() == before
        return outcome_text(done, "→") if unrolled else "Press enter to roll."

    def watched(**values: object) -> Outcome[T]:
        nonlocal before
        before = rng.getstate()
        return attempt(**values)

    form = Form(title, fields, watched, then, intro=intro, preview=preview, kept_on_quit=False)
    pane.app.push_screen(form)


def roll(pane: "PlayPane", check: Check, ask_dc: bool = False) -> None:
    faces = "The d20, then any damage dice" if check.weapon else "What you rolled"
    fields = [
        Number(
            "dc", "Their Dodge" if check.weapon else "DC", None if ask_dc else pane.dc, blank=None
        ),
        _edge(pane.edge),
        Text("typed", "Your dice", hint=f"{faces}, {_OR_ROLL}"),
    ]
    attempt = partial(roll_check, pane.character, check, pane.editor.tales.rng)
    asked = fields[check.kind == "initiative" :]
    _ask(pane, f"{check.name} {signed(check.bonus)}", asked, partial(attempt, dc=None), pane.report)


def attack(pane: "PlayPane") -> None:
    hero = pane.character

    def landed(done: Done[bool]) -> None:
        pane.report(Done(hero, done.label))
        if done.value:
            damage(pane, done.label)

    fields = [
        Number("attack_bonus", "Attack bonus", None, "0"),
        Text("typed", "Their d20", hint=f"What they rolled, {_OR_ROLL}"),
        _edge(),
    ]
    attempt = partial(play.lands, hero, pane.editor.tales.rng)
    intro = f"It lands if their d20 and attack bonus meet your Dodge of {dodge(hero).total}."
    _ask(pane, "Step 1: does it land?", fields, attempt, landed, intro)


def damage(pane: "PlayPane", so_far: str = "") -> None:
    hero = pane.character
    fields = [
        Text("damage", "Damage", hint="A number like 5, or dice and their stat like 1d6+2"),
        Text("typed", "Their dice", hint=f"What they rolled, {_OR_ROLL}"),
    ]
    attempt = partial(play.take_hit, hero, pane.editor.tales.rng)
    intro = f"{so_far} Your Mettle takes off {mettle(hero).total}, but a hit always costs 1 HP."
    _ask(
        pane, "Step 2: how much does it hurt?", fields, attempt, partial(hurt, pane), intro.strip()
    )


def hurt(pane: "PlayPane", outcome: Outcome[Hero]) -> None:
    pane.report(outcome)
    if isinstance(outcome, Done) and not hp(pane.character) and not pane.editor.file.failure:
        bounce_back(pane)


def bounce_back(pane: "PlayPane") -> None:
    hero = pane.character
    fields = [
        Number("dc", "Narrator's DC", None, blank=None),
        Text("d6", "Your d6", hint=f"For your HP, {_OR_ROLL}"),
        Text("d20", "Your d20", hint=f"For Hold Fast, {_OR_ROLL}"),
        _edge(),
    ]
    intro = (
        "You are at 0 HP, and a Shadow Speck is settling. You get back up with 1d6 HP, and Hold "
        f"Fast (Warm {signed(bonus(hero, 'warm').total)}) to shake it off. If you are waiting for "
        "the DC, press esc and come back later."
    )
    attempt = partial(play.bounce_back, hero, pane.editor.tales.rng)
    _ask(pane, "Bounce back", fields, attempt, pane.report, intro)


def heal(pane: "PlayPane") -> None:
    fields = [
        Text("amount", "How much", hint="A number, dice like 1d4, or empty for all"),
        Text("typed", "Your dice", hint=f"What you rolled, {_OR_ROLL}"),
    ]
    attempt = partial(play.heal, pane.character, pane.editor.tales.rng)
    _ask(pane, "Heal", fields, attempt, pane.report)
