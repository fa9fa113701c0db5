"""Earlier versions of a file, kept in a hidden folder beside it or, failing that, the user's."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from tales_tui.storage import disk, drafts
from tales_tui.storage.places import HIDDEN, user_data, user_folder
from tales_tui.storage.reading import outline_of
from tales_tui.storage.writing import safe_stem, write_atomically

MAX_BACKUPS = 20

Reason = Literal["opened", "hand-edited", "outside", "unsaved", "interrupted", "deleted"]
REASONS: dict[str, str] = {
    "opened": "as it was opened",
    "hand-edited": "as typed by hand, with comments",
    "outside": "as changed outside the builder",
    "unsaved": "edits that were not saved",
    "interrupted": "before a change that was interrupted",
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


def spare_folder(path: Path) -> Path:
    """Where versions go that can't be kept beside the file. Each real path has its own."""
    from hashlib import sha256  # saving never needs it

    real = disk.real(path)
    digest = sha256(os.fsencode(os.path.normcase(real))).hexdigest()[:16]
    return user_data() / "rescued" / f"{safe_stem(real.stem)}-{digest}"


def backup_path(path: Path, reason: Reason) -> Path:
    return backup_folder(path) / f"{datetime.now():{_STAMP}}.{reason}.toml"


def newest_first(found: Iterable[Backup]) -> list[Backup]:
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def _time_of(stamp: str) -> datetime:
    """Raises ValueError. Every save reads these, and `strptime` is slow to load."""
    day, time, fraction = stamp.split("-")
    return datetime.fromisoformat(f"{day}T{time}.{fraction}")


def kept_in(folder: Path, ending: str = ".toml") -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for file in folder.glob(f"*{ending}"):
            with suppress(ValueError):
                stamp, reason = file.name.split(".")[:2]
                if reason in REASONS:
                    found.append(Backup(file, _time_of(stamp), reason))
    return newest_first(found)


def kept_elsewhere(path: Path) -> list[Backup]:
    """The rescued edits that are in the user's own folder."""
    return [*kept_in(spare_folder(path)), *_kept_by_file_name(path)]


def _kept_by_file_name(path: Path) -> list[Backup]:
    """Version 1.0 noted only the file's name, so the character's name has to tell whose it is."""
    namesake = user_folder() / path.name
    found = kept_in(backup_folder(namesake), ".unsaved.toml")
    if not found or disk.real(path.parent) == disk.real(namesake.parent):
        return []
    ours = outline_of(path)
    if not (ours and ours.name) or ours.same_name(outline_of(namesake)):
        return []
    return [backup for backup in found if ours.same_name(outline_of(backup.path))]


def backups_of(path: Path) -> list[Backup]:
    """Newest first."""
    return newest_first([*kept_in(backup_folder(path)), *kept_elsewhere(path)])


def write_copy(copy: Path, content: bytes, of: Path) -> Path:
    """A copy is as private as its file. That of a file which has gone is private, to be safe."""
    mode = disk.mode_of(of)
    write_atomically(copy, content, disk.PRIVATE if mode is None else mode)
    drafts.sweep(copy.parent)
    return copy


def keep(path: Path, content: bytes, reason: Reason) -> Path:
    """Store a version. Only routine backups are ever pruned: the rest exist nowhere else."""
    kept = write_copy(backup_path(path, reason), content, path)
    for old in kept_in(kept.parent, ".opened.toml")[MAX_BACKUPS:]:
        with suppress(OSError):
            old.path.unlink()
    return kept
