"""An open sheet, or one of its minions: its views, and its game's actions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from tales_tui.app.actor import Actor, Args, Job, Surroundings, with_notices
from tales_tui.app.audit import readiness
from tales_tui.app.drafts import Drafts
from tales_tui.app.open_file import OpenFile, Whole
from tales_tui.app.session import Session
from tales_tui.core.actions import Action, declared_in
from tales_tui.core.cells import Cell, Hint, Span, muted
from tales_tui.core.edits import Done, Outcome, Problem, errors
from tales_tui.core.errors import ChangedOnDisk, Unreadable
from tales_tui.core.game import Game
from tales_tui.core.guidance import needed
from tales_tui.core.library import PackEdit
from tales_tui.core.model import Character
from tales_tui.core.offers import Offer
from tales_tui.core.refs import Ref, position, refs, spelled_out
from tales_tui.core.sheet import Sheet
from tales_tui.core.text import counted
from tales_tui.core.typed import Mistyped, NotThere
from tales_tui.core.views import Gauge, Query, Tab, View
from tales_tui.games import game_of
from tales_tui.storage.folder import TABLE
from tales_tui.storage.library import open_pack
from tales_tui.storage.writing import safe_stem

if TYPE_CHECKING:
    from tales_tui.app.exporting import Exporter
    from tales_tui.app.past import Past
    from tales_tui.core.roll_log import Roll


class SheetSession(Session[Character]):
    def __init__(
        self, around: Surroundings, file: OpenFile[Character], minion: Ref | None = None
    ) -> None:
        super().__init__(around, file)
        self._minion = minion
        self._buying = ""
        """The purchase being made, as a plan would hold it."""

    @property
    def game(self) -> Game[Character]:
        return game_of(self.owner)

    @property
    def owner(self) -> Character:
        """The file's own character."""
        return self.file.value

    @property
    def unreadable(self) -> Unreadable | None:
        """What is wrong with the file, for a session that was opened to mend it."""
        return None

    @property
    def is_minion(self) -> bool:
        return self._minion is not None

    def _minion_refs(self) -> list[Ref]:
        return refs(minion.name for minion in self.game.minions(self.owner))

    @property
    def minion_index(self) -> int | None:
        return None if self._minion is None else self._minion_refs().index(self._minion)

    @property
    def gone(self) -> bool:
        """Whether undo, or a change from outside, has taken this minion away."""
        return self._minion is not None and self._minion not in self._minion_refs()

    @property
    def character(self) -> Character:
        if self._minion is None:
            return self.owner
        if self.gone:
            raise NotThere(f"{self._minion.name} is no longer on the sheet.")
        minion: Character = self.game.minions(self.owner)[self._minion_refs().index(self._minion)]
        return minion

    def minion(self, wanted: Ref | int | str) -> "SheetSession":
        """The same file, with one of its minions as the subject. Raises `Mistyped`."""
        known = self._minion_refs()
        found = known[position(wanted, [ref.name for ref in known], "minion")]
        return SheetSession(self.around, self.file, found)

    @property
    def minion_name(self) -> str:
        """As it must be typed. Nothing for the file's own character."""
        known = self._minion_refs()
        return (
            spelled_out([r.name for r in known])[known.index(self._minion)] if self._minion else ""
        )

    def minion_names(self) -> list[str]:
        return spelled_out([ref.name for ref in self._minion_refs()])

    def actor_for(self, offer: Offer) -> Actor:
        return self if offer.minion is None else SheetSession(self.around, self.file, offer.minion)

    def declared(self) -> Iterator[tuple[Action, Any]]:
        character = self.character
        yield from ((action, character) for action in self.game.actions())
        if not self.is_minion:
            yield from (
                (action, self.file)
                for action in declared_in("tales_tui.app", ["renaming", "portrait"])
            )
        yield from ((action, self) for action in declared_in("tales_tui.app", ["giving"]))
        yield from self.exporter().declared()
        yield from super().declared()

    def exporter(self) -> "Exporter":
        from tales_tui.app.exporting import Exporter

        return Exporter(self.around, [self.owner], self.path.stem, [self.path])

    def drafts(self) -> Drafts:
        if self._minion is None:
            return super().drafts()
        return Drafts(self.path, f"minion-{safe_stem(str(self._minion))}", self._minion.name)

    def past(self) -> "Past":
        """The history of the file as it is on disk. Raises `Unreadable`."""
        from tales_tui.app.past import Past

        changed = self.changed_outside()
        return Past(self.around.folder.open_sheet(self.path) if changed else self.file.document)

    def _logged(self, label: str) -> str:
        return f"{self._minion.name}: {label}" if self._minion else label

    def tabs(self) -> Sequence[Tab]:
        return self.game.tabs(self.character)

    def view(self, tab: Tab, query: Query | None = None) -> View:
        query = {**(query or {}), "rolls": self.rolls()} if tab.kind == "play" else query or {}
        view: View = resolve_name(tab.source)(self.character, self.around.context(), query)
        return view

    def rolls(self) -> list["Roll"]:
        """The latest of the sheet's and its minions', newest first."""
        from tales_tui.storage import roll_file

        return roll_file.read(self.path)

    def _log_roll(self, done: Done[Any]) -> None:
        from tales_tui.app.table.rolls import send_roll
        from tales_tui.core.roll_log import Roll
        from tales_tui.storage import roll_file

        text, brief = self._logged(done.report or done.label), self._logged(done.rolled)
        roll_file.add(self.path, Roll(datetime.now().astimezone(), text, brief))
        send_roll(self.path, self.owner, self.owner if self.gone else self.character, done)

    def _log_mark(self, before: Character, done: Done[Any]) -> None:
        """Where the folder has a table, its post tells what players marked for themselves."""
        if not (self.gone or self.failure) and (self.path.parent / TABLE).exists():
            from tales_tui.app.table.rolls import send_mark

            send_mark(self.path, self.owner, before, self.character, done)

    def gauges(self) -> Sequence[Gauge]:
        return self.game.gauges(self.character)

    def kind(self) -> str:
        return self.game.overview(self.character).kind

    def brief_sheet(self) -> Sheet:
        return self.game.sheet(self.character, brief=True)

    def totals(self, previewed: Outcome[Any] | None = None) -> dict[str, int]:
        """As they are, or as a preview would leave them."""
        after = previewed.value if isinstance(previewed, Done) else None
        if isinstance(after, Whole) and not self.is_minion:
            after = after.value
        return self.game.totals(after if isinstance(after, Character) else self.character)

    def verdict(self) -> Span:
        if broken := errors(self.game.problems(self.character)):
            return Span(counted(len(broken), "problem"), "bad", "no")
        return readiness(self.game, self.character)

    def standing(self) -> Cell:
        """What to say about the sheet when there is no news."""
        problems = self.game.problems(self.character)
        if broken := errors(problems):
            more = Hint(f" ({{problems}} lists all {len(broken)})", "bad") if broken[1:] else ""
            return [Span(broken[0].message, "bad", "no"), more]
        if waiting := needed(self.game.to_do(self.character)):
            more = f", and {len(waiting) - 1} more" if waiting[1:] else ""
            return muted(f"Still to do: {waiting[0]}{more}.")
        said = ["Legal.", self.game.standing(self.character), *(p.message for p in problems[:1])]
        return muted(" ".join(filter(None, said)))

    def problems(self) -> list[Problem]:
        """With advice on where the sheet differs from the folder's campaign and packs."""
        remarks = (
            () if self.is_minion else self.game.remarks(self.owner, self.around.folder.library)
        )
        return [*self.game.problems(self.character), *remarks]

    def faults(self) -> Sequence[str]:
        """A message for each pack or campaign file that could not be read."""
        return self.around.folder.library.faults

    def perform_or_raise(self, id: str, args: Args) -> Outcome[Any]:
        name, self._buying = self.owner.name, self._as_planned(id, args)
        before = None if self.gone else self.character
        outcome = super().perform_or_raise(id, args)
        if before and isinstance(outcome, Done) and not outcome.rolled:
            self._log_mark(before, outcome)
        if id == "describe" and isinstance(outcome, Done) and self.owner.name != name:
            from tales_tui.app.renaming import file_menu

            return replace(outcome, then=file_menu(self.file))
        return outcome

    def _as_planned(self, id: str, args: Args) -> str:
        if self.game.planned(self.owner):
            from tales_tui.core.commands import Command, write_command

            with suppress(Mistyped):  # the action itself says what is wrong
                action, subject = self.find(id)
                if action.plannable:
                    command = Command(action, dict(args), self.minion_name)
                    return write_command(command, subject, self.around.context())
        return ""

    def _whole(self, value: Any) -> Character:
        whole: Character = value
        if (index := self.minion_index) is not None:
            whole = self.game.with_minion(self.owner, index, value)
        return self.game.without_step(whole, self._buying) if self._buying else whole

    def _carry_out(self, done: Done[Any]) -> Outcome[Any]:
        if isinstance(pack_edit := done.value, PackEdit):
            done = Done(Job(lambda: self._keep(pack_edit)), done.label)
        outcome = super()._carry_out(done)
        if done.rolled and not isinstance(self.failure, ChangedOnDisk):  # that one is rolled again
            self._log_roll(done)
        return outcome

    def _keep(self, edit: PackEdit) -> Outcome[None]:
        folder = self.around.folder
        document = open_pack(folder.path, edit.name, edit.blank)
        notice = document.save(edit.change(document.value))
        folder.reread_library()
        warning = ""
        if document.value not in folder.library.packs:
            warning = "The campaign does not list this pack. Add it there to use it."
        return with_notices(Done(None, f"Kept {edit.what} in {document.path}", warning), notice)
