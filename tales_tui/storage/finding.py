"""From what a person typed to the file that they mean."""

import os
from pathlib import Path

from tales_tui.core.errors import Unreadable
from tales_tui.core.model import Character
from tales_tui.core.names import candidates, matching
from tales_tui.core.text import did_you_mean, fold
from tales_tui.storage.folder import Folder
from tales_tui.storage.sync_copies import original_of
from tales_tui.storage.writing import safe_stem


def find_sheet(folder: Folder, typed: str) -> Path:
    """A path; or the name of a file or a character in the folder; or part of only one name."""
    if os.path.isfile(typed):  # noqa: PTH113 (Path's version raises on an overlong name)
        return Path(typed)
    paths, wanted = folder.sheet_paths(), fold(typed)
    found = [path for path in paths if wanted in (fold(path.stem), fold(path.name))]
    if len(found) == 1:
        return found[0]
    if not found and wanted.endswith(".toml") and os.path.lexists(beside := folder.path / typed):
        return beside  # such as the campaign: opening it says what it is
    names = {path: read.name for path, read in folder.sheets() if isinstance(read, Character)}
    found = found or [path for path, name in names.items() if fold(name) == wanted]
    if not found and any(character.isalnum() for character in typed):
        found = [path for path in paths if path.stem == safe_stem(typed)]
    # A file that is not there must not turn into a character with a similar name.
    if not found and not (wanted.endswith(".toml") or "/" in typed or os.sep in typed):
        found = matching(typed, paths, lambda path: (names.get(path, path.stem), path.stem))
    # A character's name means its own file, and not a sync tool's copy of that.
    found = [path for path in found if original_of(path) not in found]
    if len(found) > 1:
        titles = (f"{names[path]} ({path.name})" if path in names else path.name for path in found)
        raise Unreadable(typed, f"could be {candidates(titles)}. Give the file's name.")
    if not found:
        hint = did_you_mean(typed, [*names.values(), *(path.stem for path in paths)])
        raise Unreadable(typed, f"no such file, and no such character in {folder.path}.{hint}")
    return found[0]
