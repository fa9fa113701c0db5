"""The folder's sheets as the table has read them."""

from collections.abc import Sequence
from pathlib import Path

from tales_tui.app.audit import Audit, members
from tales_tui.core.model import Character
from tales_tui.games import game_of
from tales_tui.storage.document import Document
from tales_tui.storage.folder import Folder
from tales_tui.storage.listing import stamp


class Seats:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.audits: dict[str, Audit] = {}
        """Of every sheet, by the name of its file."""
        self.heroes: dict[str, Character] = {}
        self.monsters: list[Character] = []
        self._stamps: dict[str, object] = {}
        self._documents: dict[str, Document[Character]] = {}

    def take(self, audits: Sequence[Audit]) -> None:
        self.audits = {audit.path.name: audit for audit in audits}
        read = {a.path.name: a.character for a in members(audits) if a.character}
        read = {name: character for name, character in read.items() if game_of(character).table}
        self.heroes = {seat: c for seat, c in read.items() if game_of(c).overview(c).in_party}
        self.monsters = [c for name, c in read.items() if name not in self.heroes]
        self._stamps = {}  # they may have been read a while ago

    def catch_up(self, everyone: bool) -> bool:
        """With the heroes' files, or the whole folder. Whether any changed. Raises `Unreadable`."""
        folder = self._folder
        if everyone:
            folder.reread_library()
            paths = folder.sheet_paths()
        else:
            paths = [self.audits[seat].path for seat in self.heroes]
        stamps = {path.name: stamp(path) for path in paths}
        audits = {} if everyone else dict(self.audits)
        for path in paths:
            known = self.audits.get(path.name)
            if known is None or self._stamps.get(path.name, "") != stamps[path.name]:
                known = self._reread(path, known)
            audits[path.name] = known
        earlier, news = self._stamps, audits != self.audits
        if news:
            self.take([*audits.values()])
        self._stamps = earlier | stamps
        return news

    def _reread(self, path: Path, known: Audit | None) -> Audit:
        self._documents.pop(path.name, None)
        read = self._folder.read(path)
        return known if known and known.character == read else Audit.of(path, read)

    def document(self, seat: str) -> Document[Character]:
        """Raises `Unreadable`."""
        if seat not in self._documents:
            self._documents[seat] = self._folder.open_sheet(self.audits[seat].path)
        return self._documents[seat]

    def saved(self, seat: str) -> None:
        """Through its `document`, so it need not be read again."""
        document = self._documents[seat]
        self.heroes = {**self.heroes, seat: document.value}
        self.audits[seat] = Audit.of(document.path, document.value)
        self._stamps[seat] = stamp(document.path)

    def forget(self) -> None:
        """Have every sheet looked at again."""
        self._stamps = {}
