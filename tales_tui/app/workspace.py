"""The characters folder, as every front end sees it."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from tales_tui.app.actor import Actor, Surroundings
from tales_tui.app.audit import Audit, asked, read_in_turn, yes_or_no
from tales_tui.core.actions import Action, declared_in
from tales_tui.core.cells import Cell
from tales_tui.core.edits import Done
from tales_tui.core.errors import Unreadable
from tales_tui.core.game import Status
from tales_tui.core.library import Campaign
from tales_tui.core.model import Character
from tales_tui.games import game_of
from tales_tui.storage.finding import find_sheet
from tales_tui.storage.folder import Folder
from tales_tui.storage.library import has_library, read_campaign
from tales_tui.storage.places import journal_folder

# Printing a sheet needs none of these, so each is imported where it is made.
if TYPE_CHECKING:
    from tales_tui.app.exporting import Exporter
    from tales_tui.app.sheet_session import SheetSession
    from tales_tui.app.standing import Standings
    from tales_tui.app.table.party import Party
    from tales_tui.app.table.session import TableSession


class Workspace(Actor):
    def __init__(
        self,
        path: Path | None = None,
        today: Callable[[], date] = date.today,
        dice: Random | None = None,
        notify: Callable[[str], object] | None = None,
    ) -> None:
        """With no path: $TALES_DIR, else ./characters if it exists, else the user's own folder.

        Given `notify`, it takes back any change that was cut off half done, and says so there.
        """
        super().__init__(Surroundings(Folder.locate(path), today, dice or Random()))
        self._folder = self.around.folder
        self._homes = {self.path: self}
        self.notify = notify
        self.news: list[str] = []
        """All that has gone to `notify`."""
        self._mend(self.path)

    def _mend(self, folder: Path) -> None:
        if self.notify and os.path.lexists(journal_folder(folder)):
            from tales_tui.storage.recovery import finish_interrupted

            for message in finish_interrupted(folder):
                self.news.append(message)
                self.notify(message)

    @property
    def path(self) -> Path:
        return self._folder.path

    def declared(self) -> Iterator[tuple[Action, Any]]:
        modules = ("making", "folder_actions", "campaign", "pdf_import", "folders", "inviting")
        return ((action, self._folder) for action in declared_in("tales_tui.app", modules))

    def faults(self) -> Sequence[str]:
        """A message for each pack or campaign file that could not be read."""
        return self._folder.library.faults

    def sheet_paths(self) -> list[Path]:
        """Looks at the folder afresh. Raises `Unreadable`."""
        self._mend(self.path)
        self._folder.reread_library()
        return self._folder.sheet_paths()

    def find_sheet(self, typed: str) -> Path:
        """A path, or all or part of the name of a character here. Raises `Unreadable`."""
        return find_sheet(self._folder, typed)

    def home_of(self, path: Path) -> "Workspace":
        """The folder whose packs and campaign go with a sheet: its own, where that has any."""
        if (parent := path.parent) not in self._homes:
            self._mend(parent)
            own = has_library(parent)
            self._homes[parent] = Workspace(parent, *self.around[1:]) if own else self
        return self._homes[parent]

    def read(self, path: Path) -> Character | Unreadable:
        return self.home_of(path)._folder.read(path)

    def character(self, typed: str) -> Character:
        """Raises `Unreadable`."""
        if isinstance(read := self.read(path := self.find_sheet(typed)), Unreadable):
            raise self._with_way_back(path, read)
        return read

    def audit(self, path: Path, remarks: bool = False) -> Audit:
        """With `remarks`, also say where the sheet differs from its campaign and packs."""
        library = self.home_of(path)._folder.library if remarks else None
        return Audit.of(path, self.read(path), library)

    def questions(self, post: str, answers: str = "") -> list[str]:
        """What importing a post would still ask, each with its line. Raises `Mistyped`."""
        outcome = read_in_turn(post, self._folder.library, self.around.today(), yes_or_no(answers))
        return [*map(asked, outcome.value.questions)] if isinstance(outcome, Done) else []

    @cached_property
    def standings(self) -> "Standings":
        from tales_tui.app.standing import Standings

        return Standings(self._folder)

    def status(self, audit: Audit) -> Status | None:
        """Whether the GM has approved it. None for a sheet that can't be read."""
        if audit.character is None:
            return None
        return self.home_of(audit.path).standings.of(audit.path, audit.character)

    def badge(self, audit: Audit) -> Cell:
        """The status to show. A monster is the GM's own, and waits for nobody."""
        from tales_tui.app.standing import BADGES

        status, character = self.status(audit), audit.character
        if not (status and character) or audit.original:
            return ""
        is_hero = game_of(character).overview(character).in_party
        return BADGES[status] if is_hero or status != "new" else ""

    def checked(self, audit: Audit) -> dict[str, Any]:
        """What `tales check --json` prints."""
        return {**audit.as_json(), "status": self.status(self.audit(audit.path))}

    def open(self, path: Path, *, mending: bool = False) -> "SheetSession":
        """Raises `Unreadable`. With `mending`, only if it has no earlier version to go back to."""
        from tales_tui.app.open_file import OpenFile
        from tales_tui.app.sheet_session import SheetSession

        home = self.home_of(path)
        try:
            return SheetSession(home.around, OpenFile(home._folder.open_sheet(path)))
        except Unreadable as error:
            if not mending:
                raise self._with_way_back(path, error) from None
            from tales_tui.app.mending import BrokenSession

            return BrokenSession(home.around, path, error)

    def _with_way_back(self, path: Path, error: Unreadable) -> Unreadable:
        from tales_tui.app.mending import with_way_back

        return with_way_back(self.home_of(path)._folder, path, error)

    def start(self, character: Character, path: Path | None = None) -> "SheetSession":
        """A session on a new character, under a name that no file has. It is not saved yet."""
        from tales_tui.app.open_file import OpenFile
        from tales_tui.app.sheet_session import SheetSession

        if path and os.path.lexists(path):
            raise Unreadable(path, "already exists. Choose another file.")
        return SheetSession(self.around, OpenFile(self._folder.new_sheet(character, path)))

    def party(self, paths: Iterable[Path]) -> "Party":
        from tales_tui.app.table.party import Member, Party

        return Party(self.around, [Member(path, self.home_of(path)._folder) for path in paths])

    def table(self) -> "TableSession":
        """Raises `Unreadable`."""
        from tales_tui.app.table.session import TableSession

        return TableSession(self.around)

    def exporter(self, character: Character, stem: str) -> "Exporter":
        from tales_tui.app.exporting import Exporter

        return Exporter(self.around, [character], stem)


def campaign_in(path: Path) -> Campaign:
    """Raises `Unreadable`."""
    return read_campaign(path)


def post_in(source: Path | Callable[[int], bytes]) -> str:
    """A file's text or, given a stream's `read`, standard input's. Raises `Unreadable`."""
    from tales_tui.app.sent import Sent

    return Sent.read(source).text()
