"""Where a sheet's latest rolls are kept. No trouble here ever stops a roll."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from tales_tui.core.errors import Unreadable
from tales_tui.core.roll_log import KEPT, Roll
from tales_tui.core.text import one_line
from tales_tui.storage import disk
from tales_tui.storage.places import rolls_path
from tales_tui.storage.reading import read_bytes
from tales_tui.storage.writing import write_atomically


def rolls_of(sheet: Path) -> Path:
    return rolls_path(disk.real(sheet))


def read(sheet: Path) -> list[Roll]:
    """Newest first. A file that is missing or damaged holds none."""
    with suppress(Unreadable, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return [
            Roll(datetime.fromisoformat(r["when"]), one_line(r["text"]), one_line(r["brief"]))
            for r in json.loads(read_bytes(rolls_of(sheet)))[:KEPT]
        ]
    return []


def add(sheet: Path, roll: Roll) -> None:
    rolls, path = [roll, *read(sheet)][:KEPT], rolls_of(sheet)
    with suppress(OSError):
        disk.make_folder(path.parent)
        content = json.dumps([each.as_json() for each in rolls], indent=1).encode()
        write_atomically(path, content, disk.mode_of(sheet))
