"""What an edit returns, and the one test that decides between accepting and refusing it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Generic, Literal, ParamSpec, TypeAlias, TypeVar

from pydantic import ValidationError

from tales_tui.core.model import Character, complaint
from tales_tui.core.offers import Step
from tales_tui.core.text import listed
from tales_tui.core.typed import Mistyped, NotThere

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
C = TypeVar("C", bound=Character)
P = ParamSpec("P")


@dataclass(frozen=True)
class Problem:
    """Something that breaks a rule (an error) or is worth knowing (advice)."""

    severity: Literal["error", "advice"]
    key: str
    """Which rule, about what: the same before and after an edit that leaves it broken."""
    message: str
    size: int = 1
    """How badly it is broken, so that an edit which lessens it can be let through."""

    def as_json(self) -> dict[str, str]:
        return {"severity": self.severity, "message": self.message}


@dataclass(frozen=True)
class Done(Generic[T_co]):
    value: T_co
    label: str
    warning: str = ""
    preview: str = ""
    """What to say beforehand, where the label can't simply be put in the future tense."""
    report: str = ""
    """How a roll or a hit went, as a sentence to keep in view."""
    rolled: str = ""
    """A roll in a few words, such as "Brawn 14". With it, the report goes in the roll log."""
    faces: tuple[int, ...] = ()
    typed: bool = False
    """A roll's dice, and whether any were typed in. The actor fills in both."""
    then: Step | None = None
    """What naturally comes next, such as the damage of a hit that landed."""
    notices: tuple[str, ...] = ()
    """What must not be missed, such as where a file was kept."""
    by_chance: bool = False
    """In a preview: dice decide it, so nothing more can be said yet."""


@dataclass(frozen=True)
class Refusal(Generic[T_co]):
    reason: str
    attempt: T_co | None = None
    """What the edit would have made, so that its price can be shown anyway."""
    mistyped: bool = False
    """The fault is in what was typed, and no rule of the game has had a say."""
    too_dear: bool = False
    """Only the price is in the way, so it could go on a plan."""
    then: Step | None = None
    """The ways out, where there is a choice of them."""


Outcome: TypeAlias = Done[T] | Refusal[T]


def unchanged(value: T, label: str = "No changes") -> Done[T]:
    return Done(value, label, preview="Will change nothing")


def value_or(start: T, outcome: Outcome[T]) -> T:
    """What an edit made or, if it was refused, what it started from."""
    return outcome.value if isinstance(outcome, Done) else start


def errors(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


def without_secrets(problems: Iterable[Problem], public: Iterable[Problem]) -> list[Problem]:
    """Those that the sheet's public copy lacks are still there, but don't say what they are."""
    told = {problem.message for problem in public}
    hidden = Problem("error", "secret", "Something kept secret breaks a rule. Ask the GM.")
    kept = (p for p in problems if p.message in told or p.severity == "error")
    return [p if p.message in told else hidden for p in kept]


def worsened(before: Iterable[Problem], after: Iterable[Problem]) -> list[Problem]:
    """The errors that an edit added or made bigger."""
    sizes = {problem.key: problem.size for problem in errors(before)}
    return [problem for problem in errors(after) if problem.size > sizes.get(problem.key, 0)]


def edit(function: Callable[P, Outcome[T]]) -> Callable[P, Outcome[T]]:
    """Mark an edit: what is mistyped, or is more than a sheet can hold, comes back as a refusal."""

    @wraps(function)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> Outcome[T]:
        try:
            return function(*args, **kwargs)
        except ValidationError as error:
            field, cause = complaint(error)
            return Refusal(
                f"{field.replace('_', ' ').capitalize()} {cause}.".strip(), mistyped=True
            )
        except Mistyped as error:
            return Refusal(str(error), mistyped=not isinstance(error, NotThere))

    return guarded


@edit
def describe(character: C, **details: str) -> Outcome[C]:
    """Change the name, player, concept, background or notes."""
    after = character.but(**details)
    changed = [name for name in details if getattr(after, name) != getattr(character, name)]
    if not changed:
        return unchanged(character)
    others = listed(name.replace("_", " ") for name in changed if name != "name")
    if "name" not in changed:
        return Done(after, f"Changed the {others}")
    renamed = f"Renamed {character.name} to {after.name}"
    return Done(after, f"{renamed}, with a change to the {others}" if others else renamed)
