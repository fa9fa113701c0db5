"""Duplicating, deleting and recovering a folder's sheets."""

from pathlib import Path

from tales_tui.app.actor import Job
from tales_tui.core.actions import Context, action
from tales_tui.core.edits import Done, Outcome
from tales_tui.core.offers import Link
from tales_tui.core.params import ref
from tales_tui.core.text import shortened
from tales_tui.storage import trash
from tales_tui.storage.folder import Folder

_SHEET = ref("sheet", "Sheet", lambda f, *_: [p.name for p in f.sheet_paths()], "Its file's name.")


def _no_sheets(folder: Folder) -> str:
    return "" if folder.sheet_paths() else "This folder has no sheets."


def deleted_names(folder: Folder) -> list[str]:
    return [backup.path.parent.name for backup in trash.deleted(folder.path)]


def _shown(label: str, path: Path) -> Done[None]:
    return Done(None, label, then=Link("row", path))


@action(
    "duplicate", "Duplicate a sheet", "The copy gets a file of its own.", _SHEET, unless=_no_sheets
)
def duplicate(folder: Folder, context: Context, sheet: int) -> Outcome[Job]:
    character = folder.open_sheet(folder.sheet_paths()[sheet]).value
    copy = character.but(name=f"{shortened(character.name, 110)} (copy)")
    document = folder.new_sheet(copy)
    label = f"Duplicated as {document.path.name}"

    def save() -> Outcome[None]:
        document.save(copy)
        return _shown(label, document.path)

    return Done(Job(save), label)


@action("delete", "Delete a sheet", "It can be recovered.", _SHEET, unless=_no_sheets)
def delete(folder: Folder, context: Context, sheet: int) -> Outcome[Job]:
    path = folder.sheet_paths()[sheet]
    done = Done(None, f"Deleted {path.name}. It can be recovered.")

    def move() -> Outcome[None]:
        trash.delete(path)
        return done

    return Done(Job(move), done.label)


@action(
    "recover",
    "Recover a deleted sheet",
    "It comes back beside any new sheet of its name.",
    ref("sheet", "Deleted sheet", lambda folder, *_: deleted_names(folder), "Its file's name."),
    unless=lambda f: "" if deleted_names(f) else "No sheet has been deleted from this folder.",
)
def recover(folder: Folder, context: Context, sheet: int) -> Outcome[Job]:
    backup = trash.deleted(folder.path)[sheet]

    def move() -> Outcome[None]:
        path = trash.recover(folder.path, backup)
        return _shown(f"Recovered {path.name}", path)

    return Done(Job(move), f"Recovered {backup.path.parent.name}")
