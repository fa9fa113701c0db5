"""The copies that Dropbox, Nextcloud, Syncthing, OneDrive, iCloud and Google Drive leave."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from tales_tui.core.errors import Unreadable
from tales_tui.storage import kinds
from tales_tui.storage.copy_names import certain_original, possible_originals
from tales_tui.storage.listing import stamp, toml_files
from tales_tui.storage.places import RESERVED_STEMS, reserved
from tales_tui.storage.reading import outline_of


def original_of(path: Path) -> Path | None:
    """The file that this one is a sync tool's copy of. It may have been deleted since.

    Only a file whose name looks like a copy's costs a look at the disk.
    """
    if stem := certain_original(path.stem):
        original = _in_any_case(path.with_name(stem + path.suffix), path)
        return original_of(original) or original
    for stem in possible_originals(path.stem):
        if _alike(original := path.with_name(stem + path.suffix), path):
            return original
    return None


def copies_reserved_file(path: Path) -> bool:
    """Whether it is a copy of the campaign or the table."""
    original = path.name.lower().startswith(RESERVED_STEMS) and original_of(path)
    return bool(original and reserved(original.name))


def _in_any_case(original: Path, copy: Path) -> Path:
    """A "Case Conflict" is with a file whose name is spelled in another case."""
    if not os.path.lexists(original):
        name = original.name.lower()
        with suppress(Unreadable):
            spellings = toml_files(copy.parent, (name,))
            return next((path for path in spellings if path.name.lower() == name), original)
    return original


def _alike(original: Path, copy: Path) -> bool:
    first = _outline(original, stamp(original))
    second = first and _outline(copy, stamp(copy))
    if not (first and second):
        return False
    if first.kind in (kinds.A_CAMPAIGN, kinds.A_TABLE):
        return first.kind == second.kind
    # A pack need not have a name.
    return first.same_name(second) and bool(first.name or first.entries & second.entries)


@lru_cache(maxsize=4096)
def _outline(path: Path, version: object) -> kinds.Outline | None:
    return outline_of(path) if version else None
