"""Renaming and duplicating an open sheet."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tales_tui.app.actor import Job, with_notices
from tales_tui.app.audit import titled
from tales_tui.app.open_file import OpenFile
from tales_tui.core.actions import Context, Form, action
from tales_tui.core.edits import Done, Outcome, unchanged
from tales_tui.core.errors import SaveFailed, Unreadable
from tales_tui.core.model import Character
from tales_tui.core.offers import Link, Menu, Offer, cancel
from tales_tui.core.params import flag, text
from tales_tui.core.text import shortened
from tales_tui.games import table_model
from tales_tui.storage.folder import TABLE, Folder
from tales_tui.storage.history_file import note_move
from tales_tui.storage.locks import folders_of, locked
from tales_tui.storage.moving import move_sheet
from tales_tui.storage.writing import safe_stem

_NAME = text("name", "Name", "The new name.").main()
_WITH_THE_FILE = (
    "If the file is renamed too, its history, its backups and its seat at the table go with it."
)
_FILE = flag("file", "The file", "Rename the file too.", "Stays as it is", "Is renamed too")


def _path_for(file: OpenFile[Character], name: str) -> Path:
    """The file's own path, if that already fits the name."""
    stem, number = file.path.stem, file.path.stem.removeprefix(f"{safe_stem(name)}-")
    if stem.lower() == safe_stem(name) or (number != stem and number.isdigit()):
        return file.path
    return Folder(file.path.parent).unused_path(name)


def file_menu(file: OpenFile[Character]) -> Menu | None:
    """To follow a change of name."""
    if (path := _path_for(file, file.value.name)) == file.path:
        return None
    args = {"name": file.value.name, "file": True}
    rename = Offer("rename", args, f"Rename it to {path.name}", ready=True)
    intro = "Its history, its backups and its seat at the table go with it."
    return Menu("Rename the file too?", [rename, cancel(f"Keep {file.path.name}")], intro)


def rename_form(sheet: OpenFile[Character], context: Context) -> Form:
    fields = [_NAME.but(default=sheet.value.name), _FILE.but(default=True)]
    return Form("Rename", fields, _WITH_THE_FILE)


@action(
    "rename",
    "Rename the character",
    _WITH_THE_FILE,
    _NAME,
    _FILE,
    form=rename_form,
)
def rename(
    sheet: OpenFile[Character], context: Context, name: str, file: bool | None = None
) -> Outcome[object]:
    return renamed(sheet, name, file)


def renamed(sheet: OpenFile[Character], name: str, file: bool | None) -> Done[Job]:
    """With `file` unsaid, it goes on to offer that."""
    old = sheet.value
    new = old.but(name=name)
    path = _path_for(sheet, new.name) if file else sheet.path
    if new == old and path == sheet.path:
        return unchanged(Job(lambda: Done(None, "No changes")))
    label = f"Renamed {old.name} to {titled(new, path)}"

    def save() -> Outcome[None]:
        notice = sheet.change(new, f"Renamed {old.name} to {new.name}")
        if path != sheet.path and not sheet.failure:
            _move(sheet, path)
        then = file_menu(sheet) if file is None else Link("file", path)
        return with_notices(Done(None, label, then=then), notice)

    return Done(Job(save), label)


def _move(file: OpenFile[Character], path: Path) -> None:
    from tales_tui.app.table.log import follow_move

    old, table = file.path, Folder(path.parent).document(TABLE, table_model())
    move_sheet(old, path)
    try:
        if (seated := table.value.reseated(old.name, path.name)) != table.value:
            table.save(seated)
    except SaveFailed:
        move_sheet(path, old)
        raise
    file.moved_to(path)
    with suppress(SaveFailed):
        follow_move(old, path)
    with suppress(OSError), locked(folders_of(path)):
        note_move(path, old.name)


def with_file_renamed_back(file: OpenFile[Character], done: Done[None]) -> Done[None]:
    """After the undo or redo of a change of name: the file follows, if it did then."""
    from tales_tui.app.past import Past

    name = Past(file.document).old_file_name()
    if not name or Path(name).name != name or not name.lower().endswith(".toml"):
        return done
    try:
        _move(file, file.path.with_name(name))
    except (SaveFailed, Unreadable) as error:
        cause = error.cause.removesuffix(".")
        return with_notices(done, f"The file stays {file.path.name}, and not {name}: {cause}.")
    return replace(
        done, label=f"{done.label}. The file is {name} again", then=Link("file", file.path)
    )


@action("duplicate", "Duplicate the sheet", "The copy gets a file of its own.", makes_sheet=True)
def duplicate(sheet: OpenFile[Character], context: Context) -> Outcome[Job]:
    copy = sheet.value.but(name=f"{shortened(sheet.value.name, 110)} (copy)")
    document = Folder(sheet.path.parent).new_sheet(copy)
    label = f"Duplicated as {titled(copy, document.path)}"

    def save() -> Outcome[None]:
        document.save(copy, f"Duplicated from {sheet.value.name}")
        return Done(None, label, then=Link("file", document.path))

    return Done(Job(save), label)
