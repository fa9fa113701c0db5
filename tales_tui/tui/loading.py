"""Reading a folder of sheets without making the keys wait."""

import asyncio
from collections.abc import Callable
from time import monotonic

from tales_tui.core.errors import Unreadable
from tales_tui.storage.audit import Audit
from tales_tui.storage.folder import Folder

_SHOW_EVERY = 0.15


async def load_sheets(folder: Folder, show: Callable[[list[Audit], int], None]) -> str:
    """Call `show` now and then with the sheets so far and how many there are.

    Returns why the folder can't be read, if it can't.
    """
    folder.reread_library()
    try:
        paths = folder.sheet_paths()
    except Unreadable as error:
        return str(error)
    audits, shown = [], monotonic()
    for path in paths:
        audits.append(Audit.of(path, folder.read(path)))
        if monotonic() - shown > _SHOW_EVERY:
            show(audits, len(paths))
            shown = monotonic()
        await asyncio.sleep(0)
    show(audits, len(paths))
    return ""
