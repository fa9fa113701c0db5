"""Giving a sheet's file another name."""

import os
from contextlib import suppress
from pathlib import Path

from tales_tui.core.errors import AlreadyThere
from tales_tui.storage import backups, disk, history_file, invitations
from tales_tui.storage.locks import folders_of
from tales_tui.storage.places import approval_path
from tales_tui.storage.recovery import writing_in
from tales_tui.storage.roll_file import rolls_of


def move_sheet(old: Path, new: Path) -> None:
    """Within its folder, and with its backups, history and approval. Raises `SaveFailed`."""
    with writing_in(folders_of(old), old):
        if os.path.lexists(new):
            raise AlreadyThere(new)
        kept = [backup for backup in backups.backups_of(old) if backup.reason != "deleted"]
        history, rolls = history_file.history_of(old), rolls_of(old)
        approval = approval_path(disk.real(old))
        disk.replace(old, new)
        history_file.move(approval, approval_path(disk.real(new)))
        history_file.move(history, history_file.history_of(new))
        history_file.move(rolls, rolls_of(new))
        invitations.follow(old, new)
        for backup in kept:
            with suppress(OSError):  # one that can't be moved is still where it was
                _move_backup(backup.path, new)
        with suppress(OSError):
            backups.backup_folder(old).rmdir()


def _move_backup(backup: Path, sheet: Path) -> None:
    copy = backups.backup_folder(sheet) / backup.name
    backups.write_copy(copy, backup.read_bytes(), sheet)
    with suppress(FileNotFoundError):  # the mark on rescued edits that have been offered
        backup.with_suffix(".offered").replace(copy.with_suffix(".offered"))
    backup.unlink()
