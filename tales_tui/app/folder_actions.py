"""Renaming, duplicating, deleting and recovering a folder's sheets."""

from dataclasses import replace
from pathlib import Path

from tales_tui.app import renaming
from tales_tui.app.actor import Job, with_notices
from tales_tui.app.audit import Audit, titled
from tales_tui.app.open_file import OpenFile
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.model import Character
from tales_tui.core.offers import Link
from tales_tui.core.params import ref
from tales_tui.storage import trash
from tales_tui.storage.folder import Folder
from tales_tui.storage.sync_copies import original_of

_SHEET = ref("sheet", "Sheet", lambda f, *_: [p.name for p in f.sheet_paths()], "Its file's name.")


def _no_sheets(folder: Folder) -> str:
    return "" if folder.sheet_paths() else "This folder has no sheets."


def deleted_names(folder: Folder) -> list[str]:
    return [backup.path.parent.name for backup in trash.deleted(folder.path)]


def _title(folder: Folder, path: Path) -> str:
    return Audit.of(path, folder.read(path)).title


def _opened(folder: Folder, sheet: int) -> OpenFile[Character]:
    return OpenFile(folder.open_sheet(folder.sheet_paths()[sheet]))


def _shown(label: str, path: Path) -> Done[None]:
    return Done(None, label, then=Link("file", path))


@action(
    "duplicate",
    "Duplicate a sheet",
    "The copy gets a file of its own.",
    _SHEET,
    unless=_no_sheets,
    makes_sheet=True,
)
def duplicate(folder: Folder, context: Context, sheet: int) -> Outcome[Job]:
    return renaming.duplicate.run(_opened(folder, sheet), context)


def _rename_form(folder: Folder, context: Context, sheet: int) -> Form:
    return renaming.rename_form(_opened(folder, sheet), context)


@action(
    "rename",
    "Rename a character",
    renaming.rename.help,
    _SHEET,
    *renaming.rename.params,
    unless=_no_sheets,
    form=_rename_form,
)
def rename(
    folder: Folder, context: Context, sheet: int, name: str, file: bool = False
) -> Outcome[Job]:
    opened = _opened(folder, sheet)
    planned = renaming.renamed(opened, name, file)

    def save() -> Outcome[None]:
        done = planned.value.run()
        if opened.failure:
            raise opened.failure
        return done

    return replace(planned, value=Job(save))


@action("delete", "Delete a sheet", "It can be recovered.", _SHEET, unless=_no_sheets)
def delete(folder: Folder, context: Context, sheet: int) -> Outcome[Job]:
    path = folder.sheet_paths()[sheet]
    done = Done(None, f"Deleted {_title(folder, path)}. It can be recovered.")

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
    gm=True,
)
def recover(folder: Folder, context: Context, sheet: int) -> Outcome[Job]:
    backup = trash.deleted(folder.path)[sheet]

    def move() -> Outcome[None]:
        path = trash.recover(folder.path, backup)
        return _shown(f"Recovered {_title(folder, path)}", path)

    return Done(Job(move), f"Recovered {backup.path.parent.name}")


@action(
    "keep-copy",
    "Keep a sync tool's copy in place of its original",
    "The original goes to its backups, and the copy's own file to the deleted sheets.",
    _SHEET,
    unless=lambda f: (
        "" if any(map(original_of, f.sheet_paths())) else "No sheet here is such a copy."
    ),
    gm=True,
)
def keep_copy(folder: Folder, context: Context, sheet: int) -> Outcome[Job]:
    path = folder.sheet_paths()[sheet]
    if (original := original_of(path)) is None:
        return Refusal(f"{_title(folder, path)} is not a sync tool's copy.")
    character = folder.open_sheet(path).value
    label = f"Kept the copy as {titled(character, original)}"

    def replace() -> Outcome[None]:
        document = folder.new_sheet(character, original)
        notice = document.save(character, f"Kept the copy {path.name}", over_outside_change=True)
        trash.delete(path)
        return with_notices(_shown(label, original), notice)

    return Done(Job(replace), label)
