"""What can be done to any open file: backups, and settling a save that failed."""

import os
from typing import Any

from tales_tui.app.actor import Job, with_notices
from tales_tui.app.open_file import OpenFile, Whole
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import ChangedOnDisk, SaveFailed
from tales_tui.core.offers import Link, Menu, Offer, cancel
from tales_tui.core.params import ref, text
from tales_tui.core.refs import refs
from tales_tui.storage import backups
from tales_tui.storage.document import Document
from tales_tui.storage.writing import typed_path

File = OpenFile[Any]
_FILE = text("file", "File", "A file name, or a whole path.", path="local").main()
_NO_BACKUPS = "No backups yet. One is kept each time you open and change a file."


def _taken(backup: backups.Backup) -> str:
    return f"{backup.taken:%Y-%m-%d %H:%M:%S}"


@action(
    "restore",
    "Restore a backup",
    "The sheet goes back to how it was, and what it is now is kept.",
    ref(
        "backup",
        "Backup",
        lambda file, *_: [*map(_taken, backups.backups_of(file.path))],
        "Its date and time, or its number: 1 is the newest.",
    ),
    unless=lambda file: "" if backups.backups_of(file.path) else _NO_BACKUPS,
)
def restore(file: File, context: Context, backup: int) -> Outcome[Any]:
    kept = backups.backups_of(file.path)[backup]
    value = Document.open(kept.path, file.document.decode).value
    if type(value) is not type(file.value):
        return Refusal(f"That backup is of the other game. Open it as {kept.path}")
    return Done(Whole(value), f"Restored the backup of {kept.taken:%Y-%m-%d %H:%M}")


def _restoring(file: File) -> dict[backups.Backup, Offer]:
    kept = backups.backups_of(file.path)
    return {
        backup: Offer("restore", {"backup": ref}, ref.name, backups.REASONS[backup.reason])
        for ref, backup in zip(refs(map(_taken, kept)), kept, strict=True)
    }


def backup_menu(file: File) -> Menu | Offer:
    offers = [*_restoring(file).values()]
    return (
        Menu("Restore a backup", offers, "Restoring can be undone.") if offers else Offer("restore")
    )


def rescued_menu(file: File, waiting: list[backups.Backup]) -> Menu:
    steps: list[Offer | Link] = [
        offer._replace(label=f"Restore the edits of {offer.label}", aside="it can be undone")
        for backup, offer in _restoring(file).items()
        if backup in waiting
    ]
    intro = (
        f"Last time, edits to {file.title} could not be saved. They are kept as {waiting[0].path}"
    )
    return Menu(
        "Edits that were not saved", [*steps, cancel("Not now", "they stay as backups")], intro
    )


def _only_one(file: File) -> str:
    return f"A folder has one {file.path.name}." if file.copy_stem and not file.failure else ""


@action(
    "save-as",
    "Save as another file",
    "The old file stays as it is.",
    _FILE,
    unless=_only_one,
    form=lambda file, _: Form("Save as", [_FILE.but(default=file.copy_path())], on_quit="forget"),
)
def save_as(open_file: File, context: Context, file: str) -> Outcome[Job]:
    path = typed_path(file, ".toml")
    if os.path.lexists(path):
        return Refusal(f"{path} already exists. Choose another name.", mistyped=True)

    def save() -> Outcome[None]:
        open_file.save_as(path)
        return Done(None, f"Saved as {path.absolute()}")

    return Done(
        Job(save), "", preview=f"Will save it as {path.absolute()}, and leave the old file as it is"
    )


def _saved(file: File) -> str:
    return "" if file.failure else f"Every edit is saved to {file.path.absolute()}"


def _no_conflict(file: File) -> str:
    return "" if isinstance(file.failure, ChangedOnDisk) else "Nothing else has changed the file."


def _saving(file: File, over_outside_change: bool) -> Outcome[Job]:
    def save() -> Outcome[None]:
        notice = file.save(over_outside_change=over_outside_change)
        return with_notices(Done(None, f"Saved {file.path}"), notice)

    return Done(Job(save), f"Saved {file.path}")


@action("save", "Try saving again", "For when a save has failed.", unless=_saved)
def save(file: File, context: Context) -> Outcome[Job]:
    return _saving(file, over_outside_change=False)


@action("use-mine", "Use mine", "The version on disk goes to the backups.", unless=_no_conflict)
def use_mine(file: File, context: Context) -> Outcome[Job]:
    return _saving(file, over_outside_change=True)


@action("use-theirs", "Use theirs", "Your version goes to the backups.", unless=_no_conflict)
def use_theirs(file: File, context: Context) -> Outcome[Job]:
    done = Done(None, "Loaded the version on disk")

    def load() -> Outcome[None]:
        try:
            return with_notices(done, f"Your version is kept as {file.take_theirs()}")
        except OSError as error:
            raise SaveFailed(file.path, f"{error.strerror}. Nothing was changed") from None

    return Done(Job(load), done.label)


def trouble_menu(file: File) -> Menu:
    """The ways out of a save that failed."""
    if not isinstance(file.failure, ChangedOnDisk):
        steps: list[Offer | Link] = [
            Offer("save-as", label="Save as…"),
            Offer("save", label="Try again"),
            cancel("Carry on for now"),
        ]
        return Menu("Not saved", steps, f"{file.failure} Your edits are still here.")
    beside = file.copy_path()
    steps = [
        Offer(
            "save-as", {"file": str(beside)}, "Keep both", f"mine becomes {beside.name}", ready=True
        ),
        Offer("use-mine", label="Use mine", aside="theirs goes to the backups"),
        Offer("use-theirs", label="Use theirs", aside="mine goes to the backups"),
    ]
    intro = f"Something else changed {file.title} while it was open. Both versions are kept."
    return Menu("The file has changed", steps, intro)


def leaving_menu(file: File) -> Menu:
    steps: list[Offer | Link] = [
        cancel("Stay"),
        Offer("save-as", label="Save as…"),
        Link("leave", label="Leave without saving", aside="keeps a copy, if it can"),
    ]
    return Menu("Your edits are not saved", steps, str(file.failure))
