"""The characters folder: its sheets, and the campaign and table beside them."""

import os
from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.library import Library
from tales_tui.core.model import Character, Frozen
from tales_tui.storage import windows
from tales_tui.storage.disk import is_there
from tales_tui.storage.document import Document
from tales_tui.storage.library import library_stamp, read_library
from tales_tui.storage.listing import stamp, toml_files
from tales_tui.storage.places import CAMPAIGN, TABLE, reserved, user_folder
from tales_tui.storage.reading import decode, decode_sheet
from tales_tui.storage.sync_copies import copies_reserved_file
from tales_tui.storage.writing import safe_stem, unused_path

M = TypeVar("M", bound=Frozen)

__all__ = ["TABLE", "Folder", "user_folder"]


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._read: dict[Path, tuple[object, Character]] = {}
        self._library_stamp: object = None

    @classmethod
    def locate(cls, given: Path | None = None) -> "Folder":
        """The folder given, else $TALES_DIR, else ./characters if it exists, else the user's."""
        if chosen := given or os.environ.get("TALES_DIR"):
            return cls(Path(os.path.expanduser(chosen)))  # noqa: PTH111 (Path's version can raise)
        return cls(Path("characters") if Path("characters").is_dir() else user_folder())

    def sheet_paths(self) -> list[Path]:
        """Not the campaign and the table, their copies, nor such as campaign.gritty.toml."""
        paths = toml_files(self.path)
        return [path for path in paths if not (reserved(path.name) or copies_reserved_file(path))]

    def decode_sheet(self, raw: bytes, path: Path) -> Character:
        return decode_sheet(raw, path, lambda: self.library)

    def open_sheet(self, path: Path) -> Document[Character]:
        return Document.open(path, self.decode_sheet)

    def sheets(self) -> Iterator[tuple[Path, Character | Unreadable]]:
        """Every sheet, or why it can't be read: one bad file never hides the others."""
        for path in self.sheet_paths():
            yield path, self.read(path)

    def read(self, path: Path) -> Character | Unreadable:
        """A sheet to look at. One that has not changed is not parsed again."""
        now = stamp(path)
        if now is None or path not in self._read or self._read[path][0] != now:
            try:
                self._read[path] = now, self.open_sheet(path).value
            except Unreadable as error:
                return error
        return self._read[path][1]

    def new_sheet(self, character: Character, path: Path | None = None) -> Document[Character]:
        """A document for a new character, under a name that no file has. It is not saved yet."""
        if path and (objection := windows.objection_to(path)):
            raise SaveFailed(path, objection)
        path = path or self.unused_path(character.name)
        return Document(path, character, self.decode_sheet)

    def unused_path(self, name: str) -> Path:
        return unused_path(self.path, safe_stem(name), ".toml", (CAMPAIGN, TABLE))

    def document(self, name: str, model: type[M]) -> Document[M]:
        """The campaign or the table, blank if the folder has none yet."""
        path, decoder = self.path / name, partial(decode, model)
        return Document.open(path, decoder) if is_there(path) else Document(path, model(), decoder)

    @cached_property
    def library(self) -> Library:
        self._library_stamp = library_stamp(self.path)
        return read_library(self.path)

    def reread_library(self) -> None:
        """Take up any change to the campaign or the packs since they were read."""
        if "library" in vars(self) and library_stamp(self.path) != self._library_stamp:
            del self.library
            self._read.clear()
