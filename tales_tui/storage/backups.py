"""Earlier versions of a file, kept in a hidden folder beside it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from tales_tui.storage.writing import write_atomically

HIDDEN = ".tales"
MAX_BACKUPS = 20

Reason = Literal["opened", "hand-edited", "outside", "unsaved", "deleted"]
REASONS: dict[str, str] = {
    "opened": "as it was opened",
    "hand-edited": "as typed by hand, with comments",
    "outside": "as changed outside the builder",
    "unsaved": "edits that were not saved",
    "deleted": "when it was deleted",
}
_STAMP = "%Y%m%d-%H%M%S-%f"


@dataclass(frozen=True)
class Backup:
    path: Path
    taken: datetime
    reason: str


def backup_folder(path: Path) -> Path:
    return path.parent / HIDDEN / "backups" / path.name


def backup_path(path: Path, reason: Reason) -> Path:
    return backup_folder(path) / f"{datetime.now():{_STAMP}}.{reason}.toml"


def backups_of(path: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for file in backup_folder(path).glob("*.*.toml"):
        stamp, reason = file.name.split(".")[:2]
        with suppress(ValueError):
            if reason in REASONS:
                found.append(Backup(file, datetime.strptime(stamp, _STAMP), reason))
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def keep(path: Path, content: bytes, reason: Reason) -> Path:
    """Store a version. Only routine backups are ever pruned: the rest exist nowhere else."""
    kept = backup_path(path, reason)
    write_atomically(kept, content)
    for old in [backup for backup in backups_of(path) if backup.reason == "opened"][MAX_BACKUPS:]:
        with suppress(OSError):
            old.path.unlink()
    return kept
