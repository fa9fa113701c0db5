"""Asking about, previewing and performing actions: the same for a sheet, the table or a folder."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from random import Random
from typing import Any, NamedTuple

from tales_tui.app.drafts import Drafts
from tales_tui.core.actions import Action, Context, Form, arguments, attempt, question
from tales_tui.core.dice import Cup
from tales_tui.core.edits import Done, Outcome, Refusal, edit
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.names import candidates, matching
from tales_tui.core.offers import Menu, Offer
from tales_tui.core.refs import spelled_out
from tales_tui.core.tense import future
from tales_tui.core.text import did_you_mean
from tales_tui.core.typed import Mistyped, quoted, spelled_as
from tales_tui.storage.folder import Folder

Args = Mapping[str, Any]
_FOUND: set[str] = set()


class Surroundings(NamedTuple):
    folder: Folder
    today: Callable[[], date]
    dice: Random

    def context(self, dice: Random | None = None) -> Context:
        return Context(self.today(), dice or self.dice, lambda: self.folder.library)


class Job(NamedTuple):
    """What an action returns when it has files to change. A preview never runs it."""

    run: Callable[[], Outcome[Any]]


class _NoDice(Random):
    """Stands in for the dice in a preview, and notes whether they were wanted."""

    wanted = False

    def random(self) -> float:
        self.wanted = True
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self.wanted = True
        return super().getrandbits(k)


class Actor(ABC):
    def __init__(self, around: Surroundings) -> None:
        self.around = around

    @abstractmethod
    def declared(self) -> Iterator[tuple[Action, Any]]:
        """Every action, whether or not it applies just now, with the subject that it acts on."""

    @property
    def revision(self) -> str:
        """Names how things stand, so that a caller can say which state it saw."""
        return ""

    def actor_for(self, offer: Offer) -> "Actor":
        """Who takes up an offer that one of this actor's views has made."""
        return self

    def drafts(self) -> Drafts:
        return Drafts(self.around.folder.path / "roster", "form", "the roster")

    def actions(self) -> list[Action]:
        """What can be done now."""
        return [action for action, subject in self.declared() if not action.why_not(subject)]

    def find(self, typed: str) -> tuple[Action, Any]:
        """Never by part of an id, so that a new action can't change a script's meaning."""
        known, typed = {}, str(typed)
        loose = typed not in _FOUND  # comparing spellings is most of what a lookup costs
        for action, subject in self.declared():
            if typed == action.id or (loose and spelled_as(typed, [action.id])):
                _FOUND.add(action.id)
                return action, subject
            known[action.id] = action.title
        alike = matching(typed, known, lambda id: (id, known[id]))
        alike = alike or matching(typed.rpartition("-")[2], known, lambda id: [id], inside=False)
        hint = f" Did you mean {candidates(alike)}?" if alike else did_you_mean(typed, known)
        raise Mistyped(f"There is no action {quoted(typed)} here.{hint}")

    def names(self, id: str, param: str, args: Args) -> list[str]:
        """What a param can be, given the arguments before it. Raises `Mistyped`."""
        (action, subject), context = self.find(id), self.around.context()
        wanted = next(each for each in action.params if each.name == param)
        if wanted.named:
            return [*wanted.named(context.library)]
        if wanted.among is None:
            return [*map(str, wanted.choices)] if wanted.kind == "choice" else []
        return spelled_out(
            wanted.among(subject, context, arguments(action, subject, context, args))
        )

    def question(self, offer: Offer) -> Form | Menu | Refusal[Any]:
        """What to ask before performing an offer."""

        def ask() -> Outcome[Form | Menu]:
            action, subject = self.find(offer.action)
            return Done(question(action, subject, self.around.context(_NoDice(0)), offer), "")

        asked = _guarded(ask)
        return asked.value if isinstance(asked, Done) else asked

    def preview(self, id: str, args: Args) -> Outcome[Any]:
        """What would happen, in the future tense. Nothing is changed, and no dice are rolled."""
        dice = _NoDice(0)
        outcome = _guarded(lambda: self._try(id, args, dice))
        if isinstance(outcome, Refusal):
            return outcome
        if dice.wanted:
            return Done(None, "The dice will decide.", by_chance=True)
        return Done(outcome.value, outcome.preview or future(outcome.label), outcome.warning)

    def perform(self, id: str, args: Args) -> Outcome[Any]:
        return _guarded(lambda: self.perform_or_raise(id, args))

    def perform_or_raise(self, id: str, args: Args) -> Outcome[Any]:
        """As `perform`, but trouble with a file is raised and not given as a refusal."""
        cup = Cup(self.around.dice)
        outcome = self._try(id, args, cup)
        if isinstance(outcome, Done) and cup.faces:
            outcome = replace(outcome, faces=cup.faces, typed=cup.typed)
        return self._carry_out(outcome) if isinstance(outcome, Done) else outcome

    @edit
    def _try(self, id: str, args: Args, dice: Random) -> Outcome[Any]:
        action, subject = self.find(id)
        return attempt(action, subject, self.around.context(dice), args)

    def _carry_out(self, done: Done[Any]) -> Outcome[Any]:
        return edit(done.value.run)() if isinstance(done.value, Job) else done


def _guarded(work: Callable[[], Outcome[Any]]) -> Outcome[Any]:
    try:
        return edit(work)()
    except (Unreadable, SaveFailed) as error:
        return Refusal(str(error))


def with_notices(done: Done[Any], *notices: str) -> Done[Any]:
    return replace(done, notices=(*done.notices, *filter(None, notices)))
