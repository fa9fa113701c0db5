"""Edits that could not be saved: kept wherever they can be, and offered when the file is opened."""

from contextlib import suppress
from pathlib import Path

from tales_tui.storage import backups, disk
from tales_tui.storage.backups import Backup
from tales_tui.storage.writing import write_atomically

# Tells them from a version that the user was asked about, and chose not to keep.
_ENDING = ".rescued.toml"


def rescue(path: Path, content: bytes) -> Path | None:
    """Keep edits beside their file or, failing that, in the user's own folder."""
    name = backups.backup_path(path, "unsaved").with_suffix(_ENDING).name
    for folder_for in (backups.backup_folder, backups.spare_folder):
        with suppress(OSError):
            return backups.write_copy(folder_for(path) / name, content, path)
    return None


def waiting(path: Path) -> list[Backup]:
    """The rescued edits that have not been offered yet, newest first."""
    found = [*backups.kept_in(backups.backup_folder(path), _ENDING), *backups.kept_elsewhere(path)]
    return backups.newest_first(backup for backup in found if not _offered(backup))


def settle(backup: Backup) -> None:
    """Note that it has been offered. It stays where it is, among the backups."""
    for mark in _marks(backup):
        with suppress(OSError):
            write_atomically(mark, b"")
            return


def _offered(backup: Backup) -> bool:
    return any(disk.mode_of(mark) is not None for mark in _marks(backup))


def _marks(backup: Backup) -> tuple[Path, Path]:
    """The second is for a folder that has become read-only."""
    return backup.path.with_suffix(".offered"), backups.spare_folder(backup.path) / "offered"
