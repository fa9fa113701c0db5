"""Deleted sheets, which wait among their backups until they are recovered."""

from pathlib import Path

from tales_tui.core.errors import SaveFailed, cause_of
from tales_tui.storage import backups, disk, windows
from tales_tui.storage.places import HIDDEN, approval_path, history_path, rolls_path
from tales_tui.storage.reading import read_bytes
from tales_tui.storage.writing import unused_path


def delete(path: Path) -> None:
    from tales_tui.storage.history_file import move
    from tales_tui.storage.invitations import follow

    try:
        kept = backups.keep(path, read_bytes(path), "deleted")
        disk.remove(path)
        move(history_path(path), kept.with_suffix(".jsonl"))
        move(approval_path(path), kept.with_suffix(".approval"))
        disk.remove(rolls_path(path))
        follow(path, None)
        disk.flush_folder(path.parent)
    except OSError as error:
        raise SaveFailed(path, cause_of(error)) from None


def deleted(folder: Path) -> list[backups.Backup]:
    """Newest first."""
    homes = (folder / HIDDEN / "backups").glob("*")
    found = [backup for home in homes for backup in backups.kept_in(home)]
    gone = [backup for backup in found if backup.reason == "deleted"]
    return sorted(gone, key=lambda backup: backup.taken, reverse=True)


def recover(folder: Path, backup: backups.Backup) -> Path:
    from tales_tui.storage.history_file import move

    path = unused_path(folder, Path(backup.path.parent.name).stem, ".toml")
    try:
        windows.patiently(lambda: backup.path.rename(path))
    except OSError as error:
        raise SaveFailed(path, cause_of(error)) from None
    move(backup.path.with_suffix(".jsonl"), history_path(path))
    move(backup.path.with_suffix(".approval"), approval_path(path))
    disk.flush_folder(folder)
    return path
