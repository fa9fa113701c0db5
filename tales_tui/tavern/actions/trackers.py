"""Marking defense boxes, counting, and firing ammo."""

from collections.abc import Callable
from typing import Any

from tales_tui.core.actions import Action, Context, Form, action
from tales_tui.core.edits import Outcome
from tales_tui.core.params import Param, choice, number, ref, text, titled
from tales_tui.tavern.actions import when
from tales_tui.tavern.edits import play
from tales_tui.tavern.model import Extra, Hero
from tales_tui.tavern.trackers import Tracker, trackers

_AMOUNT = number("amount", "How many", "How many.", default=1, least=1, positional=True)
_MOST = number(
    "most",
    "Boxes, or most",
    "A defense's boxes, or the most that a counter holds.",
    hint="Empty for a counter with no limit",
    blank=None,
)
_EXTRA = (
    text("name", "Name", "Such as Blessed.", hint="Such as: Blessed").main(),
    choice("kind", "Kind", titled(("defense", "counter")), default="defense"),
)


def _on(
    id: str,
    title: str,
    help: str,
    noun: str,
    wanted: Callable[[Tracker], bool],
    edit: Callable[..., Outcome[Hero]],
    *params: Param,
) -> Action:
    """An action on one of the trackers that are `wanted`."""

    def found(hero: Hero) -> list[Tracker]:
        return [tracker for tracker in trackers(hero) if wanted(tracker)]

    def run(hero: Hero, context: Context, name: int, **more: int) -> Outcome[Hero]:
        return edit(hero, found(hero)[name], **more)

    name = ref("name", noun.capitalize(), lambda hero, *_: [t.name for t in found(hero)], "Which.")
    return Action(id, title, help, run, (name, *params), when.lacking(found, noun))


def _defense(tracker: Tracker) -> bool:
    return tracker.kind == "defense"


def _counted(tracker: Tracker) -> bool:
    return tracker.kind != "defense"


def _up(hero: Hero, tracker: Tracker, amount: int = 1) -> Outcome[Hero]:
    return play.step_tracker(hero, tracker, amount)


def _down(hero: Hero, tracker: Tracker, amount: int = 1) -> Outcome[Hero]:
    return play.step_tracker(hero, tracker, -amount)


ACTIONS = [
    _on(
        "mark", "Mark a defense box", "In place of damage, when it fits.", "defense", _defense, _up
    ),
    _on("clear", "Clear a defense box", "It can be marked again.", "defense", _defense, _down),
    _on("add-to", "Add to a counter", "Or restock ammo.", "counter", _counted, _up, _AMOUNT),
    _on("take-from", "Take from a counter", "Or from ammo.", "counter", _counted, _down, _AMOUNT),
    _on(
        "fire",
        "Fire a weapon's ammo",
        "One goes when the challenge ends. Do it again to take it back.",
        "ammo",
        lambda tracker: tracker.kind == "ammo",
        play.toggle_fired,
    ),
    _on(
        "remove-tracker",
        "Remove a defense or a counter that you added",
        "One that comes from a trait goes when the trait does.",
        "added defense or counter",
        lambda tracker: tracker.holder is None,
        play.remove_tracker,
    ),
]


@action(
    "add-tracker",
    "Add a defense or a counter from the story",
    "For one that no trait gives you.",
    *_EXTRA,
    _MOST,
    form=lambda *_: Form("Add a defense or a counter", [*_EXTRA, _MOST.but(default=1)]),
)
def add_tracker(hero: Hero, context: Context, **extra: Any) -> Outcome[Hero]:
    if extra["kind"] == "defense":
        extra.setdefault("most", 1)
    return play.add_extra(hero, Extra(**extra))
