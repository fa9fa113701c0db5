"""What only Windows asks of us: other file names, and patience with files that are held open."""

import re
import sys
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from time import sleep
from typing import TypeVar

from tales_tui.core.typed import quoted

T = TypeVar("T")

ON_WINDOWS = sys.platform == "win32"
DEVICES = re.compile(r"(?i)con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]")
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]')
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)


def patiently(action: Callable[[], T]) -> T:
    """Rename or remove a file, which fails while an indexer or a virus scanner has it open."""
    for pause in _PAUSES if ON_WINDOWS else ():
        try:
            return action()
        except PermissionError:
            sleep(pause)
    return action()


def objection_to(path: Path) -> str:
    """Why this system can't have a file of that name. Empty if it can."""
    if not ON_WINDOWS:
        return ""
    whole = PureWindowsPath(path)
    # Without a root, "A: v2" is more likely a name than a file on drive A.
    for part in whole.parts[1:] if whole.root else whole.parts:
        if found := _FORBIDDEN.search(part):
            return f"Windows does not allow {quoted(found[0])} in a file name. Choose another name"
        if DEVICES.fullmatch(word := part.split(".")[0].rstrip()):
            return f"Windows keeps the name {quoted(word)} for a device. Choose another name"
        if part != ".." and part.endswith((".", " ")):
            return "Windows does not allow a name to end in a dot or a space. Choose another name"
    return ""
