"""What a person can do, declared once for every front end."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from importlib import import_module
from random import Random
from typing import Any, Literal, NamedTuple

from tales_tui.core.edits import Outcome, Refusal, edit
from tales_tui.core.library import Library
from tales_tui.core.names import candidates
from tales_tui.core.offers import Menu, Offer
from tales_tui.core.params import TODAY, Param, by_name, read
from tales_tui.core.refs import Ref, position, refs, spelled_out
from tales_tui.core.text import did_you_mean, listed
from tales_tui.core.typed import Mistyped, NotThere, quoted


class Context(NamedTuple):
    """All that an action may use besides its subject and arguments."""

    today: date
    dice: Random
    read_library: Callable[[], Library]

    @property
    def library(self) -> Library:
        """Read on first use, since most actions need no pack."""
        return self.read_library()


class Form(NamedTuple):
    """The questions to ask before an action. With no fields, there is nothing to ask."""

    title: str
    fields: Sequence[Param] = ()
    intro: str = ""
    on_quit: Literal["do", "draft", "forget"] = "draft"
    """With it half filled in. Only what can't cost or replace anything is done unasked."""
    by_chance: str = "Press {choose} to roll."
    """A `Hint` for when dice decide the result, so that there is no preview."""


class Action(NamedTuple):
    id: str
    title: str
    help: str
    run: Callable[..., Outcome[Any]]
    """(subject, context, **arguments). It is pure: a preview runs it too."""
    params: Sequence[Param] = ()
    unless: Callable[[Any], str] | None = None
    """Why it does not apply to a subject just now, or nothing if it does."""
    form: Callable[..., Form] | None = None
    """(subject, context, **arguments so far). Without one, a form asks for all that is left."""
    gm: bool = False
    """Whether it is the GM's to do."""
    plannable: bool = False
    """Whether it can wait on a plan."""
    makes_sheet: bool = False

    def why_not(self, subject: object) -> str:
        return self.unless(subject) if self.unless else ""

    def as_json(self) -> dict[str, Any]:
        params = [param.as_json() for param in self.params]
        return {
            "id": self.id,
            "title": self.title,
            "help": self.help,
            "gm": self.gm,
            "plannable": self.plannable,
            "params": params,
        }


def action(
    id: str, title: str, help: str, *params: Param, **more: Any
) -> Callable[[Callable[..., Outcome[Any]]], Action]:
    """Declare the function under it as an action."""
    return lambda run: Action(id, title, help, run, params, **more)


def declared_in(package: str, modules: Iterable[str]) -> Iterator[Action]:
    """Each module is imported only if those before it did not have what was looked for."""
    for module in modules:
        for value in list(vars(import_module(f"{package}.{module}")).values()):
            several = value if isinstance(value, list) else [value]
            yield from (each for each in several if isinstance(each, Action))


def arguments(
    action: Action, subject: object, context: Context, given: Mapping[str, Any]
) -> dict[str, Any]:
    """What was given, read and checked. Raises `Mistyped`."""
    known = [param.name for param in action.params]
    for name in given:
        if name not in known:
            hint = did_you_mean(name, known) or f" It takes {listed(known) or 'nothing'}."
            raise Mistyped(f"{action.id} does not take {quoted(name)}.{hint}")
    found: dict[str, Any] = {}
    for param in action.params:
        value = given.get(param.name)
        if value is not None or (param.name in given and param.kind in ("number", "date")):
            found[param.name] = _argument(param, value, subject, context, found)
    return found


def _argument(
    param: Param, value: Any, subject: object, context: Context, earlier: dict[str, Any]
) -> Any:
    if param.kind == "ref" and param.among and type(value) in (Ref, int, str):
        return position(value, param.among(subject, context, earlier), param.label.lower())
    try:
        return read(param, by_name(param, value, context.read_library), context.today)
    except Mistyped as error:
        raise Mistyped(f"{param.label}: {error}") from None


@edit
def attempt(
    action: Action, subject: object, context: Context, given: Mapping[str, Any]
) -> Outcome[Any]:
    """The one way in: nothing that a caller passes reaches an edit unchecked."""
    if reason := action.why_not(subject):
        return Refusal(reason)
    for param in action.params:
        if param.required and given.get(param.name) is None:
            names = [*map(str, param.choices)]
            if param.among:
                names = spelled_out(
                    param.among(subject, context, arguments(action, subject, context, given))
                )
            hint = f"Choose {candidates(names, 60)}." if 0 < len(names) <= 60 else param.help
            raise Mistyped(f"{action.id} needs its {param.name.replace('_', ' ')}. {hint}".strip())
    defaults = {p.name: p.default for p in action.params if p.default is not None}
    kept = {k: v for k, v in given.items() if v is not None or k not in defaults}
    return action.run(subject, context, **arguments(action, subject, context, defaults | kept))


def question(action: Action, subject: object, context: Context, offer: Offer) -> Form | Menu:
    """What to ask before an offer can be taken up. Raises `Mistyped`."""
    if reason := action.why_not(subject):
        raise NotThere(reason)
    known = arguments(action, subject, context, offer.args)
    missing = [param for param in action.params if param.name not in known]
    for param in missing:
        if param.required and (param.among or param.choices):
            return Menu(action.title, _picks(param, subject, context, known, offer))
    form = Form(action.title, [param for param in missing if param.kind != "ref"])
    if action.form:
        form = action.form(subject, context, **known)
    today = [
        p.but(default=context.today) if p.kind == "date" and p.default == TODAY else p
        for p in form.fields
    ]
    return _with_names(form._replace(fields=today), context)


def _with_names(form: Form, context: Context) -> Form:
    """With the campaign's names for a number in view, wherever that number is asked for."""
    for field in form.fields:
        if known := field.named and field.named(context.library):
            names = ", ".join(f"{name} {number}" for name, number in known.items())
            said = f"{field.label} can be a number or a name: {names}."
            form = form._replace(intro=f"{form.intro} {said}".strip())
    return form


def _picks(
    param: Param, subject: object, context: Context, known: dict[str, Any], offer: Offer
) -> list[Offer]:
    labels = dict(param.choices)
    if param.among:
        names = param.among(subject, context, known)
        values = refs(names) if param.kind == "ref" else names
        labels = dict(zip(values, spelled_out(names), strict=True))
    if not labels:
        raise NotThere(f"There is no {param.label.lower()} to choose.")
    return [
        offer._replace(args={**offer.args, param.name: value}, label=label, aside="")
        for value, label in labels.items()
    ]


def filled(params: Iterable[Param], source: object, empty: object = None) -> list[Param]:
    """Fields that start with the source's values of the same names, unless they are `empty`."""
    values = ((param, getattr(source, param.name)) for param in params)
    return [param.but(default=None if value == empty else value) for param, value in values]
