"""The GM's record of each sheet: as it was last approved, and the awards made since.

It is kept apart from the sheet, so that no file from a player can bring an approval with it.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import ValidationError

from tales_tui.core.claims import Award, standing_awards
from tales_tui.core.comparing import bare
from tales_tui.core.errors import Unreadable
from tales_tui.core.model import Character, Frozen
from tales_tui.storage import disk
from tales_tui.storage.encoding import encode
from tales_tui.storage.places import approval_path
from tales_tui.storage.reading import decode_sheet, read_if_there
from tales_tui.storage.writing import write_atomically


class _Stage(Frozen):
    on: date | None = None
    sheet: str = ""
    """As TOML, so that it is read as any sheet of its age is."""
    awards: tuple[Award, ...] = ()


class _File(Frozen):
    format: Literal[1] = 1
    latest: _Stage = _Stage.model_construct()
    earlier: _Stage | None = None


class Record(NamedTuple):
    approved: Character | None = None
    on: date | None = None
    awards: tuple[Award, ...] = ()
    can_undo: bool = False
    fault: str = ""
    """Why the record could not be read. The sheet then counts as new."""


def _path(sheet: Path) -> Path:
    return approval_path(disk.real(sheet))


@lru_cache(maxsize=1024)
def _decoded(raw: bytes, path: Path) -> tuple[_File, Character | None]:
    try:
        file = _File.model_validate_json(raw.decode("utf-8-sig"))
    except (ValidationError, UnicodeDecodeError):
        raise Unreadable(path, "is damaged.") from None
    approved = decode_sheet(file.latest.sheet.encode(), path) if file.latest.sheet else None
    return file, approved


def _read(path: Path) -> tuple[_File, Character | None]:
    """Raises `Unreadable`."""
    try:
        raw = read_if_there(path)
    except OSError as error:
        raise Unreadable(path, f"{error.strerror}.") from None
    return (_File(), None) if raw is None else _decoded(raw, path)


def read(sheet: Path) -> Record:
    try:
        file, approved = _read(_path(sheet))
    except Unreadable as error:
        return Record(fault=f"Its approval can't be read, so it counts as new. {error}")
    return Record(approved, file.latest.on, file.latest.awards, file.earlier is not None)


def _rewrite(sheet: Path, change: Callable[[_File], _File]) -> None:
    """Under the folder's lock. Raises OSError."""
    path = _path(sheet)
    try:
        file, _ = _read(path)
    except Unreadable:
        file = _File()
        with suppress(OSError):  # someone may yet mend it
            disk.replace(path, path.with_suffix(".damaged"))
    write_atomically(path, change(file).model_dump_json(indent=1).encode(), disk.mode_of(sheet))


def _change(sheet: Path, change: Callable[[_File], _File]) -> None:
    """Raises `SaveFailed`."""
    from tales_tui.storage.locks import folders_of
    from tales_tui.storage.recovery import writing_in

    with writing_in(folders_of(sheet), _path(sheet)):
        _rewrite(sheet, change)


def approve(sheet: Path, character: Character, on: date) -> None:
    stage = _Stage(on=on, sheet=encode(bare(character, marks=True)).decode())

    def approved(file: _File) -> _File:
        again = file.latest.sheet == stage.sheet  # which must not use up the way back
        return _File(latest=stage, earlier=file.earlier if again else file.latest)

    _change(sheet, approved)


def undo(sheet: Path) -> None:
    """Back to the approval before the latest. The awards made since still count."""

    def undone(file: _File) -> _File:
        if file.earlier is None:
            return file
        return _File(latest=file.earlier.but(awards=file.earlier.awards + file.latest.awards))

    _change(sheet, undone)


def add_award(sheet: Path, character: Character, award: Award) -> None:
    """Under the folder's lock, with the character as it is before. Raises OSError."""
    record = read(sheet)
    approved, ledger = (getattr(each, "ledger", ()) for each in (record.approved, character))
    # One that was undone, or never reached the sheet, must not wait there to be claimed.
    awards = (*standing_awards(record.awards, approved, ledger, award), award)
    _rewrite(sheet, lambda file: file.but(latest=file.latest.but(awards=awards)))


def remove_award(
    sheet: Path, award: Award, without: Callable[[Character, Award], Character]
) -> None:
    """`without` takes it off a sheet that has been approved since it was made."""

    def less(stage: _Stage) -> _Stage:
        if award in stage.awards:
            awards = [*stage.awards]
            awards.remove(award)
            return stage.but(awards=awards)
        if not stage.sheet:
            return stage
        approved = decode_sheet(stage.sheet.encode(), sheet)
        return stage.but(sheet=encode(without(approved, award)).decode())

    def removed(file: _File) -> _File:
        if award in file.latest.awards or file.earlier is None:
            return file.but(latest=less(file.latest))
        return _File(latest=less(file.latest), earlier=less(file.earlier))

    _change(sheet, removed)
