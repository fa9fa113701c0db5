"""Reading a folder of sheets without making the keys wait."""

import asyncio
from collections.abc import Callable
from time import monotonic

from tales_tui.app.audit import Audit
from tales_tui.core.edits import Refusal
from tales_tui.core.errors import Unreadable
from tales_tui.tui.frame import Frame
from tales_tui.tui.host import host_of

_SHOW_EVERY = 0.15


async def load_sheets(screen: Frame, show: Callable[[list[Audit], int], None]) -> None:
    """Call `show` now and then with the sheets so far and how many there are."""
    workspace = host_of(screen).workspace
    try:
        paths = workspace.sheet_paths()
    except Unreadable as error:
        screen.report(Refusal(str(error)))
        return
    audits, shown = [], monotonic()
    for path in paths:
        audits.append(workspace.audit(path))
        if monotonic() - shown > _SHOW_EVERY:
            show(audits, len(paths))
            shown = monotonic()
        await asyncio.sleep(0)
    show(audits, len(paths))
