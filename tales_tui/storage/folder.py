"""The characters folder: its sheets, campaign, table and packs."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from tales_tui.core.library import Library, Pack
from tales_tui.core.model import Character, Frozen
from tales_tui.core.text import did_you_mean, fold, listed
from tales_tui.storage import backups
from tales_tui.storage.document import Document, SaveFailed
from tales_tui.storage.reading import Unreadable, decode, decode_pack, decode_sheet, read_bytes
from tales_tui.storage.writing import safe_stem, unused_path
from tales_tui.tavern.rules import Campaign

M = TypeVar("M", bound=Frozen)
P = TypeVar("P", bound=Pack)

CAMPAIGN = "campaign.toml"
TABLE = "table.toml"
PACKS = "packs"


def _toml_files(folder: Path) -> list[Path]:
    try:
        names = [entry.name for entry in os.scandir(folder) if not entry.is_dir()]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise Unreadable(folder, f"{error.strerror}.") from None
    wanted = (name for name in names if name.lower().endswith(".toml") and name[0] != ".")
    return [folder / name for name in sorted(wanted, key=str.casefold)]


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._read: dict[Path, tuple[object, Character]] = {}
        self._library_stamps: list[object] = []

    @classmethod
    def locate(cls, given: Path | None = None) -> "Folder":
        """The folder given, else $TALES_DIR, else ./characters if it exists, else the user's."""
        if chosen := given or os.environ.get("TALES_DIR"):
            return cls(Path(os.path.expanduser(chosen)))  # noqa: PTH111 (Path's version can raise)
        return cls(Path("characters") if Path("characters").is_dir() else user_folder())

    def sheet_paths(self) -> list[Path]:
        """Not campaign.toml and table.toml, nor their like, such as campaign.gritty.toml."""
        kinds = ((path, path.name.lower().split(".")[0]) for path in _toml_files(self.path))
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
        stamp = _stamp(path)
        if stamp is None or path not in self._read or self._read[path][0] != stamp:
            try:
                self._read[path] = stamp, self.open_sheet(path).value
            except Unreadable as error:
                return error
        return self._read[path][1]

    def find(self, sheet: str) -> Path:
        """A path, or the name of a file or a character in this folder."""
        if os.path.isfile(sheet):  # noqa: PTH113 (Path's version raises on an overlong name)
            return Path(sheet)
        paths, wanted = self.sheet_paths(), fold(sheet)
        found = [path for path in paths if wanted in (fold(path.stem), fold(path.name))]
        if len(found) == 1:
            return found[0]
        names = {path: read.name for path, read in self.sheets() if isinstance(read, Character)}
        found = found or [path for path, name in names.items() if fold(name) == wanted]
        found = found or [path for path in paths if path.stem == safe_stem(sheet)]
        if len(found) > 1:
            choices = listed((path.name for path in found), "or")
            raise Unreadable(sheet, f"could be {choices}. Give the file's name.")
        if not found:
            hint = did_you_mean(sheet, [*names.values(), *(path.stem for path in paths)])
            raise Unreadable(sheet, f"no such file, and no such character in {self.path}.{hint}")
        return found[0]

    def new_sheet(self, character: Character, path: Path | None = None) -> Document[Character]:
        """A document for a new character, under a name that no file has. It is not saved yet."""
        path = path or self.unused_path(character.name)
        return Document(path, character, self.decode_sheet)

    def unused_path(self, name: str) -> Path:
        return unused_path(self.path, safe_stem(name), ".toml", (CAMPAIGN, TABLE))

    def delete(self, path: Path) -> None:
        """Move a sheet among its backups, from where `recover` brings it back."""
        try:
            backups.keep(path, read_bytes(path), "deleted")
            path.unlink()
        except OSError as error:
            raise SaveFailed(path, error.strerror or str(error)) from None

    def deleted(self) -> list[backups.Backup]:
        homes = (self.path / backups.HIDDEN / "backups").glob("*")
        found = [b for home in homes for b in backups.backups_of(self.path / home.name)]
        gone = [backup for backup in found if backup.reason == "deleted"]
        return sorted(gone, key=lambda backup: backup.taken, reverse=True)

    def recover(self, backup: backups.Backup) -> Path:
        path = unused_path(self.path, Path(backup.path.parent.name).stem, ".toml")
        try:
            return backup.path.rename(path)
        except OSError as error:
            raise SaveFailed(path, error.strerror or str(error)) from None

    def document(self, name: str, model: type[M]) -> Document[M]:
        """The campaign or the table, blank if the folder has none yet."""
        path, decoder = self.path / name, partial(decode, model)
        return Document.open(path, decoder) if path.exists() else Document(path, model(), decoder)

    def pack_paths(self) -> list[Path]:
        return _toml_files(self.path / PACKS)

    def pack(self, name: str, blank: P) -> Document[P]:
        """The pack with this name, to add to: `blank` if there is none yet."""

        def decoder(raw: bytes, path: Path) -> P:
            pack = decode_pack(raw, path)
            if isinstance(pack, type(blank)):
                return pack
            raise Unreadable(path, "is a pack for the other game. Choose another name.")

        for path in self.pack_paths():
            if _pack_key(path.name) == _pack_key(name):
                return Document.open(path, decoder)
        return Document(self.path / PACKS / f"{_pack_key(name)}.toml", blank, decoder)

    def has_library(self) -> bool:
        return (self.path / CAMPAIGN).exists() or (self.path / PACKS).is_dir()

    @cached_property
    def library(self) -> Library:
        self._library_stamps = self._stamp_library()
        faults: list[str] = []
        campaign = None
        paths: list[Path] = []
        try:
            paths = self.pack_paths()
            if (document := self.document(CAMPAIGN, Campaign)).on_disk:
                campaign = document.value
        except Unreadable as error:
            faults.append(str(error))
        if campaign and campaign.packs is not None:
            known = {_pack_key(path.name): path for path in paths}
            paths = [known[_pack_key(name)] for name in campaign.packs if _pack_key(name) in known]
            faults += [
                f"{CAMPAIGN} uses the pack {name}, which is not in {self.path / PACKS}."
                f"{did_you_mean(name, known)}"
                for name in campaign.packs
                if _pack_key(name) not in known
            ]
        packs = []
        for path in paths:
            try:
                packs.append(decode_pack(read_bytes(path), path))
            except Unreadable as error:
                faults.append(str(error))
        return Library(tuple(packs), campaign.rules if campaign else None, tuple(faults))

    def reread_library(self) -> None:
        """Take up any change to the campaign or the packs since they were read."""
        if "library" in vars(self) and self._stamp_library() != self._library_stamps:
            del self.library
            self._read.clear()

    def _stamp_library(self) -> list[object]:
        paths = [self.path / CAMPAIGN]
        with suppress(Unreadable):
            paths += self.pack_paths()
        return [(path, _stamp(path)) for path in paths]


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def _pack_key(name: str) -> str:
    return safe_stem(fold(name).removeprefix(f"{PACKS}/").removesuffix(".toml"))


def user_folder() -> Path:
    from platformdirs import user_data_path  # not needed when a folder is given

    return user_data_path("tales-tui", appauthor=False) / "characters"
