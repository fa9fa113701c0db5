"""A file that someone has sent: a post, a sheet or one of our PDFs."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tales_tui.core.errors import Unreadable
from tales_tui.storage.encoding import encode, post_text
from tales_tui.storage.reading import read_bytes, within_limit

MAX_PDF_BYTES = 32 * 2**20


class Sent(NamedTuple):
    raw: bytes
    name: Path | str

    @classmethod
    def read(cls, source: Path | Callable[[int], bytes]) -> "Sent":
        """A file or, given a stream's `read`, standard input. Raises `Unreadable`."""
        if isinstance(source, Path):
            return cls(read_bytes(source, MAX_PDF_BYTES), source)
        name = "standard input"
        return cls(within_limit(source(MAX_PDF_BYTES + 1), name, MAX_PDF_BYTES), name)

    @property
    def is_pdf(self) -> bool:
        return b"%PDF-" in self.raw[:16] or str(self.name).lower().endswith(".pdf")

    def text(self) -> str:
        """Of a PDF, that is the sheet inside. Raises `Unreadable`."""
        if not self.is_pdf:
            return post_text(within_limit(self.raw, self.name), self.name)
        from tales_tui.app.arriving import arrivals

        first, *others = arrivals(self.raw, self.name, MAX_PDF_BYTES)
        if others:
            cause = f"holds {len(others) + 1} characters. Import it, or ask for a PDF of one."
            raise Unreadable(self.name, cause)
        return encode(first.character).decode()


def names_a_pdf(typed: str) -> bool:
    """Whether what was pasted is the path of one, and not a post."""
    return "\n" not in typed.strip() and typed.strip(" \n'\"").lower().endswith(".pdf")
