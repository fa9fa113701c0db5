"""What scripts may rely on. docs/scripting.md describes it."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tales_tui.app.actor import Actor
from tales_tui.app.approving import Desk
from tales_tui.app.campaign import CampaignActor
from tales_tui.app.packs.listing import Packs
from tales_tui.app.planning import Planner, forecast
from tales_tui.app.session import Session
from tales_tui.app.sheet_session import SheetSession
from tales_tui.app.workspace import Workspace
from tales_tui.core.actions import Action
from tales_tui.core.edits import Outcome, Refusal
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.typed import Mistyped, one_of
from tales_tui.formats import text
from tales_tui.formats.options import ExportOptions

if TYPE_CHECKING:
    from tales_tui.app.table.session import TableSession

__all__ = [
    "OpenActor",
    "OpenCampaign",
    "OpenSheet",
    "OpenTable",
    "Refused",
    "Result",
    "SaveFailed",
    "Unreadable",
    "accept_post",
    "approve",
    "check",
    "open_campaign",
    "open_sheet",
    "open_table",
    "reply",
    "review",
    "review_post",
    "summary",
    "undo_approval",
]


class Refused(Exception):
    """An action was not done, and nothing was written. The message is the reason."""


@dataclass(frozen=True)
class Result:
    """How an action went, or how it would go."""

    done: bool
    message: str
    totals: dict[str, int]
    warning: str = ""


class OpenSheet:
    """A sheet, or one of its minions. Each call starts from the file as it is then."""

    def __init__(self, session: SheetSession) -> None:
        self._session = session

    def _now(self) -> SheetSession:
        self._session.catch_up()
        if self._session.gone:
            raise Refused("That minion is no longer on the sheet.")
        return self._session

    @property
    def name(self) -> str:
        return self._now().character.name

    @property
    def totals(self) -> dict[str, int]:
        return self._now().totals()

    def actions(self) -> list[dict[str, Any]]:
        """What `tales actions --json` prints."""
        return [action.as_json() for action in self._now().actions()]

    def log(self) -> list[dict[str, Any]]:
        """What `tales log --json` prints. To reverse a change: `do("undo", id=...)`."""
        return [change.as_json() for change in self._now().past().log()]

    def rolls(self) -> list[dict[str, Any]]:
        """What `tales rolls --json` prints."""
        return [roll.as_json() for roll in self._now().rolls()]

    def summary_at(self, id: int) -> str:
        """What `tales show --at` prints. Raises `Refused`."""
        session = self._now()
        with _refusing():
            return text.render(session.game.sheet(session.past().at(id)))

    def minion(self, name: str) -> "OpenSheet":
        with _refusing():
            return OpenSheet(self._now().minion(name))

    def do(self, action: str, /, **arguments: Any) -> Result:
        """Do it and save. Raises `Refused`, `SaveFailed` or `Unreadable`."""
        session = self._now()
        outcome = session.do(action, arguments)
        if isinstance(outcome, Refusal):
            raise Refused(outcome.reason)
        return _result(outcome, {} if session.gone else session.totals())

    def plan(self, action: str, /, *, plan_name: str | None = None, **arguments: Any) -> Result:
        """Put a purchase on the first plan, or the one named. Raises as `do` does."""
        session = self._now()
        outcome = Planner(session, plan_name).do(action, arguments)
        if isinstance(outcome, Refusal):
            raise Refused(outcome.reason)
        return _result(outcome, session.totals())

    def forecast(self, plan_name: str | None = None) -> dict[str, Any]:
        """The steps and `xp_short` that `tales plan --json` prints."""
        with _refusing():
            return forecast(self._now(), plan_name).as_json()

    def preview(self, action: str, /, **arguments: Any) -> Result:
        """What `do` would give. It changes nothing, and a refusal comes back with `done` false."""
        session = self._now()
        outcome = session.preview(action, arguments)
        return _result(outcome, session.totals(outcome))


class OpenTable:
    """The GM's table. `who` names a hero, a minion or a foe, whose actions are its game's own."""

    def __init__(self, session: "TableSession") -> None:
        self._session = session

    def _actor(self, who: str | None = None) -> Actor:
        self._session.catch_up()
        with _refusing():
            return self._session if who is None else self._session.figure(who)

    def actions(self, who: str | None = None) -> list[dict[str, Any]]:
        """What `tales table actions --json` prints."""
        return [action.as_json() for action in self._actor(who).actions()]

    def do(self, action: str, /, *, who: str | None = None, **arguments: Any) -> Result:
        """Do it and save. Raises `Refused`, `SaveFailed` or `Unreadable`."""
        outcome = self._actor(who).perform_or_raise(action, arguments)
        if isinstance(outcome, Refusal):
            raise Refused(outcome.reason)
        return _result(outcome, {})

    def preview(self, action: str, /, *, who: str | None = None, **arguments: Any) -> Result:
        """What `do` would give. It changes nothing, and a refusal comes back with `done` false."""
        return _result(self._actor(who).preview(action, arguments), {})

    def log(self) -> list[dict[str, Any]]:
        """What `tales table log --json` prints."""
        self._session.catch_up()
        return [line.as_json() for line in self._session.lines()]

    def post(self, format: str = "text") -> str:
        """What `tales table` prints, in any format that is text."""
        self._session.catch_up()
        exporter = self._session.exporter()
        with _refusing():
            name = one_of(format, [id for id, each in exporter.formats().items() if each.is_text])
        return exporter.render(name, ExportOptions()).content.decode()


def open_table(folder: str | PathLike[str]) -> OpenTable:
    """Open the table of a characters folder. Raises `Unreadable`."""
    return OpenTable(Workspace(Path(folder).absolute(), notify=warnings.warn).table())


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Mistyped as error:
        raise Refused(str(error)) from None


def _result(outcome: Outcome[Any], totals: dict[str, int]) -> Result:
    if isinstance(outcome, Refusal):
        return Result(False, outcome.reason, totals)
    warning = " ".join(filter(None, (outcome.warning, *outcome.notices)))
    return Result(True, outcome.report or outcome.label, totals, warning)


def _session(path: str | PathLike[str], mending: bool = False) -> SheetSession:
    file = Path(path)
    return Workspace(file.parent, notify=warnings.warn).open(file, mending=mending)


def open_sheet(path: str | PathLike[str], *, mending: bool = False) -> OpenSheet:
    """Open a sheet to change it, with the packs of its own folder. Raises `Unreadable`.

    With `mending`, one that can't be read opens too, for its history, "undo" and "restore".
    """
    return OpenSheet(_session(Path(path).absolute(), mending))


def check(path: str | PathLike[str]) -> dict[str, Any]:
    """The object that `tales check --json` prints for a sheet."""
    file = Path(path)
    workspace = Workspace(file.parent, notify=warnings.warn)
    return workspace.checked(workspace.audit(file, remarks=True))


def summary(path: str | PathLike[str]) -> str:
    """The text that `tales show` prints for a sheet. Raises `Unreadable`."""
    session = _session(path)
    return text.render(session.game.sheet(session.character))


def _at_desk(path: str | PathLike[str], action: str, **arguments: Any) -> Any:
    """On one sheet or, for a post, on a folder of them."""
    given = Path(path)
    if given.is_dir():
        desk = Desk(Workspace(given, notify=warnings.warn))
    else:
        desk = Desk(Workspace(given.parent, notify=warnings.warn), [given])
        arguments["sheet"] = 1
    outcome = desk.perform_or_raise(action, arguments)
    if isinstance(outcome, Refusal):
        raise Refused(outcome.reason)
    return outcome.value


def review(path: str | PathLike[str]) -> dict[str, Any]:
    """The object that `tales review --json` prints for a sheet. Raises `Unreadable`."""
    file = Path(path)
    return Desk(Workspace(file.parent, notify=warnings.warn)).review(file).as_json()


def approve(path: str | PathLike[str]) -> dict[str, Any]:
    """Record a sheet as approved, and return its review. Raises as `OpenSheet.do` does."""
    _at_desk(path, "approve")
    return review(path)


def undo_approval(path: str | PathLike[str]) -> dict[str, Any]:
    """Take back a sheet's latest approval, and return its review."""
    _at_desk(path, "undo-approval")
    return review(path)


def review_post(path: str | PathLike[str], post: str, **options: Any) -> dict[str, Any]:
    """Review a post, or the text of a sheet's file. `path` is the folder, or the hero's sheet."""
    return dict(_at_desk(path, "review-post", post=post, **options).as_json())


def accept_post(path: str | PathLike[str], post: str, **options: Any) -> dict[str, Any]:
    """Update the hero from it and approve them, and return their review as it then is."""
    return dict(_at_desk(path, "accept", post=post, **options).as_json())


def reply(path: str | PathLike[str], **options: Any) -> str:
    """A reply to post, about a sheet or a `post`. It takes a `format` and a `message`."""
    return str(_at_desk(path, "reply", **options))


class OpenActor:
    """A pack, a folder's packs or its campaign. Each call starts from the files as they are."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor

    def _now(self) -> Actor:
        self._actor.around.folder.reread_library()
        if isinstance(self._actor, Session):
            self._actor.catch_up()
        return self._actor

    def actions(self) -> list[dict[str, Any]]:
        return [action.as_json() for action in self._now().actions()]

    def do(self, action: str, /, **arguments: Any) -> Result:
        """Do it and save. Raises `Refused`, `SaveFailed` or `Unreadable`."""
        actor = self._now()
        do = actor.do if isinstance(actor, Session) else actor.perform_or_raise
        if isinstance(outcome := do(action, arguments), Refusal):
            raise Refused(outcome.reason)
        return _result(outcome, {})

    def preview(self, action: str, /, **arguments: Any) -> Result:
        return _result(self._now().preview(action, arguments), {})


class OpenCampaign(OpenActor):
    """It takes the actions that `tales campaign` and `tales pack actions` list."""

    def packs(self) -> list[dict[str, Any]]:
        """What `tales pack --json` prints."""
        found = Packs(self._actor.around).all().values()
        return [pack.as_json() for pack in found if not isinstance(pack, Unreadable)]

    def pack(self, name: str) -> OpenActor:
        """Raises `Refused` or `Unreadable`."""
        with _refusing():
            return OpenActor(Packs(self._actor.around).named(name))


class _WholeCampaign(CampaignActor):
    def declared(self) -> Iterator[tuple[Action, Any]]:
        yield from (*super().declared(), *Packs(self.around).declared())


def open_campaign(folder: str | PathLike[str]) -> OpenCampaign:
    """Open a characters folder, to change its campaign and its packs."""
    workspace = Workspace(Path(folder).absolute(), notify=warnings.warn)
    return OpenCampaign(_WholeCampaign(workspace.around))
