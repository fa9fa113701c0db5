"""The characters folder: its sheets, and the campaign and table beside them."""

import os
from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from tales_tui.core.errors import Unreadable
from tales_tui.core.library import Library
from tales_tui.core.model import Character, Frozen
from tales_tui.storage.document import Document
from tales_tui.storage.library import CAMPAIGN, library_stamp, read_library
from tales_tui.storage.listing import stamp, toml_files
from tales_tui.storage.reading import decode, decode_sheet
from tales_tui.storage.writing import safe_stem, unused_path

M = TypeVar("M", bound=Frozen)

TABLE = "table.toml"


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
        """Not campaign.toml and table.toml, nor their like, such as campaign.gritty.toml."""
        kinds = ((path, path.name.lower().split(".")[0]) for path in toml_files(self.path))
        return [path for path, kind in kinds if f"{kind}.toml" not in (CAMPAIGN, TABLE)]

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
        path = path or self.unused_path(character.name)
        return Document(path, character, self.decode_sheet)

    def unused_path(self, name: str) -> Path:
        return unused_path(self.path, safe_stem(name), ".toml", (CAMPAIGN, TABLE))

    def document(self, name: str, model: type[M]) -> Document[M]:
        """The campaign or the table, blank if the folder has none yet."""
        path, decoder = self.path / name, partial(decode, model)
        return Document.open(path, decoder) if path.exists() else Document(path, model(), decoder)

    @cached_property
    def library(self) -> Library:
        self._library_stamp = library_stamp(self.path)
        return read_library(self.path)

    def reread_library(self) -> None:
        """Take up any change to the campaign or the packs since they were read."""
        if "library" in vars(self) and library_stamp(self.path) != self._library_stamp:
            del self.library
            self._read.clear()


def user_folder() -> Path:
    from platformdirs import user_data_path  # not needed when a folder is given

    return user_data_path("tales-tui", appauthor=False) / "characters"
