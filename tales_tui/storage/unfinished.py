"""Typing that could not go into any sheet before the program ended."""

from contextlib import suppress
from pathlib import Path

from tales_tui.storage.folder import user_folder
from tales_tui.storage.writing import unused_path, write_atomically


def keep_typing(folder: Path, text: str) -> Path | None:
    """In the folder or, failing that, in the user's own."""
    for place in (folder, user_folder()):
        with suppress(OSError):
            path = unused_path(place, "unfinished-typing", ".txt")
            write_atomically(path, text.encode(errors="replace"))
            return path
    return None
