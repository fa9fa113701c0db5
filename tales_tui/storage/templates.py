"""The templates that a folder keeps."""

import os
from pathlib import Path

from tales_tui.storage.reading import as_text, read_bytes

_LITTER = ("~", ".bak", ".swp", ".tmp", "thumbs.db", "desktop.ini")


def template_files(folder: Path) -> list[Path]:
    """Less what editors and systems leave behind. Trouble here must not stop other exports."""
    try:
        with os.scandir(folder / "templates") as entries:
            names = [entry.name for entry in entries if entry.is_file()]
    except OSError:
        return []
    kept = (name for name in names if name[0] not in ".~#" and not name.lower().endswith(_LITTER))
    return [folder / "templates" / name for name in sorted(kept, key=str.casefold)]


def read_template(path: Path) -> str:
    """Raises `Unreadable`."""
    return as_text(read_bytes(path), path)
