"""The GM's table, open: who is at it, and the actions on it and on the party."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tales_tui.app.actor import Args, Surroundings
from tales_tui.app.audit import Audit, members
from tales_tui.app.exporting import Exporter
from tales_tui.app.open_file import OpenFile
from tales_tui.app.party import Member, Party
from tales_tui.app.session import Session
from tales_tui.app.standing import Standings
from tales_tui.app.table_actions import Seating
from tales_tui.app.table_view import table_view
from tales_tui.core.actions import Action, declared_in
from tales_tui.core.edits import Done, Outcome
from tales_tui.core.offers import Link, Step, refused
from tales_tui.core.views import View
from tales_tui.games import game_of
from tales_tui.storage.folder import TABLE
from tales_tui.tavern.model import Hero
from tales_tui.tavern.table import Table


class TableSession(Session[Table]):
    def __init__(self, around: Surroundings) -> None:
        # A copy gets a name that the roster does not take for a sheet.
        super().__init__(around, OpenFile(around.folder.document(TABLE, Table), "table.copy"))
        self._standings = Standings(around.folder)
        self._audits: Sequence[Audit] = ()
        self._seated = Seating(self.file.value, {}, ())

    def seat(self, audits: Sequence[Audit]) -> None:
        """Take the folder's sheets as they have just been read."""
        read = {audit.path.name: audit.character for audit in members(audits) if audit.character}
        heroes = {seat: c for seat, c in read.items() if game_of(c).overview(c).in_party}
        monsters = [c for c in read.values() if isinstance(c, Hero) and c.kind == "monster"]
        self._audits, self._seated = audits, Seating(self.file.value, heroes, monsters)

    @property
    def seating(self) -> Seating:
        return self._seated._replace(table=self.file.value)

    def party(self) -> Party:
        folder, present = self.around.folder, self.file.value.present(self._seated.seats)
        return Party(self.around, [Member(folder.path / seat, folder) for seat in present])

    def _export(self) -> Step:
        heroes = [self._seated.heroes[member.path.name] for member in self.party().members]
        if not heroes:
            return refused("There is nobody at the table to export.")
        return Link("export", Exporter(self.around, heroes, "party"))

    def declared(self) -> Iterator[tuple[Action, Any]]:
        for action in declared_in("tales_tui.app", ["table_actions"]):
            yield action, self.seating
        yield from self.party().declared()
        yield from super().declared()

    def perform(self, id: str, args: Args, revision: str = "") -> Outcome[Any]:
        outcome = super().perform(id, args, revision)
        if id == "award" and isinstance(outcome, Done):
            note = "Undo here does not take it back. Correct each hero's ledger."
            return replace(outcome, warning=outcome.warning or note)
        return outcome

    def view(self) -> View:
        return table_view(self.seating, self._audits, self.party(), self._export(), self._standings)
