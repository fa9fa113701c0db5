"""Deleted sheets, which wait among their backups until they are recovered."""

from pathlib import Path

from tales_tui.core.errors import SaveFailed
from tales_tui.storage import backups
from tales_tui.storage.reading import read_bytes
from tales_tui.storage.writing import unused_path


def delete(path: Path) -> None:
    try:
        backups.keep(path, read_bytes(path), "deleted")
        path.unlink()
    except OSError as error:
        raise SaveFailed(path, error.strerror or str(error)) from None


def deleted(folder: Path) -> list[backups.Backup]:
    """Newest first."""
    homes = (folder / backups.HIDDEN / "backups").glob("*")
    found = [backup for home in homes for backup in backups.backups_of(folder / home.name)]
    gone = [backup for backup in found if backup.reason == "deleted"]
    return sorted(gone, key=lambda backup: backup.taken, reverse=True)


def recover(folder: Path, backup: backups.Backup) -> Path:
    path = unused_path(folder, Path(backup.path.parent.name).stem, ".toml")
    try:
        return backup.path.rename(path)
    except OSError as error:
        raise SaveFailed(path, error.strerror or str(error)) from None
