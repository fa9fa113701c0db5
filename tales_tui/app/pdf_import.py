"""Importing one of our PDFs."""

import os
from collections.abc import Iterator
from pathlib import Path

from tales_tui.app.actor import Job
from tales_tui.app.arriving import Arrival, arrivals
from tales_tui.app.sent import MAX_PDF_BYTES, Sent
from tales_tui.core.actions import Context, action
from tales_tui.core.edits import Done, Outcome, Refusal
from tales_tui.core.errors import Unreadable
from tales_tui.core.offers import Link
from tales_tui.core.params import text
from tales_tui.core.text import listed
from tales_tui.storage.folder import Folder
from tales_tui.storage.writing import existing_path


def imported(
    folder: Folder, sent: Sent, path: Path | None, save: bool
) -> Iterator[tuple[Arrival, Path | None]]:
    """Each character, and where it was saved. Raises `SaveFailed` or `Unreadable`."""
    found = arrivals(sent.raw, sent.name, MAX_PDF_BYTES)
    if path and found[1:]:
        raise Unreadable(sent.name, f"holds {len(found)} characters, so one file can't take them.")
    for each in found:
        yield each, _settle(folder, each, path) if save else None


def _settle(folder: Folder, arrival: Arrival, path: Path | None = None) -> Path:
    """Save it under a name that no file has. Raises `SaveFailed` or `Unreadable`."""
    if path and os.path.lexists(path):
        raise Unreadable(path, "already exists. Choose another file.")
    document = folder.new_sheet(arrival.character, path)
    if arrival.portrait:
        from tales_tui.storage.portraits import keep_portrait

        keep_portrait(document.path.parent, arrival.portrait)
    document.save(arrival.character, f"Imported {arrival.character.name} from a PDF")
    return document.path


@action(
    "import-pdf",
    "Import the characters in a PDF",
    "It must be one that tales made. Boxes that were ticked in a viewer are kept.",
    text("file", "File", "The PDF.", hint="Its path, or drag it here", path="upload").main(),
    gm=True,  # it may hold awards and house rules
)
def import_pdf(folder: Folder, context: Context, file: str) -> Outcome[Job]:
    if not (path := existing_path(file)):
        reason = f"There is no file {file.strip()}." if file.strip() else "Name a PDF."
        return Refusal(reason, mistyped=True)
    found = arrivals(Sent.read(path).raw, path, MAX_PDF_BYTES)
    names = listed(each.character.name for each in found)
    lines = [f"{each.character.name}: {' '.join(each.report)}" for each in found]

    def save() -> Outcome[None]:
        paths = [_settle(folder, each) for each in found]
        return Done(None, f"Imported {names}", then=Link("file", paths[0]))

    return Done(Job(save), "", preview="\n".join((f"Will import {names}.", *lines)))
