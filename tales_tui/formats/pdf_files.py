"""The files that travel inside a PDF: each character's sheet and portrait."""

from collections.abc import Sequence
from hashlib import sha256

from tales_tui.core.page import Page

SHEET_FILE, PORTRAIT_FILE = "character-{}.toml", "portrait-{}.jpg"
SEAL = b"# A character of tales-tui. SHA-256 of the lines below: "


def seal(source: bytes) -> bytes:
    """The first line of an enclosed sheet. Damage can cut a sheet short, with no error."""
    return SEAL + sha256(source).hexdigest().encode()


def attachments(pages: Sequence[Page]) -> dict[str, bytes]:
    found = {}
    for number, page in enumerate(pages, 1):
        if page.source:
            found[SHEET_FILE.format(number)] = seal(page.source) + b"\n" + page.source
        if page.source and page.portrait:
            found[PORTRAIT_FILE.format(number)] = page.portrait
    return found
