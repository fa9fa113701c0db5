"""Marking boxes, counting, switching, keeping lists, and firing ammo."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from tales_tui.core.actions import Action, Context, Form, action
from tales_tui.core.edits import Done, Outcome
from tales_tui.core.params import Param, choice, number, read, ref, text
from tales_tui.core.refs import position
from tales_tui.core.text import fold
from tales_tui.core.typed import Mistyped, NotThere
from tales_tui.tavern.actions import when, wording
from tales_tui.tavern.actions.trait_params import from_catalogue
from tales_tui.tavern.edits import trackers as edits
from tales_tui.tavern.model import Extra, Hero
from tales_tui.tavern.tracker_offers import among
from tales_tui.tavern.trackers import Tracker, on_sheet

_AMOUNT = number("amount", "How many", "How many.", default=1, least=1, positional=True)
_ENTRY = text("entry", "Name", "What to write.").main()
_STATE = text("state", "State", "Such as on or off. Left out, the next.", positional=True)
_EXTRA = (
    text("name", "Name", "Such as Blessed.", hint="Such as: Blessed").main(),
    wording.KIND.but(default="defense"),
)


def _on(
    id: str,
    title: str,
    help: str,
    noun: str,
    edit: Callable[..., Outcome[Hero]],
    *params: Param,
    form: Callable[[Hero, Context, Tracker], Form] | None = None,
) -> Action:
    """An action on one tracker."""

    def run(hero: Hero, context: Context, name: int, **more: Any) -> Outcome[Hero]:
        return edit(hero, context, among(hero, id)[name], **more)

    def ask(hero: Hero, context: Context, name: int, **known: Any) -> Form:
        return form(hero, context, among(hero, id)[name]) if form and not known else Form(title)

    name = ref("name", noun.capitalize(), lambda h, *_: [t.name for t in among(h, id)], "Which.")
    lacking = when.lacking(lambda hero: among(hero, id), noun)
    return Action(id, title, help, run, (name, *params), lacking, ask if form else None)


def _up(hero: Hero, context: Context, tracker: Tracker, amount: int = 1) -> Outcome[Hero]:
    return edits.step_tracker(hero, tracker, amount)


def _down(hero: Hero, context: Context, tracker: Tracker, amount: int = 1) -> Outcome[Hero]:
    return edits.step_tracker(hero, tracker, -amount)


def _plain(edit: Callable[..., Outcome[Hero]]) -> Callable[..., Outcome[Hero]]:
    return lambda hero, context, tracker, **more: edit(hero, tracker, *more.values())


def _switch(hero: Hero, context: Context, tracker: Tracker, state: str = "") -> Outcome[Hero]:
    states = tracker.states
    if not state.strip():
        return edits.switch(hero, tracker, (tracker.value + 1) % len(states))
    if fold(state) == "on" and tracker.shapes:
        return edits.switch(hero, tracker, tracker.value or 1)
    named = read(choice("state", "State", {each: each for each in states}), state, context.today)
    return edits.switch(hero, tracker, states.index(named))


def _on_the_sheet(typed: str, there: list[str], tracker: Tracker) -> str:
    """A list keeps only names. Two items of one name are alike to it, but two minions are not."""
    names = [*dict.fromkeys(there)]
    name = names[position(typed, names, str(tracker.rule.of).removesuffix("s"))]
    if tracker.rule.of == "minions" and tracker.most and there.count(name) > 1:
        raise Mistyped(f"More than one minion is called {name}. Rename the one that you mean.")
    return name


def _add_name(hero: Hero, context: Context, tracker: Tracker, entry: str) -> Outcome[Hero]:
    if (there := on_sheet(hero, tracker)) is not None and entry.strip():
        entry = _on_the_sheet(entry, there, tracker)
    if tracker.rule.of != "catalogue" or not entry.strip():
        return edits.add_name(hero, tracker, entry)
    try:
        trait, in_brackets = from_catalogue(entry, "self", context)
    except Mistyped as error:
        done = edits.add_name(hero, tracker, entry)
        only_a_name = f"Only its name is kept. {error}"
        return replace(done, warning=only_a_name) if isinstance(done, Done) else done
    done = edits.borrow(hero, tracker, trait, in_brackets, context.today)
    if isinstance(done, Done) and trait.asks and not in_brackets:
        return replace(done, warning=f"Its {trait.asks.lower()} is still to be chosen.")
    return done


def _name_form(hero: Hero, context: Context, tracker: Tracker) -> Form:
    field = _ENTRY.but(label="What for" if tracker.purpose else "Name")
    if (there := on_sheet(hero, tracker)) is not None:
        if not (free := [name for name in there if there.count(name) > tracker.names.count(name)]):
            raise NotThere(f"There are no more {tracker.rule.of} to write on {tracker.name}.")
        field = choice("entry", "Name", {name: name for name in free})
    elif tracker.rule.of == "catalogue":
        field = field.but(label="Trait", hint="Its name in the catalogue")
    return Form(tracker.name, [field], tracker.when[:1].upper() + tracker.when[1:])


def _written(hero: Hero, context: Context, args: Mapping[str, Any]) -> tuple[str, ...]:
    return among(hero, "cross-off")[args["name"]].names if "name" in args else ()


ACTIONS = [
    _on("mark", "Mark a box", "A defense's goes in place of damage, when it fits.", "defense", _up),
    _on("clear", "Clear a box", "It can be marked again.", "defense", _down),
    _on("add-to", "Add to a counter", "Or restock ammo.", "counter", _up, _AMOUNT),
    _on("take-from", "Take from a counter", "Or from ammo.", "counter", _down, _AMOUNT),
    _on(
        "fire",
        "Fire a weapon's ammo",
        "One goes when the challenge ends. Do it again to take it back.",
        "ammo",
        _plain(edits.toggle_fired),
    ),
    _on(
        "switch",
        "Turn a switch on or off",
        "Such as being rooted, or in your other form.",
        "switch",
        _switch,
        _STATE,
        form=lambda hero, context, tracker: Form(tracker.name),
    ),
    _on(
        "add-name",
        "Write a name on a list",
        "Such as whose soul you hold, or who owes you a favor.",
        "list",
        _add_name,
        _ENTRY,
        form=_name_form,
    ),
    _on(
        "cross-off",
        "Cross a name off a list",
        "Whatever it gave you goes with it.",
        "list with a name on it",
        _plain(edits.cross_off),
        ref("entry", "Name", _written, "Which to cross off."),
    ),
    _on(
        "refill",
        "Refill a tracker",
        "For one that comes back as agreed. Boxes clear, a counter fills and a list empties.",
        "tracker",
        _plain(edits.refill),
    ),
    _on(
        "remove-tracker",
        "Remove a tracker that you added",
        "One that comes from a trait goes when the trait does.",
        "added tracker",
        _plain(edits.remove_tracker),
    ),
]


def _extra_form(hero: Hero, context: Context) -> Form:
    usual = {None: "As usual", **wording.REFILLS.choices}
    more = wording.MOST.but(default=1), wording.REFILLS.but(choices=usual)
    return Form("Add a tracker", [*_EXTRA, *more])


@action(
    "add-tracker",
    "Add a tracker from the story",
    "A defense, a counter, boxes, a switch or a list that no trait gives you.",
    *(*_EXTRA, wording.MOST, wording.REFILLS),
    form=_extra_form,
)
def add_tracker(hero: Hero, context: Context, **extra: Any) -> Outcome[Hero]:
    if extra["kind"] in ("defense", "boxes"):
        extra.setdefault("most", 1)
    if extra["kind"] == "switch":
        extra.pop("most", None)
    return edits.add_extra(hero, Extra(**extra))
